"""No test touches the user's store or outputs/."""

import os
import subprocess
import sys
from pathlib import Path
from shutil import which
from textwrap import dedent

import pytest

from permeda.analysis.metrics import define_margins

REPOSITORY = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session", autouse=True)
def private_session(tmp_path_factory):
    """Covers fixtures that outlive a test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PERMEDA_")]:
            patch.delenv(name)
        _redirect(patch, tmp_path_factory.mktemp("session"))
        yield


@pytest.fixture(autouse=True)
def private_folders(private_session, tmp_path_factory, monkeypatch):
    _redirect(monkeypatch, tmp_path_factory.mktemp("private"))
    define_margins({})  # An earlier test's chapter has declared the study's.


def _redirect(patch, folder):
    patch.setenv("PERMEDA_STORE", str(folder / "runs"))
    patch.chdir(folder)  # outputs/ is relative


class TinyProject:
    """The real theme and configuration around chapters that take no time."""

    def __init__(self, root):
        from permeda.build.project import copy_file, copy_folder

        self.root, self.names = root, []
        copy_folder(REPOSITORY / "book/_static", root / "book/_static")
        copy_folder(REPOSITORY / "study", root / "study")
        for file in "_config.yml", "book/references.bib", "book/references.md", "parameters/study.yml":
            copy_file(REPOSITORY / file, root / file)

    def write(self, file, text):
        (self.root / file).parent.mkdir(parents=True, exist_ok=True)
        (self.root / file).write_text(text, encoding="utf-8")

    def add(self, name, code="pass", cell="", presets="", prose=""):
        """Write a chapter. The first is the front page."""
        head = f"# %% [markdown]\n# # About {name}\n#\n# {prose}\n\n"
        self.write(f"chapters/{name}.py", f'{head}# %% tags=["parameters"]\n{cell}\n\n# %%\n{dedent(code)}\n')
        if presets:
            self.write(f"parameters/{name}.yml", presets)
        self.names = list(dict.fromkeys([*self.names, name]))
        entries = "".join(f"  - file: {page}\n" for page in [*self.names[1:], "references"])
        self.write("book/_toc.yml", f"format: jb-book\nroot: {self.names[0]}\nchapters:\n{entries}")

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "permeda", "build", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen(command, cwd=self.root, **pipes, **options)

    def build(self, *arguments, status=0, **options):
        with self.start(*arguments, **options) as process:
            output = process.communicate()[0]
        assert process.returncode == status, output
        return output


@pytest.fixture(scope="session")
def tiny_project(tmp_path_factory):
    """Makes empty projects, at paths with a space, an accent and characters that templates expand."""
    return lambda: TinyProject(tmp_path_factory.mktemp("project") / "mon étude {1} $HOME")


@pytest.fixture(scope="session")
def program():
    """Finds a program on PATH. Its absence skips the test, except in CI."""

    def find(name):
        if path := which(name):
            return path
        return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not on PATH")

    return find


@pytest.fixture(scope="module")
def browser(program):
    from playwright.sync_api import sync_playwright

    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
