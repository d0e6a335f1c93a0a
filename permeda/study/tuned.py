"""Tuning a study's field with equal effort, and the file that keeps the results."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from permeda.errors import InputError, unknown
from permeda.methods import Method, method
from permeda.sharing import write_whole
from permeda.study.plain_yaml import read_mapping

if TYPE_CHECKING:
    from permeda.study.declaration import Study

FILE = "parameters/tuned.yml"
SEVERAL = "several"
HEADER = """\
# Written by `permeda tune`: each method's settings for each objective, and for `several` at once.
# `loss` is the tuned method's on the tuning shops, on fresh seeds, and `untuned_loss` the declared method's.
# Both are in standard deviations of a random order's value, and lower is better.
"""
CHECK_SEEDS = range(4)


def read_tuned(root: Path) -> dict[str, Any]:
    return read_mapping(root / FILE) if (root / FILE).is_file() else {}


def arms(study: "Study") -> dict[str, tuple[Method, dict[str, Any]]]:
    """By label, each method of the field `tuned` and its declared variants, with the settings held fixed."""
    found: dict[str, tuple[Method, dict[str, Any]]] = {}
    for each in study.field("tuned"):
        found[each.name] = each, {}
        for arm, fixed in study.values["tuned_arms"].items():
            if not isinstance(fixed, dict) or not fixed:
                raise InputError(f"The tuned arm '{arm}' must fix some settings, as in {{bad_share: 0}}.")
            if fixed.keys() <= each.settings.keys():
                found[f"{each.name}, {arm}"] = method(each, f"{each.name}, {arm}", arm, **fixed), fixed
    return found


def retune(study: "Study", labels: Sequence[str], trials: int, jobs: int) -> Path:
    """Tune the named arms, or all, for each objective. The file is saved after each, and keeps the others."""
    from joblib import Parallel, delayed
    from tqdm import tqdm

    if study.home != study.root:
        raise InputError("Tuning writes into a project. Make one with `permeda init DIR`, and work there.")
    known = {label.lower(): label for label in arms(study)}
    for label in labels:
        if label.lower() not in known:
            raise unknown("method of the field `tuned`", label, known.values())
    chosen = [known[label.lower()] for label in labels] or list(known.values())
    work = [(label, target) for label in chosen for target in (*study.objectives("scalar"), SEVERAL)]
    declared = study.root, study.preset, study.changes
    tasks = (delayed(_tune_one)(declared, label, target, trials) for label, target in work)
    results = Parallel(jobs, return_as="generator")(tasks)
    for (label, target), entry in zip(work, tqdm(results, total=len(work), file=sys.stderr), strict=True):
        table = read_tuned(study.root)
        table.setdefault(label, {})[target] = entry
        text = yaml.safe_dump(table, sort_keys=False, default_flow_style=None, width=1000, allow_unicode=True)
        write_whole(study.root / FILE, HEADER + text)
    return study.root / FILE


def _tune_one(declared: tuple[Any, ...], label: str, target: str, trials: int) -> dict[str, Any]:
    from permeda.experiments.tuning import cases_of, loss_on, tune
    from permeda.study.declaration import Study

    study = Study(*declared)
    start, fixed = arms(study)[label]
    grid, budget = study.grid("tuning"), (study.population, study.generations)
    objectives = study.objectives("pairs" if target == SEVERAL else target)
    tuned = tune(start, grid.problems, objectives, trials, grid.seeds[0], *budget, progress=False, **fixed)
    loss = loss_on(cases_of(grid.problems, objectives), *budget)
    after, before = (
        sum(loss(each, seed) for seed in CHECK_SEEDS) / len(CHECK_SEEDS) for each in (tuned, start)
    )
    settings = {name: value for name, value in tuned.settings.items() if value != start.settings[name]}
    return {"settings": settings, "trials": trials, "loss": round(after, 4), "untuned_loss": round(before, 4)}
