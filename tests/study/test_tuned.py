import shutil
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

import permeda
from permeda.cli import main
from permeda.study import Study
from permeda.study.tuned import arms, retune

REPOSITORY = Path(__file__).resolve().parents[2]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A project that was never tuned, with runs that take no time."""
    shutil.copytree(REPOSITORY / "study", tmp_path / "study")
    values = yaml.safe_load((REPOSITORY / "parameters/study.yml").read_text("utf-8"))
    values |= {"population": 20, "generations": 3}
    values["fields"]["tuned"] = ["NB-COIN", "RK-EDA"]
    values["grids"]["tuning"]["instances"] = "20x5#9001"
    for folder in "parameters", "chapters":
        (tmp_path / folder).mkdir()
    (tmp_path / "parameters/study.yml").write_text(yaml.safe_dump(values, sort_keys=False), "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def tune(*labels):
    return CliRunner().invoke(main, ["tune", *labels, "--trials", "2", "--jobs", "1"])


def test_an_arm_is_made_only_for_methods_that_have_its_settings(project):
    assert list(arms(Study.find())) == ["NB-COIN", "NB-COIN, unpunished", "RK-EDA"]
    with pytest.raises(permeda.InputError, match="must fix some settings"):
        arms(Study.find(changes={"tuned_arms": {"unpunished": 0}}))


def test_the_command_tunes_what_is_named_and_keeps_the_rest(project):
    assert tune("rk-eda").exit_code == 0
    before = Study.find().tuning
    assert tune("NB-COIN, unpunished").exit_code == 0
    study = Study.find()
    assert list(study.tuning) == ["RK-EDA", "NB-COIN, unpunished"]
    assert study.tuning["RK-EDA"] == before["RK-EDA"]
    assert list(before["RK-EDA"]) == ["makespan", "flow_time", "idle_time", "several"]
    assert study.tuned("NB-COIN, unpunished", "makespan+idle_time").settings["bad_share"] == 0


def test_an_unknown_method_is_refused_and_nothing_is_written(project):
    result = tune("RK-EDA", "NB-CION")
    assert result.exit_code != 0 and "NB-CION" in result.output
    assert not (project / "parameters/tuned.yml").exists()


def test_the_bundled_study_is_not_written_to():
    with pytest.raises(permeda.InputError, match="permeda init"):
        retune(Study.find(), ["RK-EDA"], trials=1, jobs=1)


def test_tuning_follows_the_studys_changes(project):
    losses = []
    for generations in 1, 40:
        retune(Study.find(changes={"generations": generations}), ["RK-EDA"], trials=1, jobs=1)
        losses.append(Study.find().tuning["RK-EDA"]["flow_time"]["untuned_loss"])
    assert losses[1] < losses[0]


def test_runs_take_each_objectives_settings_and_name_the_untuned(project):
    entries = {"makespan": {"settings": {"floor": 0.2}}, "several": {"settings": {"floor": 0.4}}}
    (project / "parameters/tuned.yml").write_text(yaml.safe_dump({"NB-COIN": entries}), "utf-8")
    runs = Study.find().runs("tuned", "ta001", ["makespan", "makespan+flow_time"], tuned=True, jobs=1)
    assert runs.groupby("method")["method_settings"].agg(list).to_dict() == {
        "NB-COIN": ['{"floor": 0.2}', '{"floor": 0.4}'],
        "RK-EDA (untuned)": ["{}", "{}"],
    }
