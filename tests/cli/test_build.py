import subprocess
import sys

import pytest
from click.testing import CliRunner

from permeda.cli import main


def permeda(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def write_build(folder, verdicts, places):
    (folder / "tables").mkdir(parents=True)
    (folder / "claims.csv").write_text("id,verdict\n" + "".join(f"{id},{v}\n" for id, v in verdicts.items()))
    rows = [
        f"t,makespan,,{name},place,{place}\nt,makespan,,{name},wins,1\n" for name, place in places.items()
    ]
    (folder / "tables/t.csv").write_text("table,objective,instance,algorithm,metric,value\n" + "".join(rows))
    return folder


def test_help_loads_no_heavy_library():
    code = "import sys, permeda.cli; print(*{'numba', 'pandas', 'sphinx', 'papermill'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [(["frnot"], 2, "Did you mean 'front'?"), (["--out", "_config.yml/out"], 1, "_config.yml")],
)
def test_a_refusal_is_one_line_and_leaves_no_folder(tiny_project, monkeypatch, arguments, status, message):
    project = tiny_project()
    project.add("front")
    monkeypatch.chdir(project.root)
    result = permeda("build", *arguments)
    [line] = result.output.splitlines()
    assert result.exit_code == status
    assert message in line
    assert not (project.root / "outputs").exists()


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "_config.yml").write_text("title: Mine")
    assert "kept 1" in permeda("init", tmp_path).output
    assert (tmp_path / "_config.yml").read_text() == "title: Mine"
    assert all((tmp_path / file).exists() for file in ["book/_toc.yml", "study/methods.py"])


def test_compare_shows_only_what_changed(tmp_path):
    a = write_build(tmp_path / "a", {"C01": "holds", "C02": "holds"}, {"X": 1, "Y": 2, "Z": 10})
    b = write_build(
        tmp_path / "b", {"C01": "holds", "C02": "fails", "C03": "holds"}, {"X": 3, "Y": 1.0, "Z": 1}
    )
    assert permeda("compare", a, b).output.splitlines() == [
        "Verdicts: 1 of 2 changed",
        "  C02: holds -> fails",
        f"  (1 more only in {b})",
        "",
        "Table leaders: 1 of 1 changed",
        "  t, makespan: X -> Y = Z",
    ]
    assert "->" not in permeda("compare", a, a).output


def test_compare_refuses_a_folder_that_is_no_build(tmp_path):
    result = permeda("compare", tmp_path, tmp_path)
    assert result.exit_code == 2
    assert "not a build" in result.output
