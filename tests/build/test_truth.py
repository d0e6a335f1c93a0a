"""A build says what made each number, and survives what is harmless."""

import json
import os

import nbformat
import pytest

from permeda.build.project import Project, copy_folder

RUNS = """
import sys
import pandas as pd
from helper import WORD
from permeda.report import Chapter
chapter = Chapter({name})
runs = chapter.runs(["COIN"], grid, "makespan", generations=2)
chapter.finding("headline", f"{{WORD}} seeds {{sorted(set(runs.seed.tolist()))}}.")
chapter.table(pd.DataFrame({{"gap": [1.0]}}), "{table}", "Gaps.")
chapter.macro("{table}", 1)
print("harm" + "less", file=sys.stderr)
"""
SUMMARY = """
from permeda.report import Chapter
chapter = Chapter()
chapter.finding("all", " ".join(found.get("headline", "") for found in chapter.findings().values()))
"""
CELL = 'grid = "pilot"\nseeds = None  # new ones'


def read(project, file):
    return (project.root / "outputs/study" / file).read_text("utf-8")


@pytest.fixture(scope="module")
def mixed(tiny_project, tmp_path_factory):
    """A whole build, then new seeds for one chapter. `extra/copy` still has its original's name and ids."""
    project = tiny_project()
    config = (project.root / "_config.yml").read_text()
    config = config.replace("What permutation models learn", "Shops & co")
    project.write("_config.yml", config.replace('author: ""', "author: A <Writer>"))
    project.add("front", SUMMARY, presets="summary: true", prose="{doc}`Dropped <claims>`.")
    project.add("first", RUNS.format(name="", table="one"), CELL)
    project.add("extra/copy", RUNS.format(name='"first"', table="one"), CELL)
    project.write("chapters/helper.py", "WORD = 'Original'")
    project.write("chapters/extra/helper.py", "WORD = 'Copied'")
    temporary = tmp_path_factory.mktemp("long") / ("t" * 100)
    temporary.mkdir()
    project.output = project.build("--jobs", "1", env=os.environ | {"TMPDIR": str(temporary)})
    project.build("first", "--seeds", "7,8", "--out", "outputs/study", "--jobs", "1")
    return project


def test_each_banner_is_true_of_its_page(mixed):
    assert "Built with seeds=7,8" in read(mixed, "site/first.html")
    assert "another build" not in read(mixed, "site/first.html")
    assert "From another build, made with the study preset and no overrides" in read(
        mixed, "site/extra/copy.html"
    )
    assert "seeds=7,8" not in read(mixed, "site/extra/copy.html")
    assert "The results of extra/copy come from another build" in read(mixed, "site/index.html")


def test_a_quoted_finding_of_another_build_is_marked(mixed):
    quoted = json.loads(read(mixed, "records/front.json"))["findings"]["all"]
    assert "Copied seeds [42]. *(From another build" in quoted
    assert "Original seeds [7, 8]." in quoted and quoted.count("another build") == 1


def test_records_and_manifest_hold_the_seeds_in_force(mixed):
    manifest = json.loads(read(mixed, "manifest.json"))
    assert manifest["chapters"]["first"]["seeds"] == {"grids.pilot": [7, 8], "seeds": [7, 8]}
    assert manifest["chapters"]["extra/copy"]["seeds"] == {"grids.pilot": [42]}
    made = json.loads(read(mixed, "records/first.json"))["made_with"]
    assert (made["seeds"], made["digest"]) == ([7, 8], manifest["digest"])


def test_the_paper_states_the_overrides_and_marks_other_builds(mixed):
    head, *sections = read(mixed, "paper/main.tex").split(r"\section")
    assert "7,8" in head and r"\title{Shops {\&} co}" in head and "Writer" in head
    marked = {section.splitlines()[0]: "another build" in section for section in sections}
    assert marked == {"{About front}": True, "{About first}": False, "{About extra/copy}": True}


def test_the_site_shows_title_and_author_as_text(mixed):
    assert "A &lt;Writer&gt;" in read(mixed, "site/first.html")
    assert "Shops &amp; co" in read(mixed, "site/first.html")


def test_the_notebook_has_one_parameters_cell_with_the_values_used(mixed):
    cells = nbformat.reads(read(mixed, "notebooks/first.ipynb"), 4).cells
    [cell] = [cell for cell in cells if "parameters" in str(cell.metadata.get("tags"))]
    assert cell.source == "grid = \"pilot\"\nseeds = '7,8'  # new ones\nneeds_project = True"


def test_stderr_reaches_the_terminal_and_not_the_page(mixed):
    assert "first: harmless" in mixed.output
    assert "harmless" not in read(mixed, "site/extra/copy.html") + read(mixed, "notebooks/first.ipynb")


def test_a_copied_chapter_has_outputs_of_its_own(mixed):
    assert {file.name for file in mixed.root.glob("outputs/study/tables/*")} == {
        "one.csv",
        "extra-copy-one.csv",
    }


def test_an_edit_to_the_declaration_marks_the_chapters_not_run_again(tiny_project):
    project = tiny_project()
    project.add("front")
    project.add("kept")
    project.build()
    declaration = (project.root / "parameters/study.yml").read_text("utf-8")
    project.write("parameters/study.yml", declaration.replace("population: 100", "population: 50"))
    project.build("front")
    assert "another version of the study" in read(project, "site/kept.html")
    assert "another build" not in read(project, "site/front.html")


def test_a_book_with_the_manual_and_none_of_the_studys_chapters_builds(tiny_project):
    project = tiny_project()
    manual = Project.bundled().book / "manual"
    copy_folder(manual, project.root / "book/manual")
    project.names = ["front", *(f"manual/{page.stem}" for page in manual.glob("*.md"))]
    project.add("front")
    project.build()
    assert "CARE+" in read(project, "site/manual/methods.html")


def test_dead_links_fail_a_build_with_placeholders_but_links_into_them_do_not(tiny_project):
    project = tiny_project()
    fine = "[a](#table-later) {ref}`b <anchor>` [c](absent.ipynb#part) {doc}`absent`"
    project.add("front", prose=f"{fine} [d](#nowhere) {{doc}}`nopage`")
    project.add("absent", "Chapter()", prose="(anchor)=")
    faults = [line for line in project.build("front", status=1).splitlines() if "WARNING" in line]
    assert len(faults) == 2 and "nowhere" in str(faults) and "nopage" in str(faults), faults
