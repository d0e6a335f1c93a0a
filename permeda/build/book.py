"""A build from end to end: check, run, assemble, publish."""

import platform
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from permeda.build.chapters import Resources, run_chapters
from permeda.build.estimate import estimate
from permeda.build.folder import FRONT_PAGE, MANIFEST, BuildFolder, read_json, record_file, write_json
from permeda.build.parameters import Overrides, Plan, is_kind, plan_chapters
from permeda.build.project import Project
from permeda.build.site import build_site
from permeda.ranges import parse_seeds

OUTPUTS = Path("outputs")
PACKAGES = (
    *("permeda", "numpy", "numba", "llvmlite", "scipy", "pandas", "moocore", "pymoo"),
    *("matplotlib", "papermill", "jupytext", "jupyter-book"),
)


def build_book(
    project: Project,
    named: Sequence[str],
    overrides: Overrides,
    resources: Resources,
    out: Path | None = None,
) -> Path:
    """Build the named chapters, or all, and give the path of the front page."""
    plans = plan_chapters(project, named, overrides)
    out = (out or OUTPUTS / overrides.folder).resolve()
    if overrides.preset == "full":
        print(estimate(plans, resources.jobs), file=sys.stderr)
    with BuildFolder(out, owns_tables=out == (OUTPUTS / "study").resolve()).opened() as folder:
        manifest = _manifest(project, plans, overrides, folder)
        run_chapters(project, plans, overrides.preset, resources, folder)
        print("Writing the paper and the site", file=sys.stderr)
        _write_paper(project, folder, list(manifest["chapters"]))
        build_site(project, folder, manifest)
        write_json(folder.stage / MANIFEST, manifest)
        folder.publish()
    stale = [name for name, entry in manifest["chapters"].items() if entry["code"] != manifest["code"]]
    if stale:
        print(f"Built by older code, and not run again: {', '.join(stale)}.", file=sys.stderr)
    return out / FRONT_PAGE


def _manifest(
    project: Project, plans: list[Plan], overrides: Overrides, folder: BuildFolder
) -> dict[str, Any]:
    """Describe the build, staging the chapters that it keeps. Each keeps the account of its own making."""
    from permeda.experiments.library import code_fingerprint

    origin = {
        "preset": overrides.preset,
        "overrides": overrides.changes,
        "code": code_fingerprint(),
        "versions": {"python": platform.python_version()} | {name: version(name) for name in PACKAGES},
    }
    chapters = {plan.name: origin | {"seeds": _seeds(plan), "parameters": plan.parameters} for plan in plans}
    if kept := set(project.chapters) - set(chapters):
        earlier = read_json(folder.path / MANIFEST).get("chapters", {})
        chapters |= {name: earlier[name] for name in kept if name in earlier and folder.carry_over(name)}
    return origin | {"chapters": {name: chapters[name] for name in project.chapters if name in chapters}}


def _seeds(plan: Plan) -> dict[str, list[int]]:
    given = {key: value for key, value in plan.parameters.items() if value is not None}
    return {key: parse_seeds(value) for key, value in given.items() if is_kind(key, "seeds")}


def _write_paper(project: Project, folder: BuildFolder, chapters: list[str]) -> None:
    from permeda.report.paper import write_paper

    recorded = [name for name in chapters if (folder.stage / record_file(name)).exists()]
    write_paper(folder.stage, project.book / "references.bib", recorded)
