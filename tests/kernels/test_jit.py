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
from permeda.constant import CONSTANT
from permeda.helper import helper
from permeda.kernels.jit import kernel

@kernel
def probe():
    return helper() + CONSTANT
"""


@pytest.fixture
def package(tmp_path):
    source, copy = Path(permeda.__file__).parent, tmp_path / "permeda"
    shutil.copytree(source / "kernels", copy / "kernels", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "__init__.py").touch()
    (copy / "helper.py").write_text(HELPER.format(1))
    (copy / "constant.py").write_text("CONSTANT = 10")
    (copy / "probe.py").write_text(PROBE)
    return copy


def probe(package, home):
    """The kernel's value in a new process, and whether it came from the cache."""
    environment = os.environ | {"HOME": str(home), "XDG_CACHE_HOME": str(home), "NUMBA_CACHE_DIR": ""}
    code = "from permeda.probe import probe; print(probe(), len(probe.stats.cache_hits))"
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
