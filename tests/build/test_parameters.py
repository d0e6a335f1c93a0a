import pytest

from permeda.build.estimate import estimate
from permeda.build.parameters import Overrides, plan_chapters
from permeda.build.project import Project, parse_yaml
from permeda.errors import InputError

CELL = "seeds = pilot_seeds = methods = instances = generations = settings = None"
PRESETS = """
study:
  seeds: 42,2026-2027
  pilot_seeds: [42]
  methods: [COIN]
  instances: ta001-002
  generations: 400
  settings: {floor: 1e-3}
quick:
  generations: 5
full:
  instances: ta001-020
"""


@pytest.fixture
def project(tiny_project):
    project = tiny_project()
    project.add("front", presets="summary: true")
    project.add("grid", cell=CELL, presets=PRESETS)
    project.add("other")
    return project


def plan(project, *named, **overrides):
    return {plan.name: plan for plan in plan_chapters(Project(project.root), named, Overrides(**overrides))}


def test_a_preset_overrides_only_what_it_names(project):
    study, quick = plan(project)["grid"].parameters, plan(project, preset="quick")["grid"].parameters
    assert study["generations"] == 400
    assert quick == study | {"generations": 5}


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


def test_numbers_are_read_as_people_mean_them():
    assert parse_yaml("[1e-3, 010, 30:30:40, 1-10, -2, .5]", "") == [0.001, 10, "30:30:40", "1-10", -2, 0.5]


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("generation=5", "Did you mean 'generations'"),
        ("methods=NB-CON", "Did you mean 'NB-COIN'"),
        ("settings.learning_rat=0.1", "Did you mean 'learning_rate'"),
        ("instances=ta121", "ta121"),
        ("generations=many", "must be a number"),
        ("generations.x=1", "not a mapping"),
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
        ("study: {seeds: 1}", "no value for pilot_seeds"),
        (PRESETS + "cost: high", "must be a number"),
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
    project.write("chapters/mine.py", "")
    with pytest.raises(InputError, match="- file: mine"):
        plan(project)


def test_different_overrides_never_share_a_folder():
    changes = ["a=b/c", "a=b-c", "a=B-c", "a=../../study", "a=" + "x" * 300, "a=" + "x" * 301]
    trials = [Overrides(), Overrides("quick"), Overrides(seeds="1-3"), Overrides(seeds="1,3")]
    folders = [trial.folder for trial in trials + [Overrides(assignments=(text,)) for text in changes]]
    assert folders[:3] == ["study", "quick", "study_seeds-1-3"]
    assert len({folder.lower() for folder in folders}) == len(folders)
    assert all("/" not in folder and len(folder) < 80 for folder in folders)


def test_the_estimate_follows_the_stated_cost_and_the_overrides(project, monkeypatch):
    def minutes(**overrides):
        return estimate(list(plan(project, "grid", preset="full", **overrides).values()), jobs=2)

    monkeypatch.setattr("permeda.build.estimate._seconds_per_run", lambda: 30)
    assert "10 min on 2 cores" in minutes()  # no cost: 20 instances, and two seeds on average
    project.write("parameters/grid.yml", PRESETS + "cost: 400")
    assert "100 min" in minutes()
    assert "300 min" in minutes(assignments=("generations=1200",))
