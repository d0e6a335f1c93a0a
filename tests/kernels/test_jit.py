"""The cache of compiled code, on a copy of the package with a kernel of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import permeda

HELPER = "from permeda.kernels.jit import inline\n@inline\ndef helper():\n    return {}\n"
PROBE = """
from .constant import CONSTANT
from permeda.helper import helper
from permeda.kernels.jit import kernel

@kernel
def probe():
    return helper() + CONSTANT
"""


@pytest.fixture
def package(tmp_path):
    source, copy = Path(permeda.__file__).parent, tmp_path / "permeda"
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__", "chapters"))
    (copy / "helper.py").write_text(HELPER.format(1))
    (copy / "constant.py").write_text("CONSTANT = 10")
    (copy / "probe.py").write_text(PROBE)
    return copy


def probe(package, home, before=""):
    """The kernel's value in a new process, and whether it came from the cache."""
    environment = os.environ | {"HOME": str(home), "XDG_CACHE_HOME": str(home), "NUMBA_CACHE_DIR": ""}
    code = before + "from permeda.probe import probe; print(probe(), len(probe.stats.cache_hits))"
    output = subprocess.check_output([sys.executable, "-Bc", code], cwd=package.parent, env=environment)
    return tuple(map(int, output.split()))


def test_machine_code_is_reused_until_a_helper_or_constant_in_another_file_changes(package, tmp_path):
    home = tmp_path / "home"
    assert probe(package, home) == (11, False)
    assert probe(package, home) == (11, True)
    (package / "helper.py").write_text(HELPER.format(2))
    assert probe(package, home) == (12, False)
    (package / "constant.py").write_text("CONSTANT = 20")
    assert probe(package, home) == (22, False)


def test_with_no_writable_home_kernels_work_and_nothing_is_written_to_the_install(package, tmp_path):
    """numba would fall back to a cache beside the source, which goes stale."""
    (tmp_path / "file").touch()  # Not even root can make a folder below a file.
    before = set(package.rglob("*"))
    assert probe(package, tmp_path / "file" / "home") == (11, False)
    assert set(package.rglob("*")) == before


@pytest.mark.parametrize("damage", [lambda code: b"", lambda code: code[:-999] + bytes(99) + code[-900:]])
def test_a_damaged_cache_costs_one_compilation(package, tmp_path, damage):
    home = tmp_path / "home"
    probe(package, home)
    for file in home.rglob("*.nb?"):
        file.write_bytes(damage(file.read_bytes()))
    assert [probe(package, home), probe(package, home)] == [(11, False), (11, True)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_costs_a_compilation_and_leaves_no_scraps(package, tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)); "
    assert probe(package, tmp_path / "home", full) == (11, False)
    assert not [file for file in (tmp_path / "home").rglob("*") if file.is_file()]


def test_processes_that_compile_different_signatures_write_no_file_in_common(package, tmp_path):
    (package / "twice.py").write_text("from .kernels.jit import kernel\n@kernel\ndef twice(x): return 2 * x")
    written = []
    for number in (1, 1.5):
        home = tmp_path / str(number)
        probe(package, home, f"from permeda.twice import twice; twice({number}); ")
        written.append({file.name for file in home.rglob("*twice*")})
    assert all(written)
    assert not written[0] & written[1]


def test_a_constant_patched_in_memory_does_not_reach_the_cache(package, tmp_path):
    patch = "import permeda.probe; permeda.probe.CONSTANT = 50; "
    assert probe(package, tmp_path / "home", patch) == (51, False)
    assert probe(package, tmp_path / "home") == (11, False)


def test_kernels_let_other_threads_run():
    from permeda.problems.schedule import schedule

    assert schedule.targetoptions["nogil"]


def test_without_the_compiler_a_command_refuses_in_one_line():
    command = [sys.executable, "-m", "permeda", "solve", "ta001"]
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    (line,) = subprocess.run(command, env=environment, capture_output=True, text=True).stderr.splitlines()
    assert "Unset NUMBA_DISABLE_JIT" in line
