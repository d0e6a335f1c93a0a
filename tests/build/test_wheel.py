import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from permeda.build.project import Project

REPOSITORY = Path(__file__).resolve().parents[2]


def snapshot(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_read_only_wheel_builds_and_copies_the_book_in_an_empty_folder(tmp_path):
    installed, empty = tmp_path / "installed", tmp_path / "empty"
    [wheel] = WheelBuilder(str(REPOSITORY)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    before = snapshot(installed)
    for path in installed.rglob("*"):
        path.chmod(0o555 if path.is_dir() else 0o444)
    empty.mkdir()

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(installed), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=empty, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert str(installed) in python("-c", "import permeda; print(permeda.__file__)")
    python("-m", "permeda", "build", "objectives", "--preset", "quick")
    assert (empty / "outputs/quick/site/index.html").exists()
    assert (empty / "outputs/quick/notebooks/objectives.ipynb").exists()
    assert snapshot(installed) == before  # root ignores permissions

    python("-m", "permeda", "init", "copy")
    Project(REPOSITORY).copy_to(tmp_path / "expected")
    assert snapshot(empty / "copy") == snapshot(tmp_path / "expected")
    assert (empty / "copy/_config.yml").stat().st_mode & 0o200
