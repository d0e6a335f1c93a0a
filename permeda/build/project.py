"""A project: a folder that holds chapters/, parameters/, book/ and _config.yml."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import yaml

from permeda.errors import InputError

SOURCES = ("_config.yml", "book", "chapters", "parameters")
MAX_YAML_BYTES = 1_000_000


class Loader(yaml.SafeLoader):
    """Numbers as people mean them. PyYAML's own rules read `1e-3` as text and `30:30:40` as 109840."""

    yaml_implicit_resolvers: ClassVar = {  # type: ignore[misc]
        first: [(tag, rule) for tag, rule in rules if not tag.endswith((":int", ":float", ":timestamp"))]
        for first, rules in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


Loader.add_implicit_resolver("!int", re.compile(r"[-+]?\d+(_\d+)*$"), list("-+0123456789"))
Loader.add_implicit_resolver("!float", re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"), None)
Loader.add_constructor("!int", lambda _, node: int(node.value))
Loader.add_constructor("!float", lambda _, node: float(node.value))


def parse_yaml(text: str | bytes, origin: object) -> Any:
    """Plain data only: a tag that would run code is an error."""
    try:
        return yaml.load(text, Loader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{origin} is not plain YAML: {' '.join(str(error).split())}") from error


def read_mapping(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise InputError(f"{path} is missing.")
    if path.stat().st_size > MAX_YAML_BYTES:
        raise InputError(f"{path} is too large: the limit is {MAX_YAML_BYTES:,} bytes.")
    content = parse_yaml(path.read_bytes(), path)
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold `name: value` lines.")
    return content


@dataclass(frozen=True)
class Project:
    root: Path

    @classmethod
    def bundled(cls) -> Self:
        """The study that the wheel carries, or the checkout of an editable install."""
        package = Path(__file__).resolve().parents[1]
        return cls(package / "_project" if (package / "_project").is_dir() else package.parent)

    @classmethod
    def find(cls) -> Self:
        """The project in the working folder, else the bundled study."""
        here = Path.cwd()
        return cls(here) if (here / "chapters").is_dir() else cls.bundled()

    @property
    def book(self) -> Path:
        return self.root / "book"

    def notebook(self, chapter: str) -> Path:
        return self.root / "chapters" / f"{chapter}.py"

    def parameter_file(self, chapter: str) -> Path:
        return self.root / "parameters" / f"{chapter}.yml"

    @cached_property
    def config(self) -> dict[str, Any]:
        return read_mapping(self.root / "_config.yml")

    @cached_property
    def pages(self) -> list[str]:
        """Every page in the contents, in reading order. The first is the front page."""
        contents = read_mapping(self.book / "_toc.yml")
        if "root" not in contents:
            raise InputError(f"{self.book / '_toc.yml'} names no `root` page.")
        return [str(contents["root"]), *_files(contents)]

    @cached_property
    def chapters(self) -> list[str]:
        """The pages that run."""
        return [page for page in self.pages if self.notebook(page).is_file()]

    @property
    def unlisted(self) -> list[str]:
        """Notebooks that the contents leave out. A leading underscore marks a draft."""
        names = {path.stem for path in (self.root / "chapters").glob("[!_.]*.py")}
        return sorted(names - set(self.chapters))

    @property
    def unwritten(self) -> list[str]:
        """Entries of the contents with neither a notebook nor a page."""
        return [
            page for page in self.pages if page not in self.chapters and not any(self.book.glob(f"{page}.*"))
        ]

    def copy_to(self, folder: Path) -> tuple[int, int]:
        """Copy the sources that `folder` lacks. Gives how many were written, and how many were there."""
        sources = [file.relative_to(self.root) for name in SOURCES for file in _sources(self.root / name)]
        missing = [file for file in sources if not ((folder / file).exists() or (folder / file).is_symlink())]
        for file in missing:
            copy_file(self.root / file, folder / file)
        return len(missing), len(sources) - len(missing)


def copy_file(source: Path, target: Path) -> None:
    """Copy the content alone, so that the copy of a read-only install can be edited."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def copy_folder(source: Path, target: Path) -> None:
    for file in _sources(source):
        copy_file(file, target / file.relative_to(source))


def _sources(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith((".", "__pycache__")):
                yield from _sources(child)


def _files(entry: Any) -> Iterator[str]:
    if isinstance(entry, dict):
        if "file" in entry:
            yield str(entry["file"])
        entry = list(entry.values())
    if isinstance(entry, list):
        for child in entry:
            yield from _files(child)
