import shutil
import subprocess

import pytest


@pytest.fixture(scope="module")
def latexmk(program):
    return program("latexmk")


def test_the_paper_compiles_with_every_reference_resolved(latexmk, quick_book, tmp_path):
    paper = shutil.copytree(quick_book / "paper", tmp_path / "paper")
    command = [latexmk, "-pdf", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
    done = subprocess.run(command, cwd=paper, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-3000:]
    assert (paper / "main.pdf").read_bytes().startswith(b"%PDF")
    assert "There were undefined" not in (paper / "main.log").read_text(errors="replace")
