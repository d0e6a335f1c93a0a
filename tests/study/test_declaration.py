import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import permeda
from permeda.cli import main
from permeda.study import Study

REPOSITORY = Path(__file__).resolve().parents[2]
MODEL = """
import permeda


class Shuffle(permeda.Model):
    fills_templates = False

    def learn(self, ranked):
        self.best = ranked[0]

    def sample(self, templates):
        return self.rng.permuted(templates * 0 + self.best, axis=1)


eager = permeda.method("NB-COIN", label="Eager", learning_rate=0.5)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    for folder in "parameters", "study":
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    (tmp_path / "chapters").mkdir()
    monkeypatch.chdir(tmp_path / "chapters")  # where Jupyter works
    return tmp_path


def rates(study, *names):
    return [study.method(name).settings["learning_rate"] for name in names]


def test_the_main_field_is_the_studys_sixteen():
    study = Study.find()
    study.check()
    assert tuple(study.names("main")) == permeda.FIELD and len(study.names("wide")) == 21


def test_a_methods_setting_wins_over_its_familys_and_reaches_what_is_built_on_it():
    settings = {
        "nb-coin": {"learning_rate": 0.3},
        "COIN family": {"learning_rate": 0.2},
        "learning_rate": 0.1,
    }
    study = Study.find(changes={"settings": settings})
    assert rates(study, "NB-COIN", "MO NB-COIN", "EX-NB-COIN 10:10:80") == [0.3] * 3
    assert rates(study, "NB-COIN/WT", "Dual-SNE") == [0.2] * 2


def test_cares_experts_follow_their_methods_and_the_published_forms_do_not():
    study = Study.find(changes={"settings.NHBSA/WT.bias": 0.2})
    assert study.method("CARE/WT").settings["bias"] == (0.005, 0.2)
    assert not study.method("NHBSA/WT published").overrides and not study.method("CARE/WO").overrides


def test_a_declared_rule_of_survival_wins_over_the_reading():
    study = Study.find(changes={"settings.COIN/WT.pareto_survival": "dominance"})
    rules = [
        each.settings["pareto_survival"] for each in study.field(["COIN/WT", "NHBSA/WT"], as_studied=True)
    ]
    assert rules == ["dominance", "carried_score"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"settings.NB-CONI.floor": 0.1}, "Did you mean 'NB-COIN'"),
        ({"settings.NB-COIN.window": 3}, "Under NB-COIN"),
        ({"settings.learning_rate": -1}, "learning_rate must be"),
        ({"grids.pilto.seeds": 1}, "Did you mean 'pilot'"),
        ({"methods": ["Nobody"]}, "Unknown method"),
        ({"generation": 5}, "Did you mean 'generations'"),
        ({"imported": "absent.csv"}, "absent.csv"),
    ],
)
def test_a_mistake_is_refused_before_any_run(changes, cause):
    with pytest.raises(permeda.InputError, match=cause):
        Study.find(changes=changes).check()


def test_runs_say_what_each_method_is():
    runs = Study.find("quick", {"seeds": 7}).runs("ex-nb-wt", "pilot", ["makespan+flow_time"], jobs=1)
    last = runs.iloc[-1][["family", "representation", "template", "base", "arm", "machines", "seed"]]
    assert last.tolist() == ["EX", "positions", True, "NB-COIN/WT", "33:33:34", 5, 7]


def test_own_methods_have_names_everywhere_and_edits_count_at_once(project):
    (project / "study/methods.py").write_text(MODEL)
    assert permeda.solve("ta001", "shuffle", generations=2).evaluations == 200
    assert "Shuffle" in CliRunner().invoke(main, ["methods"]).output
    study = Study.find(changes={"methods": ["Shuffle", "Eager"], "settings.COIN family.learning_rate": 0.2})
    assert study.names("with-care") == ["Shuffle", "Eager", "CARE/WT"] and rates(study, "Eager") == [0.5]
    (project / "study/methods.py").write_text(MODEL.replace("0.5", "0.6"))
    assert rates(Study.find(), "Eager") == [0.6]


def test_a_relative_path_starts_at_the_project(project):
    (project / "line.csv").write_text("Job,M1,M2\nA,3,4\nB,1,2\nC,5,1\n")
    assert Study.find(changes={"instances": "line.csv"}).grid("pilot").problems[0].jobs == 3
