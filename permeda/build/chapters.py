"""Run chapters side by side, under one progress bar."""

import json
import os
import sys
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat
from tqdm import tqdm

from permeda.build.execute import Kernels, execute
from permeda.build.folder import BuildFolder, notebook_file, page_file
from permeda.build.parameters import Plan
from permeda.build.project import Project
from permeda.report import origins, page, records
from permeda.report.notebook import as_id

BAR = "{percentage:3.0f}%|{bar:20}| {elapsed}, about {remaining} left{postfix}"


@dataclass(frozen=True)
class Resources:
    """Where runs are computed and kept. None of it changes a result."""

    store: Path
    jobs: int
    scheduler: str | None = None


def run_chapters(
    project: Project, plans: list[Plan], origin: origins.Origin, resources: Resources, folder: BuildFolder
) -> None:
    """Execute the plans into the folder's stage. The first failure, or Ctrl-C, stops them all."""
    # On a new machine this builds the font cache, which each kernel would otherwise build for itself.
    import matplotlib.font_manager  # noqa: F401

    resources.store.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {
        "PERMEDA_OUT": str(folder.stage),
        "PERMEDA_STORE": str(resources.store),
        "PERMEDA_JOBS": str(resources.jobs),
        "PERMEDA_PRESET": origin["preset"],
        "PERMEDA_ORIGIN": json.dumps({key: origin[key] for key in origins.KEYS}),
        "PERMEDA_PROJECT": str(project.root),
        "PERMEDA_TURN": str(resources.store / "turn.lock"),
    }
    if resources.scheduler:
        environment["PERMEDA_SCHEDULER"] = resources.scheduler
    kernels = Kernels()
    progress = folder.scratch / "progress"

    def run(plan: Plan) -> None:
        (progress / as_id(plan.name)).mkdir(parents=True)
        own = {
            "PERMEDA_CHAPTER": plan.name,
            "PERMEDA_HELPERS": str(project.notebook(plan.name).parent),
            "PERMEDA_PROGRESS": str(progress / as_id(plan.name)),
        }
        with kernels.start(environment | own) as kernel:
            notebook = execute(plan, kernel)
        records.refuse_clashes(records.read_records(folder.stage))
        _write(notebook, folder.stage / page_file(plan.name))
        _write(page.for_download(notebook, project.root), folder.stage / notebook_file(plan.name))

    def wave(plan: Plan) -> int:
        """Summaries follow the chapters that they read, and the front page follows the other summaries."""
        return plan.summary + (plan.summary and plan.name == project.pages[0])

    bar = tqdm(total=len(plans), bar_format=BAR, disable=None, leave=False, smoothing=0)
    with bar, ThreadPoolExecutor(resources.jobs) as pool:
        try:
            finished = 0
            for turn in range(3):
                pending = {pool.submit(run, plan): plan.name for plan in plans if wave(plan) == turn}
                while pending:
                    for future in wait(pending, timeout=0.5, return_when=FIRST_COMPLETED).done:
                        future.result()
                        finished += 1
                        bar.write(f"[{finished}/{len(plans)}] {pending.pop(future)}", file=sys.stderr)
                    running = [name for future, name in pending.items() if future.running()]
                    _show(bar, finished, [progress / as_id(name) for name in running])
        finally:
            kernels.stop()


def _write(notebook: nbformat.NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def _show(bar: tqdm, finished: int, running: list[Path]) -> None:
    grids = {chapter.name: _runs(chapter) for chapter in running}
    # A chapter may have more grids to come, so the present one never completes it.
    share = sum(0.8 * done / total for done, total in grids.values() if total)
    bar.n = max(bar.n, finished + share)
    labels = (f"{name} {done:,}/{total:,} runs" if total else name for name, (done, total) in grids.items())
    bar.set_postfix_str(", ".join(labels))


def _runs(chapter: Path) -> tuple[int, int]:
    done = total = 0
    for file in chapter.glob("*.json"):
        with suppress(OSError, ValueError):  # the kernel is rewriting or removing it
            grid = json.loads(file.read_bytes())
            done, total = done + grid["done"], total + grid["total"]
    return done, total
