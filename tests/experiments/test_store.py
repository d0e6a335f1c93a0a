import pickle
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import permeda
from permeda.cli.store import merge
from permeda.errors import InputError
from permeda.experiments import store
from permeda.experiments.store import Store, StoreError, checksum


def sql(statement, *values, folder=None):
    with closing(sqlite3.connect(Store(folder).file)) as database, database:
        return database.execute(statement, values).fetchall()


def test_the_first_format_opens_whole(tmp_path):
    shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "old")
    runs = Store("old").runs()
    assert list(runs.objective) == ["makespan", "makespan+flow_time", "makespan"]
    for run in runs.itertuples():
        values = permeda.load(run.instance).evaluate(run.result.orders)[:, : len(run.result.objectives)]
        assert np.array_equal(values, run.result.values)
        assert np.array_equal(values.min(axis=0), run.result.history[-1])
    assert runs.points[1] > 1
    assert np.allclose(runs.result[2].traces["share"].sum(axis=1), 1)
    assert Store().merge("old") == 3


def test_runs_are_queried_by_column(grid):
    runs = grid(["COIN", "NB-COIN"], "ta001-002")
    found = Store().runs(method="COIN", instance="ta002", seed=np.array([1, 3]))
    assert list(found.value) == [runs.value[3], runs.value[5]]
    assert np.array_equal(found.result[0].history, runs.result[3].history)
    assert Store().runs(limit=2, results=False).shape == (2, 13)
    assert Store().runs(method="' OR 1 --").empty
    with pytest.raises(InputError, match="'method'"):
        Store().runs(methd="COIN")


def test_runs_of_older_code_stay_readable_but_are_not_reused(grid):
    grid(seeds=1)
    ((blob,),) = sql("SELECT result FROM runs")
    sql("UPDATE runs SET key = 'old', checksum = ?", checksum("old", 1, blob))
    grid(seeds=1)
    assert Store().runs().result.notna().tolist() == [True, True]


@pytest.mark.parametrize("damage", ["result = substr(result, 2)", "result = NULL", "seed = 4"])
def test_a_damaged_row_is_computed_again(grid, outcome, damage):
    expected = grid(seeds="1-4", store=False)
    grid()
    sql(f"UPDATE runs SET {damage} WHERE seed = 2")
    assert outcome(grid(seeds="1-4")) == outcome(expected)
    assert Store().runs().result.notna().tolist() == [True] * 4


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"junk" * 999, lambda data: data[:6000], lambda data: data[:-4096] + b"\xff" * 4096],
    ids=["overwritten", "truncated", "bad page"],
)
def test_a_damaged_file_stops_the_grid_and_is_left_alone(grid, damage):
    grid()
    file = Store().file
    file.write_bytes(damaged := damage(file.read_bytes()))
    with pytest.raises(StoreError, match="damaged"):
        grid(seeds="1-4")
    assert file.read_bytes() == damaged


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "format 2.*Upgrade"),
        ("CREATE TRIGGER t AFTER INSERT ON runs BEGIN DELETE FROM runs; END", "altered"),
    ],
)
def test_a_newer_or_altered_store_is_refused(grid, statement, message):
    grid()
    sql(statement)
    with pytest.raises(StoreError, match=message):
        grid()


def test_a_pickle_in_a_store_is_not_run(grid):
    class Touch:
        def __reduce__(self):
            return Path.touch, (Path("ran"),)

    grid(seeds=1)
    blob = pickle.dumps(Touch())
    sql("UPDATE runs SET result = ?, checksum = ?", blob, checksum(Store().runs().key[0], 1, blob))
    assert Store().runs().result[0] is None
    assert not Path("ran").exists()


def test_a_full_disk_stops_the_grid_with_its_stored_runs_intact(grid, monkeypatch, outcome):
    before, connect = grid(), sqlite3.connect

    def full(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(sqlite3, "connect", full)
    with pytest.raises(StoreError, match="disk is full"):
        grid(seeds="1-60")
    assert outcome(grid()) == outcome(before)
    Store().check()


def test_a_read_only_store_serves_its_runs(grid, monkeypatch, outcome):
    before, connect = grid(), sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda file, **o: connect(f"{file.as_uri()}?mode=ro", uri=True, **o)
    )
    assert outcome(grid()) == outcome(before)
    with pytest.raises(StoreError, match="cannot be written"):
        grid(seeds=9)


