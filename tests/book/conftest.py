import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def quick_book(tmp_path_factory):
    """The folder of the real book, built once on the quick preset from an empty store."""
    folder = tmp_path_factory.mktemp("book")
    options = ["--preset", "quick", "--out", folder / "quick", "--store", folder / "runs"]
    command = [sys.executable, "-m", "permeda", "build", *options]
    done = subprocess.run(command, cwd=Path(__file__).resolve().parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder / "quick"
