"""What Windows does differently, acted out on any system."""

import runpy
import sys
import time
from pathlib import Path

import pytest
from numba.core import event

from permeda.build.folder import read_json, write_json
from permeda.experiments.progress import reporting
from permeda.kernels import clock
from permeda.report.records import read_records


@pytest.fixture
def held(monkeypatch):
    """Makes a method of Path fail twice, as it does while another process has the file open."""

    def hold(name):
        method, refusals = getattr(Path, name), [PermissionError(13, "in use")] * 2

        def refuse(*arguments, **options):
            if refusals:
                raise refusals.pop()
            return method(*arguments, **options)

        monkeypatch.setattr(Path, name, refuse)

    return hold


def test_a_record_is_replaced_and_read_while_another_process_has_it(held, tmp_path):
    file = tmp_path / "records/a.json"
    file.parent.mkdir()
    held("replace")
    write_json(file, {"name": "é"})
    held("read_bytes")
    assert read_records(tmp_path) == {"a": {"name": "é"}}


def test_a_progress_file_is_deleted_while_the_build_reads_it(held, tmp_path, monkeypatch):
    monkeypatch.setenv("PERMEDA_PROGRESS", str(tmp_path))
    with reporting(3, None):
        assert [read_json(file) for file in tmp_path.iterdir()] == [{"done": 0, "total": 3}]
        held("unlink")
    assert not list(tmp_path.iterdir())


def test_a_run_shorter_than_a_tick_of_thread_time_is_timed(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(time, "thread_time", lambda: 0.0)
        patch.setattr(time, "perf_counter", iter([1.0, 1.004]).__next__)
        patch.setattr(event, "register", lambda *_: None)
        running_time = runpy.run_path(clock.__file__)["running_time"]
        start, end = running_time(), running_time()
    assert end - start == pytest.approx(0.004)
