"""A project: a folder that holds chapters/, parameters/, study/, book/ and _config.yml."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from permeda.errors import InputError
from permeda.problems.files.cells import decode
from permeda.project import bundled_root, own_root
from permeda.study.plain_yaml import read_mapping

SOURCES = ("_config.yml", "book", "chapters", "parameters", "study")


@dataclass(frozen=True)
class Project:
    root: Path

    @classmethod
    def bundled(cls) -> Self:
        """The study that the wheel carries, or the checkout of an editable install."""
        return cls(bundled_root())

    @classmethod
    def find(cls) -> Self:
        """The project at or above the working folder, else the bundled study."""
        for folder in Path.cwd(), own_root():
            if folder and (folder / "chapters").is_dir():
                return cls(folder)
        return cls.bundled()

    @property
    def book(self) -> Path:
        return self.root / "book"

    def notebook(self, chapter: str) -> Path:
        return self.root / "chapters" / f"{chapter}.py"

    def source(self, chapter: str) -> str:
        try:
            return decode(self.notebook(chapter).read_bytes())
        except InputError as error:
            raise InputError(f"{self.notebook(chapter)} is not plain text. Save it as UTF-8.") from error

    def title(self, page: str) -> str:
        """A chapter's first heading, else its name."""
        text = self.source(page) if page in self.chapters else ""
        heading = re.search(r"^# # (.+)", text, re.MULTILINE)
        return heading[1].strip() if heading else page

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
        """Notebooks that the contents leave out, but for drafts (a leading underscore) and helper modules."""
        folder = self.root / "chapters"
        files = [file.relative_to(folder) for file in _sources(folder) if file.suffix == ".py"]
        names = [file.with_suffix("").as_posix() for file in files]
        others = [name for name in names if name not in self.chapters and "/_" not in f"/{name}"]
        return [name for name in others if re.search(r"^# ?%%", self.source(name), re.MULTILINE)]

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
