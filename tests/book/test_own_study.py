"""The four edits that make the study someone's own each reach the site and the paper."""

import subprocess
import sys

import pytest

MODEL = """
import permeda


class Shuffler(permeda.Model):
    fills_templates = False

    def learn(self, ranked):
        pass

    def sample(self, templates):
        return self.rng.random(templates.shape).argsort(axis=1)
"""
CLAIM = """
from permeda.claims import Claim, Pool, beats
from permeda.claims.measures import RPD

check = beats("NB-COIN", "Shuffler", Pool("claims", "main", ["flow_time"]), RPD)
CLAIMS = [Claim("X01", "Learning beats shuffling.", "scalar", [check])]
"""
RUNS = """method,instance,objective,seed,value
PL-EDA,ta001,flow_time,1,15000
PL-EDA,ta001,flow_time,2,15100
PL-EDA,ta002,flow_time,1,16200
PL-EDA,ta002,flow_time,2,16300
"""
DECLARED = {
    "settings: {}": "settings: {NB-COIN: {learning_rate: 0.123}}",
    "main: [": "main: [Shuffler, ",
    "imported: []": "imported: [original-runs.csv]",
}


def permeda(folder, *arguments):
    command = [sys.executable, "-m", "permeda", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    root = tmp_path_factory.mktemp("own")
    permeda(root, "init", ".")
    declaration = (root / "parameters/study.yml").read_text("utf-8")
    for old, new in DECLARED.items():
        assert old in declaration
        declaration = declaration.replace(old, new, 1)
    files = {"parameters/study.yml": declaration, "original-runs.csv": RUNS}
    for file, text in (files | {"study/methods.py": MODEL, "study/claims/own.py": CLAIM}).items():
        (root / file).write_text(text, "utf-8")
    permeda(root, "build", "coin", "scalar", "imported", "claims", "--preset", "quick")
    return root / "outputs/quick"


@pytest.mark.parametrize(
    ("text", "page", "table"),
    [
        ("0.123", "coin", "coin-settings"),
        ("learning_rate = 0.123", "scalar", "scalar-ten-seeds"),
        ("Shuffler", "scalar", "scalar-ten-seeds"),
        ("Learning beats shuffling", "claims", "claims-own"),
        ("PL-EDA", "imported", "imported"),
    ],
)
def test_an_edit_reaches_the_site_and_the_paper(build, text, page, table):
    assert text in (build / f"site/{page}.html").read_text("utf-8")
    assert rf"\input{{tables/{table}}}" in (build / "paper/main.tex").read_text("utf-8")
    assert text in (build / f"paper/tables/{table}.tex").read_text("utf-8").replace(r"{\_}", "_")
