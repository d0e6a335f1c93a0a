"""What each chapter runs with: its preset, then the overrides, all checked before any run."""

import ast
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import jupytext
from nbformat import NotebookNode

from permeda.build import PRESETS
from permeda.build.project import Project, parse_yaml, read_mapping
from permeda.errors import InputError, unknown
from permeda.ranges import expand_instances, parse_seeds

FACTS = ("summary", "cost")  # what a parameter file may hold beside its presets


@dataclass(frozen=True)
class Overrides:
    """How a build departs from the study."""

    preset: str = "study"
    seeds: str | None = None
    assignments: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.seeds is not None:
            parse_seeds(self.seeds)
        for assignment in self.assignments:
            if "=" not in assignment:
                raise InputError(f"--set takes KEY=VALUE, not '{assignment}'.")

    @property
    def changes(self) -> list[str]:
        return ([f"seeds={self.seeds}"] if self.seeds else []) + list(self.assignments)

    @property
    def folder(self) -> str:
        """A name that no other overrides share, on file systems that ignore case too."""
        text = "_".join([self.preset, *self.changes])
        if re.fullmatch(r"[a-z]+(_[a-z]+=[a-z0-9,-]+)*", text) and len(text) <= 60:
            return text.replace("=", "-")
        digest = hashlib.sha256(repr(self).encode()).hexdigest()[:8]
        return f"{re.sub(r'[^A-Za-z0-9_.,]+', '-', text)[:60]}-{digest}"


@dataclass(frozen=True)
class Plan:
    """A chapter, ready to run. `preset` is its parameters before the overrides."""

    name: str
    notebook: NotebookNode
    parameters: dict[str, Any]
    preset: dict[str, Any]
    summary: bool
    cost: float | None


def is_kind(parameter: str, kind: str) -> bool:
    """Whether a parameter is called `kind` or `*_kind`."""
    return parameter == kind or parameter.endswith(f"_{kind}")


def plan_chapters(project: Project, named: Sequence[str], overrides: Overrides) -> list[Plan]:
    """The named chapters and the summaries, or all chapters, in reading order."""
    _check_contents(project, named)
    plans = []
    for name in project.chapters:
        presets = read_mapping(project.parameter_file(name))
        if not named or name in named or presets.get("summary"):
            plans.append(_plan(project, name, presets, overrides.preset))
    for plan in plans:
        for key, value in plan.parameters.items():
            if overrides.seeds and is_kind(key, "seeds"):
                plan.parameters[key] = _parse_like(value, key, overrides.seeds)
    for assignment in overrides.assignments:
        _assign(plans, assignment)
    for plan in plans:
        for key, value in plan.parameters.items():
            try:
                _check_value(key, value)
            except InputError as error:
                raise InputError(f"Chapter {plan.name}, parameter {key}: {error}") from error
    return plans


def _check_contents(project: Project, named: Sequence[str]) -> None:
    for name in project.unlisted:
        if not named or name in named:
            raise InputError(
                f"Chapter '{name}' is not in the contents: add `- file: {name}` to book/_toc.yml."
            )
    for name in named:
        if name not in project.chapters:
            raise unknown("chapter", name, project.chapters)
    if not named and project.unwritten:
        raise InputError(f"book/_toc.yml lists '{project.unwritten[0]}', which is not in chapters/ or book/.")


def _plan(project: Project, name: str, presets: dict[str, Any], preset: str) -> Plan:
    file = project.parameter_file(name)
    notebook = jupytext.read(project.notebook(name), fmt="py:percent")
    declared = _declared(notebook, name)
    for section, values in presets.items():
        if section in FACTS:
            continue
        if section not in PRESETS:
            raise InputError(f"{file}: {unknown('preset', section, [*PRESETS, *FACTS])}")
        if not isinstance(values, dict | None):
            raise InputError(f"{file}: `{section}` must hold `name: value` lines.")
        # papermill would only warn, and run with the default.
        for key in values or {}:
            if key not in declared:
                raise InputError(f"{file}: {unknown('parameter', key, declared)}")
    parameters = (presets.get("study") or {}) | (presets.get(preset) or {})
    # Else --seeds and --set would pass these by, and the manifest would not record them.
    if absent := [key for key in declared if key not in parameters]:
        raise InputError(f"{file}: `study` gives no value for {', '.join(absent)}.")
    cost = presets.get("cost")
    if not isinstance(cost, int | float | None):
        raise InputError(f"{file}: `cost` must be a number.")
    return Plan(name, notebook, dict(parameters), parameters, bool(presets.get("summary")), cost)


def _declared(notebook: NotebookNode, name: str) -> list[str]:
    """The names that the parameters cell assigns, found without running it."""
    source = "\n".join(
        cell.source for cell in notebook.cells if "parameters" in cell.metadata.get("tags", [])
    )
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        raise InputError(f"The parameters cell of chapter '{name}' is not Python: {error}") from error
    targets = [target for line in statements if isinstance(line, ast.Assign) for target in line.targets]
    targets += [line.target for line in statements if isinstance(line, ast.AnnAssign)]
    return [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]


def _assign(plans: list[Plan], assignment: str) -> None:
    key, text = (part.strip() for part in assignment.split("=", 1))
    path = key.split(".")
    holders = [plan.parameters for plan in plans if path[0] in plan.parameters]
    if not holders:
        raise unknown("parameter", path[0], {name for plan in plans for name in plan.parameters})
    for parameters in holders:
        parameters.update(_replaced(parameters, path, text))


def _replaced(mapping: Any, path: list[str], text: str) -> dict[str, Any]:
    """A copy of `mapping` with a new value at `path`; a copy, since YAML anchors share their mappings."""
    key, *rest = path
    if not isinstance(mapping, dict | None):
        raise InputError(f"Cannot set '{key}' inside {mapping!r}, which is not a mapping.")
    old = (mapping or {}).get(key)
    return (mapping or {}) | {key: _replaced(old, rest, text) if rest else _parse_like(old, key, text)}


def _parse_like(old: Any, key: str, text: str) -> Any:
    """The typed value, in the shape of the one that it replaces."""
    if is_kind(key, "seeds"):
        text = text.strip("[]")
        return parse_seeds(text) if isinstance(old, list) else text
    items = re.split(r",(?![^\[]*\])", text)  # not at the commas of shop.csv[machines=Cut,Weld]
    several_files = is_kind(key, "instances") and len(items) > 1
    if (isinstance(old, list) or is_kind(key, "methods") or several_files) and not text.startswith("["):
        return [parse_yaml(item, f"The value of {key}") for item in items]
    new = parse_yaml(text, f"The value of {key}")
    for kinds, wanted in ((bool,), "true or false"), ((int, float), "a number"), ((dict,), "a mapping"):
        if type(old) in kinds and type(new) not in kinds:
            raise InputError(f"{key} must be {wanted}, not '{text}'.")
    return new


def _check_value(key: str, value: Any) -> None:
    if value is None:
        return
    if is_kind(key, "seeds"):
        parse_seeds(value)
    elif is_kind(key, "methods") and not isinstance(value, dict):
        from permeda.methods import method

        for name in value if isinstance(value, list) else [value]:
            if not isinstance(name, dict | list):
                method(str(name))
    elif is_kind(key, "instances"):
        for instance in expand_instances(list(value.values()) if isinstance(value, dict) else value):
            _check_instance(str(instance))
    elif key == "settings" and isinstance(value, dict) and value:
        from permeda.analysis.study import configure

        configure([], value)


@cache
def _check_instance(name: str) -> None:
    from permeda.problems.loading import as_problem

    as_problem(name)
