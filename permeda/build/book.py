"""A build from end to end: check, run, assemble, publish."""

import platform
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from permeda.build import BuildError
from permeda.build.chapters import Resources, run_chapters
from permeda.build.estimate import estimate, size
from permeda.build.folder import FRONT_PAGE, MANIFEST, BuildFolder, read_json, record_file, write_json
from permeda.build.parameters import Overrides, Plan, is_kind, plan_chapters, study_in_force
from permeda.build.project import Project
from permeda.build.site import build_site
from permeda.experiments.library import code_fingerprint
from permeda.ranges import parse_seeds
from permeda.report import origins
from permeda.report.paper import write_paper
from permeda.study import Study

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
    origin = _origin(study_in_force(overrides), overrides)
    out = (out or OUTPUTS / overrides.folder).resolve()
    if overrides.preset == "full":
        print(estimate(plans, resources.jobs, [out, OUTPUTS / "study", OUTPUTS / "quick"]), file=sys.stderr)
    with BuildFolder(out, owns_tables=out == (OUTPUTS / "study").resolve()).opened() as folder:
        chapters = _keep_others(project, plans, folder)
        run_chapters(project, plans, origin, resources, folder)
        if study_in_force(overrides).digest != origin["digest"]:
            raise BuildError("The study's declaration changed while the chapters ran. Build again.")
        chapters |= {plan.name: origin | _account(project, plan, folder) for plan in plans}
        manifest = origin | {
            "chapters": {name: chapters[name] for name in project.chapters if name in chapters}
        }
        print("Writing the paper and the site", file=sys.stderr)
        title, author = (str(project.config.get(key) or "") for key in ("title", "author"))
        bibliography = project.book / "references.bib"
        write_paper(folder.stage, bibliography, manifest["chapters"], title, author, manifest)
        build_site(project, folder, manifest)
        write_json(folder.stage / MANIFEST, manifest)
        folder.publish()
    if mixture := origins.mixture(manifest["chapters"], manifest):
        print(mixture, file=sys.stderr)
    return out / FRONT_PAGE


def _origin(study: Study, overrides: Overrides) -> dict[str, Any]:
    return {
        "preset": overrides.preset,
        "overrides": overrides.changes,
        "digest": study.digest,
        "code": code_fingerprint(),
        "versions": {"python": platform.python_version()} | {name: version(name) for name in PACKAGES},
        "study": study.values,
    }


def _keep_others(project: Project, plans: list[Plan], folder: BuildFolder) -> dict[str, Any]:
    """Stage the chapters that this build does not run. Each keeps the account of its own making."""
    others = set(project.chapters) - {plan.name for plan in plans}
    earlier = read_json(folder.path / MANIFEST).get("chapters", {}) if others else {}
    return {name: earlier[name] for name in others if name in earlier and folder.carry_over(name)}


def _account(project: Project, plan: Plan, folder: BuildFolder) -> dict[str, Any]:
    """What the manifest says of a chapter that has just run."""
    record = read_json(folder.stage / record_file(plan.name))
    seeds = {f"grids.{name}": parse_seeds(plan.study.grid(name).seeds) for name in plan.grids}
    for key, value in plan.parameters.items():
        if is_kind(key, "seeds") and isinstance(value, str | int | list | tuple):
            seeds[key] = parse_seeds(value)
    return {
        "title": project.title(plan.name),
        "summary": plan.summary,
        "parameters": plan.parameters,
        "seeds": seeds,
        "study": plan.study.values,
        "size": size(plan),
        "run_seconds": record.get("run_seconds", 0),
    }
