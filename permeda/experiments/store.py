"""Finished runs, in one SQLite file. Opening a store runs none of its content."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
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
# Checking every page of a larger file would take longer than most grids.
MAX_CHECKED_BYTES = 256 * 2**20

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
        """Copy in the intact runs of another store that this one lacks, and return their number."""
        source = other if isinstance(other, Store) else Store(other)
        source._require()
        source.check()
        self.check()
        added, last = 0, 0
        while True:
            with source._open() as database:
                query = "SELECT rowid, * FROM runs WHERE rowid > ? ORDER BY rowid LIMIT 2000"
                rows = database.execute(query, [last]).fetchall()
            if not rows:
                return added
            last = rows[-1][0]
            intact = [row for row in (Row(*row[1:]) for row in rows) if _result(*row[:2], *row[-2:])]
            held = self.load((row.key, [row.seed]) for row in intact)
            new = [row for row in intact if (row.key, row.seed) not in held]
            self.save(new)
            added += len(new)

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
                database.executemany(f"INSERT OR REPLACE {_VALUES}", rows)

    def check(self) -> None:
        """Refuse a damaged file before anything is written to it."""
        with self._open() as database:
            if self.file.exists() and self.file.stat().st_size <= MAX_CHECKED_BYTES:
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise sqlite3.DatabaseError(verdict.splitlines()[-1])

    def _require(self) -> None:
        if not self.file.exists():
            raise StoreError(f"There is no store in {self.file.parent}.")

    @contextmanager
    def _open(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. The default journal is kept, since WAL fails on network disks."""
        try:
            if write:
                self.file.parent.mkdir(parents=True, exist_ok=True)
            target = self.file if write or self.file.exists() else ":memory:"
            with closing(sqlite3.connect(target, timeout=BUSY_SECONDS, isolation_level=None)) as database:
                database.text_factory = lambda text: text.decode(errors="replace")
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
                "Restore it from a copy, or move it away to compute its runs again."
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


def _result(key: Any, seed: Any, stated: Any, blob: Any) -> Result | None:
    return decode(blob) if isinstance(blob, bytes) and stated == checksum(key, seed, blob) else None
