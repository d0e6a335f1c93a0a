"""Finished runs, in one SQLite file. Opening a store runs none of its content."""

import json
import os
import sqlite3
import time
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from permeda.errors import InputError, unknown
from permeda.experiments.encoding import decode
from permeda.result import Result

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"pEDA")
BUSY_SECONDS = 120
# A larger file is checked whole only if something else has changed it, or its last check is old.
ALWAYS_CHECKED_BYTES = 32 * 2**20
RECHECK_SECONDS = 3600
MERGE_BATCH = 2000
MIN_ROW_BYTES = 150

_SCHEMA = (
    "CREATE TABLE runs (key TEXT NOT NULL, seed INTEGER NOT NULL, method TEXT, settings TEXT, instance TEXT, "
    "objective TEXT, population INTEGER, generations INTEGER, code TEXT, value REAL, points INTEGER, "
    "evaluations INTEGER, seconds REAL, checksum INTEGER, result BLOB)",
    "CREATE UNIQUE INDEX by_key ON runs (key, seed)",
    "CREATE INDEX by_name ON runs (method, instance)",
)


class Row(NamedTuple):
    """A run as it is stored. `key` stands for all that decides its result but the seed."""

    key: str
    seed: int
    method: str
    settings: str
    instance: str
    objective: str
    population: int
    generations: int
    code: str
    value: float
    points: int
    evaluations: int
    seconds: float
    checksum: int
    result: bytes


class Merged(NamedTuple):
    """What a merge did. `lost` counts the source's unreadable runs, and is None if they cannot be counted."""

    source: Path
    added: int
    lost: int | None

    def __str__(self) -> str:
        added = f"Added {self.added:,} runs from {self.source}."
        if self.lost == 0:
            return added
        lost = "an unknown number" if self.lost is None else f"{self.lost:,}"
        return f"{added} It is damaged: {lost} of its runs could not be read."


_READABLE = Row._fields[:-2]
_IN_LIST = "IN (SELECT value FROM json_each(?))"
_VALUES = f"INTO runs VALUES ({', '.join('?' * len(Row._fields))})"


class StoreError(InputError):
    """The store cannot be read or written. What it held is unchanged."""


def checksum(key: str, seed: int, blob: bytes) -> int:
    return zlib.crc32(blob, zlib.crc32(f"{key} {seed}".encode()))


