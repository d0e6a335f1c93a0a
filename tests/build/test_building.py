"""Whole builds of tiny projects, through the command and real kernels."""

import json
import os
import shutil
import signal
import sys
import time
from contextlib import suppress

import psutil
import pytest

TABLE = """
import pandas as pd
from permeda.report import Chapter
chapter = Chapter()
chapter.table(pd.DataFrame({"method": ["b", "c", "a"], "gap": [10.0, 9.0, 100.0]}), table, "Gaps.")
"""
FIGURE = """
import matplotlib.pyplot as plt
figure, axes = plt.subplots()
axes.set_title("\\N{LINEAR B SYLLABLE B008 A}")  # a letter that the font lacks must not fail the build
chapter.figure(figure, "empty", "Axes.", alt="Empty axes")
plt.close(figure)
"""
SUMMARY = """
import os, pathlib
print("Saw", *sorted(file.stem for file in pathlib.Path(os.environ["PERMEDA_OUT"]).glob("tables/*")))
"""
# Stores a run, starts a worker, tells the test both process ids, and waits to be stopped.
STALLS = """
import os, pathlib, subprocess, sys, time
import permeda
runs = permeda.experiment(["COIN"], ["ta001"], seeds=[1], generations=2, jobs=1)
if not pathlib.Path("stalled").exists():
    worker = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
    pathlib.Path("draft").write_text(f"{os.getpid()} {worker.pid} {float(runs.seconds[0])!r}")
    pathlib.Path("draft").rename("stalled")
    time.sleep(300)
pathlib.Path("resumed").write_text(repr(float(runs.seconds[0])))
"""


def add_table(project, name, table, more="", **options):
    project.add(name, TABLE + more, f'table = "{table}"', **options)


def published(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def wait_until(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture(scope="module")
def built(tiny_project):
    project = tiny_project()
    project.add("front", SUMMARY, presets="summary: true", prose="See [the table](#table-two).")
    add_table(project, "first", "one", FIGURE, prose="A zebra, $x^2$ and {cite:t}`taillard1993`.")
    add_table(project, "second", "two")
    project.write("outputs/study/tables/one.csv", "as committed")
    # A user's own kernel must not be the one that runs the chapters.
    project.write("jupyter/kernels/python3/kernel.json", '{"argv": ["false"], "language": "python"}')
    project.build(env=os.environ | {"JUPYTER_PATH": str(project.root / "jupyter")})
    return project


@pytest.fixture
def project(built, tiny_project):
    copy = tiny_project()
    shutil.copytree(built.root, copy.root, dirs_exist_ok=True)
    copy.names = built.names
    return copy


@pytest.fixture
def page(built, browser):
    with browser.new_page() as page:
        page.goto((built.root / "outputs/study/site/first.html").as_uri())
        yield page


def test_a_build_publishes_site_tables_paper_and_manifest(built):
    files = published(built.root / "outputs/study")
    assert b"Saw one two" in files["site/index.html"]
    assert files["tables/one.csv"].startswith(b"method,gap")
    assert b"tables/two" in files["paper/main.tex"]
    assert b"bd-header-announcement" not in files["site/first.html"]
    assert b"mybinder" not in files["site/first.html"]
    assert json.loads(files["manifest.json"])["chapters"]["second"]["parameters"] == {"table": "two"}


def test_a_named_chapter_replaces_its_own_files_and_refreshes_the_summary(project):
    before = published(project.root / "outputs/study")
    add_table(project, "first", "renamed")
    project.add("second", "raise RuntimeError('must not run')")
    project.build("first")
    after = published(project.root / "outputs/study")
    assert not {"tables/one.csv", "figures/empty.svg", "paper/tables/one.tex"} & set(after)
    assert b"Saw renamed two" in after["site/index.html"]
    assert all(after[file] == before[file] for file in ["tables/two.csv", "notebooks/second.ipynb"])


def test_a_trial_of_one_chapter_gets_a_folder_of_its_own_and_says_what_it_is(project):
    before = published(project.root / "outputs/study")
    config = (project.root / "_config.yml").read_text()
    project.write("_config.yml", config.replace('url: ""', "url: https://github.com/a/b"))
    project.build("first", "--preset", "quick", "--set", "table=trial")
    assert published(project.root / "outputs/study") == before
    trial = published(project.root / "outputs/quick_table-trial")
    assert "tables/trial.csv" in trial
    assert b"leaves the chapter out" in trial["site/second.html"]
    assert b"mybinder.org/v2/gh/a/b/main?urlpath=lab/tree/chapters/first.ipynb" in trial["site/first.html"]
    for name in "index", "first", "references", "search":
        assert b"Quick preset" in trial[f"site/{name}.html"]


@pytest.mark.parametrize(
    ("code", "messages"),
    [
        ("1 / 0", ["'first' failed in cell 3", "1 / 0", "ZeroDivisionError"]),
        ("import sys; sys.exit(0)", ["'first' failed in cell 3", "SystemExit"]),
        ("import os; os._exit(1)", ["'first' failed in cell 3", "kernel died"]),
        ("# %% [markdown]\n# {cite:p}`nobody`", ["first.ipynb", "nobody"]),
    ],
)
def test_a_failed_chapter_is_named_and_leaves_the_last_good_build(project, code, messages):
    before = published(project.root / "outputs/study")
    project.add("first", code)
    output = project.build("first", status=1)
    assert all(message in output for message in messages), output
    assert published(project.root / "outputs/study") == before


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stopped_build_leaves_no_process_and_resumes(tiny_project, name):
    project = tiny_project()
    project.add("front", STALLS)
    # A shell's background jobs inherit an ignored SIGINT.
    with project.start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as build:
        wait_until(lambda: (project.root / "stalled").exists() or build.poll() is not None)
        assert build.poll() is None, build.stdout.read()
        build.send_signal(getattr(signal, name))
        assert build.wait(60) in (130, -signal.SIGKILL)
    *processes, seconds = (project.root / "stalled").read_text().split()
    wait_until(lambda: not any(alive(int(pid)) for pid in processes))
    project.build()
    assert (project.root / "resumed").read_text() == seconds  # the stored run, not a second one


def test_two_builds_of_one_folder_take_turns(tiny_project):
    project = tiny_project()
    project.add("front", "import os, time; os.mkdir('busy'); time.sleep(2); os.rmdir('busy')")
    with project.start() as other:
        project.build()
        output = other.communicate()[0]
    assert other.returncode == 0, output
    assert (project.root / "outputs/study/site/index.html").exists()


def test_a_column_sorts_by_number_both_ways(page):
    for order in ["c", "b", "a"], ["a", "b", "c"]:
        page.locator("table.results thead th", has_text="gap").click()
        assert page.locator("table.results tbody tr > :first-child").all_inner_texts() == order


def test_a_figure_zooms_on_click_and_closes_on_escape(page):
    page.locator("figure img").click()
    assert page.locator("dialog.zoom img").is_visible()
    page.keyboard.press("Escape")
    page.locator("dialog.zoom").wait_for(state="detached")


def test_code_is_folded_until_asked_for(page):
    code = page.locator(".cell_input").last
    assert not code.is_visible()
    page.locator("details.above-input summary").last.click()
    assert code.is_visible()


def test_search_works_from_a_file(page):
    page.goto(page.url.replace("first.html", "search.html?q=zebra"))
    assert page.locator("ul.search a").first.inner_text() == "About first"


def test_the_menu_opens_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator(".primary-toggle:visible").click()
    page.locator(".bd-links a", has_text="About second").click()
    page.wait_for_url("**/second.html")
