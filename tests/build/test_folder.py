import pytest

from permeda.build.folder import BuildFolder, write_json
from permeda.errors import InputError


def publish(path, files, **options):
    with BuildFolder(path, **options).opened() as folder:
        for name, text in files.items():
            (folder.stage / name).parent.mkdir(parents=True, exist_ok=True)
            (folder.stage / name).write_text(text)
        folder.publish()


def contents(path):
    files = (file for file in path.rglob("*") if file.is_file() and ".permeda" not in file.parts)
    return {file.relative_to(path).as_posix(): file.read_text() for file in files}


def test_a_build_removes_its_own_old_files_and_no_others(tmp_path):
    publish(tmp_path, {"tables/old.csv": "1", "tables/kept.csv": "1"})
    (tmp_path / "tables/mine.csv").write_text("mine")
    publish(tmp_path, {"tables/kept.csv": "2"})
    assert contents(tmp_path) == {"tables/kept.csv": "2", "tables/mine.csv": "mine"}


@pytest.mark.parametrize("mine", ["tables/b.csv", "tables", "manifest.json"])
def test_a_file_in_the_way_stops_the_build_before_anything_moves(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(exist_ok=True)
    (tmp_path / mine).write_text("mine")
    with pytest.raises(InputError, match="did not write"):
        publish(tmp_path, {"a.csv": "1", "tables/b.csv": "1"})
    assert contents(tmp_path) == {mine: "mine"}


def test_the_tables_of_a_fresh_clone_are_replaced(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/a.csv").write_text("committed")
    publish(tmp_path, {"tables/a.csv": "new"}, owns_tables=True)
    assert contents(tmp_path) == {"tables/a.csv": "new"}


def test_a_ledger_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    publish(tmp_path / "out", {})
    write_json(BuildFolder(tmp_path / "out").ledger, {"files": ["../thesis.tex"]})
    publish(tmp_path / "out", {})
    assert contents(tmp_path) == {"thesis.tex": "mine"}