class Store:
    """The runs in a folder: by default PERMEDA_STORE, else outputs/runs."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        path = Path(folder or os.environ.get("PERMEDA_STORE") or "outputs/runs").expanduser().absolute()
        self.file = path if path.suffix == ".sqlite" and path.is_file() else path / "runs.sqlite"
        self._seal = self.file.with_name(f"{self.file.name}.checked")

    def __repr__(self) -> str:
        return f"Store({str(self.file.parent)!r})"

    def __len__(self) -> int:
        with self._open() as database:
            return database.execute("SELECT count(*) FROM runs").fetchone()[0]

    def runs(self, *, results: bool = True, limit: int | None = None, **filters: Any) -> "pd.DataFrame":
        """The stored runs, by any version of the code, that match the filters.

        Args:
            results: Whether to load each run's arrays into a `result` column (None if they are damaged).
            limit: The most rows to return.
            filters: A value or a list of values for any column, as in `method="COIN", seed=[1, 2]`.
        """
        import pandas as pd

        self._require()
        for column in filters.keys() - _READABLE:
            raise unknown("column", column, _READABLE)
        where = "".join(f" AND {column} {_IN_LIST}" for column in filters)
        wanted = [
            pd.Series(value).to_json(orient="values", double_precision=15) for value in filters.values()
        ]
        columns = Row._fields if results else _READABLE
        query = f"SELECT {', '.join(columns)} FROM runs WHERE 1{where} ORDER BY rowid LIMIT ?"
        with self._open() as database:
            rows = database.execute(query, [*wanted, -1 if limit is None else limit]).fetchall()
        if results:
            rows = [(*row[:-2], _result(*row[:2], *row[-2:])) for row in rows]
        return pd.DataFrame(rows, columns=[*_READABLE, "result"] if results else _READABLE).astype(
            {"value": float}
        )

    def merge(self, other: "Store | str | os.PathLike[str]") -> int:
        """Copy in the intact runs of another store that this one lacks, and return their number.

        Warns if some of its runs cannot be read.
        """
        merged = self.copy_from(other if isinstance(other, Store) else Store(other))
        if merged.lost != 0:
            warnings.warn(str(merged), stacklevel=2)
        return merged.added

    def copy_from(self, source: "Store") -> Merged:
        """`merge`, with an account of what was added and lost."""
        source._require()
        self.check()
        added, read = 0, 0
        for rows in source._intact_rows():
            held = self.load((row.key, [row.seed]) for row in rows)
            new = [row for row in rows if (row.key, row.seed) not in held]
            self.save(new)
            added, read = added + len(new), read + len(rows)
        total = source._count_despite_damage()
        return Merged(source.file.parent, added, None if total is None else max(total - read, 0))

    def load(self, wanted: Iterable[tuple[str, Sequence[int]]]) -> dict[tuple[str, int], Result]:
        """The intact results among the given seeds of each key."""
        query = f"SELECT key, seed, checksum, result FROM runs WHERE key = ? AND seed {_IN_LIST}"
        with self._open() as database:
            rows = [row for key, seeds in wanted for row in database.execute(query, (key, json.dumps(seeds)))]
        return {row[:2]: result for row in rows if (result := _result(*row))}

    def save(self, rows: Sequence[Row]) -> None:
        """Add all of the rows or, on any failure, none."""
        if rows:
            with self._open(write=True) as database:
                if not self._is_sealed():
                    _check_pages(database)
                database.executemany(f"INSERT OR REPLACE {_VALUES}", rows)
            self._set_seal()

    def check(self) -> None:
        """Refuse a damaged file before anything is written to it."""
        if not self.file.exists():
            return
        with self._open() as database:
            if self.file.stat().st_size <= ALWAYS_CHECKED_BYTES or not self._is_sealed():
                _check_pages(database)
                self._set_seal()

    def _state(self) -> bytes:
        """Changes with any write to the file, and with time, since a disk can decay without one."""
        stat = self.file.stat()
        period = time.time() // RECHECK_SECONDS
        return f"{stat.st_ino} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {period}".encode()

    def _is_sealed(self) -> bool:
        """Whether only `save` has changed the file since it was found sound."""
        with suppress(OSError):
            return self._seal.read_bytes() == self._state()
        return False

    def _set_seal(self) -> None:
        with suppress(OSError):  # Without a seal, the file is checked again.
            self._seal.write_bytes(self._state())

    def _intact_rows(self) -> Iterator[list[Row]]:
        """Batches of every intact row. Each is sought by its number, since a scan ends at a bad page."""
        query = "SELECT rowid, * FROM runs WHERE rowid >= ? ORDER BY rowid LIMIT 1"
        most_rows = self.file.stat().st_size // MIN_ROW_BYTES
        number, misses, ended = 1, 0, False
        while not ended:
            rows: list[Row] = []
            with self._open(damaged=True) as database:
                while len(rows) < MERGE_BATCH and not ended:
                    misses += 1
                    with suppress(sqlite3.DatabaseError):
                        found = database.execute(query, [number]).fetchone()
                        ended = found is None
                        if found and _result(*found[1:3], *found[-2:]):
                            rows.append(Row(*found[1:]))
                            number, misses = max(number, found[0]), 0
                    number += 1
                    ended |= misses > most_rows
            yield rows

    def _count_despite_damage(self) -> int | None:
        """The number of rows, from the first of the two indexes and the table that is whole."""
        with self._open(damaged=True) as database:
            for way in "INDEXED BY by_key", "INDEXED BY by_name", "NOT INDEXED":
                with suppress(sqlite3.DatabaseError):
                    return database.execute(f"SELECT count(rowid) FROM runs {way}").fetchone()[0]
        return None

    def _require(self) -> None:
        if not self.file.exists():
            raise StoreError(f"There is no store in {self.file.parent}.")

    @contextmanager
    def _open(self, write: bool = False, damaged: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. The default journal is kept, since WAL fails on network disks."""
        try:
            if write:
                self.file.parent.mkdir(parents=True, exist_ok=True)
            target = self.file if write or self.file.exists() else ":memory:"
            with closing(sqlite3.connect(target, timeout=BUSY_SECONDS, isolation_level=None)) as database:
                database.text_factory = lambda text: text.decode(errors="replace")
                if damaged:  # Without this, SQLite reads nothing of a file that was cut short.
                    database.execute("PRAGMA writable_schema = ON")
                database.execute("PRAGMA trusted_schema = OFF")
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                self._prepare(database, write)
                yield database
                if write:
                    database.execute("COMMIT")
        except (sqlite3.OperationalError, OSError) as error:
            raise StoreError(
                f"The store {self.file} cannot be {'written' if write else 'read'}: {error}. "
                "Its runs are intact. Check the disk's space and permissions, or choose another store."
            ) from None
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"The store {self.file} is damaged ({error}), and was left as it is. "
                "Restore it from a copy, or move it away and save what is readable with `permeda merge`."
            ) from None

    def _prepare(self, database: sqlite3.Connection, write: bool) -> None:
        schema = {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")}
        owner, version = database.execute(
            "SELECT * FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner == APPLICATION_ID and version > FORMAT:
            raise StoreError(
                f"The store {self.file} has format {version}, newer than {FORMAT}. Upgrade permeda."
            )
        if not (schema or owner or version):
            if not write:  # Another process may be about to create it.
                database.execute(_SCHEMA[0].replace("TABLE", "TEMP TABLE"))
                return
            for statement in (
                *_SCHEMA,
                f"PRAGMA application_id = {APPLICATION_ID}",
                f"PRAGMA user_version = {FORMAT}",
            ):
                database.execute(statement)
        elif owner != APPLICATION_ID or schema != set(_SCHEMA):
            raise StoreError(
                f"{self.file} is not a permeda store, or its tables were altered. It was left as it is."
            )


def _check_pages(database: sqlite3.Connection) -> None:
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def _result(key: Any, seed: Any, stated: Any, blob: Any) -> Result | None:
    return decode(blob) if isinstance(blob, bytes) and stated == checksum(key, seed, blob) else None
