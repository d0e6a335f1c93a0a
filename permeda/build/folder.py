"""A build's folder. Work is staged out of sight, then published over the build's own files only."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from permeda.build.project import copy_file
from permeda.errors import InputError
from permeda.report.notebook import as_id
from permeda.sharing import patiently, write_whole

MANIFEST = "manifest.json"
FRONT_PAGE = "site/index.html"


def notebook_file(chapter: str) -> str:
    return f"notebooks/{as_id(chapter)}.ipynb"


def page_file(chapter: str) -> str:
    """The executed notebook in MyST, from which any later build can make the page again."""
    return f"records/{as_id(chapter)}.ipynb"


def record_file(chapter: str) -> str:
    return f"records/{as_id(chapter)}.json"


def read_json(path: Path) -> dict[str, Any]:
    """The file's content, or nothing if there is no file."""
    try:
        return json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError as error:
        raise InputError(f"{path} is damaged ({error}). Remove it, and build the whole book.") from error


def write_json(path: Path, content: dict[str, Any]) -> None:
    write_whole(path, json.dumps(content, indent=1, default=str) + "\n")


@dataclass(frozen=True)
class BuildFolder:
    path: Path
    owns_tables: bool = False  # a fresh clone holds the study's tables, and no ledger that lists them

    @property
    def scratch(self) -> Path:
        return self.path / ".permeda" / "scratch"

    @property
    def stage(self) -> Path:
        return self.scratch / "stage"

    @property
    def ledger(self) -> Path:
        """Lists the files that builds wrote here."""
        return self.path / ".permeda" / "files.json"

    @contextmanager
    def opened(self) -> Iterator[Self]:
        """Hold the folder against other builds, with an empty stage."""
        self.ledger.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.ledger.with_name("lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print(f"Waiting for another build of {self.path}", file=sys.stderr)
            lock.acquire()
        try:
            self._refuse_foreign([MANIFEST, FRONT_PAGE, "claims.csv", "paper/main.tex"])
            shutil.rmtree(self.scratch, ignore_errors=True)  # left by a build that was killed
            self.stage.mkdir(parents=True)
            yield self
        finally:
            shutil.rmtree(self.scratch, ignore_errors=True)
            lock.release()

    def carry_over(self, chapter: str) -> bool:
        """Stage a chapter as it was last published. False if some of it is gone."""
        record = read_json(self.path / record_file(chapter))
        files = [notebook_file(chapter), page_file(chapter), *record.get("files", [])]
        if not all(self._inside(file) and (self.path / file).is_file() for file in files):
            return False
        for file in files:
            copy_file(self.path / file, self.stage / file)
        return True

    def publish(self) -> None:
        """Move the stage into place, and remove what the last build wrote and this one did not."""
        staged = {file.relative_to(self.stage).as_posix() for file in self.stage.rglob("*") if file.is_file()}
        self._refuse_foreign(staged)
        written = self._written()
        # Listed before they move, so that a build killed halfway still knows its own files.
        write_json(self.ledger, {"files": sorted(written | staged)})
        for file in sorted(staged, key=lambda file: file == MANIFEST):
            (self.path / file).parent.mkdir(parents=True, exist_ok=True)
            patiently((self.stage / file).replace, self.path / file)
        for file in written - staged:
            (self.path / file).unlink(missing_ok=True)
            with suppress(OSError):  # the folder holds other files
                (self.path / file).parent.rmdir()
        write_json(self.ledger, {"files": sorted(staged)})

    def _written(self) -> set[str]:
        return set(filter(self._inside, read_json(self.ledger).get("files", [])))

    def _inside(self, file: str) -> bool:
        return (self.path / file).resolve().is_relative_to(self.path.resolve())

    def _refuse_foreign(self, files: Iterable[str]) -> None:
        for file in sorted(set(files) - self._written()):
            target = self.path / file
            if self.owns_tables and Path(file).match("tables/*.csv"):
                continue
            in_the_way = [path for path in target.parents if path.is_file()]
            if target.exists() or target.is_symlink() or in_the_way:
                obstacle = in_the_way[0] if in_the_way else target
                raise InputError(f"permeda did not write {obstacle}. Move it, or choose another --out.")