def test_the_folder_may_have_spaces_and_accents(grid, monkeypatch):
    folder = "mes études #1" if sys.platform == "win32" else "mes études #1?"
    monkeypatch.setenv("PERMEDA_STORE", folder)
    grid()
    assert len(Store(folder)) == 3


def test_merging_adds_what_is_missing_and_mends_what_is_damaged(grid):
    grid(seeds="1-3")
    grid(seeds="2-5", store="other")
    sql("UPDATE runs SET checksum = 0 WHERE seed = 2")
    sql("UPDATE runs SET checksum = 0 WHERE seed = 5", folder="other")
    output = CliRunner().invoke(merge, ["other"]).output
    assert "Added 2 runs" in output and "1 of its runs could not be read" in output
    assert sorted(Store().runs().dropna().seed) == [1, 2, 3, 4]
    with pytest.warns(UserWarning, match="1 of its runs"):
        assert Store().merge("other") == 0
    assert Store().merge(Store()) == 0
    with pytest.raises(StoreError, match="no store"):
        Store().merge("absent")


PAGE = 4096


def spoil(file, page):
    with file.open("r+b") as stream:
        stream.seek(page * PAGE)
        stream.write(b"\xff" * PAGE)


def leaves(file):
    """The number of rows on each leaf page of the table, read from SQLite's page headers."""
    data = file.read_bytes()
    pages = {page: data[page * PAGE : page * PAGE + 5] for page in range(1, len(data) // PAGE)}
    return {page: int.from_bytes(head[3:]) for page, head in pages.items() if head[0] == 13}


def test_a_damaged_file_of_300_megabytes_is_not_written_into(grid):
    grid(seeds="1-40")
    file = Store().file
    page = min(leaves(file))
    sql("INSERT INTO runs (key, seed, result) VALUES ('ballast', 1, zeroblob(300000000))")
    grid(seeds=41)
    spoil(file, page)
    before = file.stat().st_mtime_ns
    with pytest.raises(StoreError, match="damaged"):
        grid(seeds=42)
    assert file.stat().st_mtime_ns == before
    file.unlink()


def test_a_large_file_is_checked_again_only_after_a_foreign_write_or_an_hour(grid, monkeypatch):
    checks = []
    monkeypatch.setattr(store, "ALWAYS_CHECKED_BYTES", 0)
    monkeypatch.setattr(store, "RECHECK_SECONDS", 10**12)
    monkeypatch.setattr(store, "_check_pages", checks.append)
    for seed in 1, 2, 3:
        grid(seeds=seed)
    assert len(checks) == 1
    sql("INSERT INTO runs (key, seed, result) VALUES ('foreign', 1, zeroblob(9999))")
    grid(seeds=4)
    assert len(checks) == 2
    monkeypatch.setattr(store, "RECHECK_SECONDS", 10**9)
    grid(seeds=5)
    assert len(checks) == 3


@pytest.mark.parametrize("leaf", [0, 3, -1])
def test_merging_copies_every_run_around_a_bad_page_and_counts_the_rest(grid, monkeypatch, leaf):
    monkeypatch.setattr(store, "MERGE_BATCH", 7, raising=False)
    grid(seeds="1-80", store="other")
    file = Store("other").file
    page, lost = list(leaves(file).items())[leaf]
    spoil(file, page)
    damaged = file.read_bytes()
    output = CliRunner().invoke(merge, ["other"]).output
    assert f"Added {80 - lost} runs" in output and f"{lost} of its runs could not be read" in output
    assert Store().runs().result.notna().sum() == 80 - lost
    assert file.read_bytes() == damaged


def test_merging_copies_what_is_left_of_a_file_that_was_cut_short(grid):
    grid(seeds="1-80", store="other")
    file = Store("other").file
    file.write_bytes(file.read_bytes()[: 8 * PAGE])
    with pytest.warns(UserWarning, match="damaged"):
        assert Store().merge("other") == sum(leaves(file).values()) > 0
