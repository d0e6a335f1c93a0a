import json

import pytest

from permeda.build.estimate import estimate, size
from permeda.build.parameters import Overrides, plan_chapters
from permeda.build.project import Project
from permeda.errors import InputError

CELL = """seeds = "42,2026-2027"  # such as é
pilot_seeds = [42]
methods = ["COIN"]
instances = "ta001-002"
generations = 400
settings = {
    "floor": 1e-3,
}
field, longer = "main", 2 * generations"""
PRESETS = """
quick:
  generations: 5
full:
  instances: ta001-020
"""


@pytest.fixture
def project(tiny_project, monkeypatch):
    project = tiny_project()
    project.add("front", presets="summary: true")
    project.add("grid", cell=CELL, presets=PRESETS)
    project.add("other", cell='grid = "pilot"\nseeds = None\nmost_instances = 6')
    monkeypatch.chdir(project.root)
    return project


def plan(project, *named, **overrides):
    return {plan.name: plan for plan in plan_chapters(Project(project.root), named, Overrides(**overrides))}


def test_a_preset_overrides_only_what_it_names(project):
    study, quick = plan(project)["grid"].parameters, plan(project, preset="quick")["grid"].parameters
    assert study["generations"] == 400
    assert quick == study | {"generations": 5, "study_preset": "quick"}


def test_a_named_chapter_brings_the_summaries_along(project):
    assert list(plan(project, "grid")) == ["front", "grid"]


def test_new_seeds_replace_every_list_of_seeds(project):
    parameters = plan(project, seeds="7-9")["grid"].parameters
    assert (parameters["seeds"], parameters["pilot_seeds"]) == ("7-9", [7, 8, 9])


@pytest.mark.parametrize(
    ("assignment", "key", "value"),
    [
        ("generations=7", "generations", 7),
        ("methods=NB-COIN", "methods", ["NB-COIN"]),
        ("instances=ta001-003,ta011", "instances", ["ta001-003", "ta011"]),
        ("methods=COIN, EHBSA/WT", "methods", ["COIN", "EHBSA/WT"]),
        ("settings.learning_rate=5e-2", "settings", {"floor": 0.001, "learning_rate": 0.05}),
    ],
)
def test_an_assignment_takes_the_shape_of_its_parameter(project, assignment, key, value):
    assert plan(project, assignments=(assignment,))["grid"].parameters[key] == value


def cell(plan):
    [source] = [cell.source for cell in plan.notebook.cells if "parameters" in cell.metadata.get("tags", [])]
    return source


def test_the_one_cell_holds_the_values_used_and_keeps_its_comments(project):
    assignments = ("settings.floor=0.1", "generations=7", "field=coins")
    source = cell(plan(project, seeds="7", assignments=assignments)["grid"])
    assert source.startswith("seeds = '7'  # such as é\npilot_seeds = [7]\n")
    values = {}
    exec(source, values)
    assert (values["settings"], values["longer"], values["field"]) == ({"floor": 0.1}, 14, "coins")
    assert values["study_changes"] == {"settings.floor": 0.1, "generations": 7}
    assert cell(plan(project)["grid"]) == f"{CELL}\nneeds_project = True"


def test_overrides_reach_the_study_of_every_chapter(project):
    assignments = ("methods=COIN,NB-COIN", "instances=ta031-032", "template_survival=dominance")
    for each in plan(project, seeds="7,8", assignments=assignments).values():
        assert each.study.names("main") == ["COIN", "NB-COIN"]
        assert each.study.grid("pilot").seeds == [7, 8]
        assert each.study.grid("strata").instances == "ta031-032"


def test_a_study_section_may_repeat_the_cell_in_other_words(project):
    project.write("parameters/grid.yml", "study: {seeds: [42, 2026, 2027], generations: 400}")
    assert plan(project)["grid"].parameters["seeds"] == "42,2026-2027"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("other", 'a = 1\n# %% tags=["parameters"]\na = 2', "2 cells are tagged"),
        ("other", 'pilot_grid = "pilto"', "Did you mean 'pilot'"),
        ("other", 'field = "mian"', "mian"),
        ("study", "", "Rename chapters/study.py"),
    ],
)
def test_a_bad_chapter_is_refused(project, name, text, message):
    project.add(name, cell=text)
    with pytest.raises(InputError, match=message):
        plan(project)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_chapter_is_read_as_its_editor_saved_it(project, encoding):
    text = '# %% [markdown]\r\n# # Café\r\n\r\n# %% tags=["parameters"]\r\nshop = "été"\r\n'
    (project.root / "chapters/other.py").write_bytes(text.encode(encoding))
    assert plan(project)["other"].parameters == {"shop": "été"}
    assert Project(project.root).title("other") == "Café"


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("generation=5", "Did you mean 'generations'"),
        ("methods=NB-CON", "Did you mean 'NB-COIN'"),
        ("settings.learning_rat=0.1", "Did you mean 'learning_rate'"),
        ("instances=ta121", "ta121"),
        ("generations=many", "generations"),
        ("pilot_seeds.x=1", "not a mapping"),
        ("seeds=-1", "not a seed"),
        ("generations", "KEY=VALUE"),
    ],
)
def test_a_bad_assignment_is_refused(project, assignment, message):
    with pytest.raises(InputError, match=message):
        plan(project, assignments=(assignment,))


@pytest.mark.parametrize(
    ("presets", "message"),
    [
        (PRESETS + "  generatoins: 1", "Did you mean 'generations'"),
        (PRESETS + "quik: {}", "Did you mean 'quick'"),
        ("study: {seeds: 1}", "but the parameters cell gives"),
        ("study: [1]", "must hold"),
        ("study: {", "not plain YAML"),
    ],
)
def test_a_bad_parameter_file_is_refused(project, presets, message):
    project.write("parameters/grid.yml", presets)
    with pytest.raises(InputError, match=message):
        plan(project)


def test_a_parameter_file_runs_no_code(project, tmp_path):
    project.write("parameters/grid.yml", f"study: !!python/object/apply:os.mkdir ['{tmp_path / 'ran'}']")
    with pytest.raises(InputError, match="not plain YAML"):
        plan(project)
    assert not (tmp_path / "ran").exists()


def test_a_notebook_outside_the_contents_is_not_silently_skipped(project):
    project.write("chapters/mine.py", "# %%")
    with pytest.raises(InputError, match="- file: mine"):
        plan(project)


def test_different_overrides_never_share_a_folder():
    changes = ["a=b/c", "a=b-c", "a=B-c", "a=../../study", "a=" + "x" * 300, "a=" + "x" * 301]
    trials = [Overrides(), Overrides("quick"), Overrides(seeds="1-3"), Overrides(seeds="1,3")]
    folders = [trial.folder for trial in trials + [Overrides(assignments=(text,)) for text in changes]]
    assert folders[:3] == ["study", "quick", "study_seeds-1-3"]
    assert len({folder.lower() for folder in folders}) == len(folders)
    assert all("/" not in folder and len(folder) < 80 for folder in folders)


def test_the_estimate_scales_an_earlier_build_by_the_declaration(project, monkeypatch, tmp_path):
    def minutes(name, *assignments):
        return estimate([plan(project, preset="full", assignments=assignments)[name]], 2, [tmp_path])

    monkeypatch.setattr("permeda.build.estimate._seconds_per_run", lambda: 30)
    assert "15 min on 2 cores" in minutes("grid")  # 20 instances and three seeds
    assert "No earlier build has measured grid" in minutes("grid")
    measured = {"size": size(plan(project, preset="full")["other"]), "run_seconds": 12_000}
    (tmp_path / "manifest.json").write_text(json.dumps({"chapters": {"other": measured}}))
    assert "100 min" in minutes("other") and "No earlier" not in minutes("other")
    assert "300 min" in minutes("other", "generations=1200")


def test_stages_are_set_with_commas(project):
    (each, *_) = plan(project, assignments=("grids.claims.shops=2,5",)).values()
    assert [len(stage.instances) for stage in each.study.grid("claims").stages] == [6, 15]
