"""What each chapter runs with: its parameters cell, its preset, then the overrides, all checked first."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import jupytext
from nbformat import NotebookNode

from permeda.build import PRESETS
from permeda.build.cell import Code, read_values, write_values
from permeda.build.project import Project
from permeda.errors import InputError, unknown
from permeda.project import bundled_root
from permeda.ranges import expand_instances, parse_seeds
from permeda.report.notebook import as_id
from permeda.study import Study
from permeda.study.plain_yaml import parse_yaml, read_mapping
from permeda.study.presets import DEFAULTS, SHORT_KEYS

FACTS = ("summary", "cost")  # what a parameter file may hold beside its presets; nothing reads `cost`
GRID_LISTS = ("sizes", "shops", "repeats")
STUDY_LISTS = ("fields", "objectives", "survivor_archives", "imported")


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
    def texts(self) -> dict[str, str]:
        """Each key with its value as typed. `seeds` is first, so that one grid's seeds can differ from it."""
        pairs = (change.split("=", 1) for change in self.changes)
        texts = {key.strip(): text.strip() for key, text in pairs}
        return dict(sorted(texts.items(), key=lambda pair: pair[0] != "seeds"))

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
    """A chapter, ready to run. The parameters cell of `notebook` holds `parameters`."""

    name: str
    notebook: NotebookNode
    parameters: dict[str, Any]
    summary: bool
    study: Study  # with the chapter's own seeds

    @property
    def grids(self) -> list[str]:
        """The declared grids that its parameters name."""
        values = [value for key, value in self.parameters.items() if is_kind(key, "grid")]
        return list(dict.fromkeys(value for value in values if isinstance(value, str)))


def is_kind(parameter: str, kind: str) -> bool:
    """Whether a parameter is called `kind` or `*_kind`."""
    return parameter == kind or parameter.endswith(f"_{kind}")


def study_in_force(overrides: Overrides) -> Study:
    """The declaration, with the preset and the overrides that concern it."""
    changes = {key: _parse_for_study(key, text) for key, text in overrides.texts.items() if Study.has(key)}
    return Study.find(overrides.preset, changes)


def plan_chapters(project: Project, named: Sequence[str], overrides: Overrides) -> list[Plan]:
    """The named chapters and the summaries, or all chapters, in reading order."""
    _check_contents(project, named)
    study = study_in_force(overrides)
    study.check()
    plans = []
    for name in project.chapters:
        file = project.parameter_file(name)
        presets = read_mapping(file) if file.exists() else {}
        if not named or name in named or presets.get("summary"):
            with _blaming(f"Chapter {name}"):
                plans.append(_plan(project, name, presets, overrides, study))
    known = {name for plan in plans for name in plan.parameters}
    for key in overrides.texts:
        if key not in study.changes and key.split(".")[0] not in known:
            raise unknown("parameter", key, [*known, *DEFAULTS, *SHORT_KEYS])
    return plans


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def _check_contents(project: Project, named: Sequence[str]) -> None:
    for name in "study", "tuned":
        if project.notebook(name).is_file():
            raise InputError(
                f"Rename chapters/{name}.py: parameters/{name}.yml is the study's, not a chapter's."
            )
    for name in project.unlisted:
        if not named or name in named:
            raise InputError(
                f"Chapter '{name}' is not in the contents: add `- file: {name}` to book/_toc.yml."
            )
    for name in named:
        if name not in project.chapters:
            raise unknown("chapter", name, project.chapters)
    owners: dict[str, str] = {}
    for name in project.chapters:
        if owners.setdefault(as_id(name), name) != name:
            raise InputError(f"Chapters {owners[as_id(name)]} and {name} would share files. Rename one.")
    if not named and project.unwritten:
        raise InputError(f"book/_toc.yml lists '{project.unwritten[0]}', which is not in chapters/ or book/.")


def _plan(project: Project, name: str, presets: dict[str, Any], overrides: Overrides, study: Study) -> Plan:
    notebook = jupytext.reads(project.source(name), fmt="py:percent")
    values = read_values(notebook)
    with _blaming(f"parameters/{name}.yml"):
        _check_presets(presets, values)
    if overrides.preset != "study":
        values |= presets.get(overrides.preset) or {}
    for key, value in values.items():
        if overrides.seeds and is_kind(key, "seeds"):
            values[key] = _parse_like(value, key, overrides.seeds)
    for key, text in overrides.texts.items():
        if key.split(".")[0] in values:
            values = _replaced(values, key.split("."), text)

    changes = dict(study.changes)
    if "seeds" in values:
        changes.pop("seeds", None)  # one place to change them in the download
    if isinstance(values.get("seeds"), str | int | list | tuple):
        study = Study.find(study.preset, {"seeds": values["seeds"]} | changes)
    for key, value in values.items():
        with _blaming(f"parameter {key}"):
            _check_value(key, value, study)
    # `Chapter()` reads these two. A downloaded notebook may hold them from the build that made it.
    for key, value, usual in ("study_preset", study.preset, "study"), ("study_changes", changes, {}):
        if values.get(key, value) != value:
            raise InputError(f"Remove `{key}` from its parameters cell: --preset and --set give it.")
        if value != usual:
            values[key] = value
    # Outside this project, its download would otherwise run the package's study and not say so.
    is_edited = Study(study.root).digest != Study(bundled_root()).digest
    write_values(notebook, values | ({"needs_project": True} if is_edited else {}))
    return Plan(name, notebook, values, bool(presets.get("summary")), study)


def _check_presets(presets: dict[str, Any], declared: dict[str, Any]) -> None:
    for section, values in presets.items():
        if section in FACTS:
            continue
        if section not in PRESETS:
            raise unknown("preset", section, [*PRESETS, *FACTS])
        if not isinstance(values, dict | None):
            raise InputError(f"`{section}` must hold `name: value` lines.")
        for key in values or {}:
            if key not in declared:
                raise unknown("parameter", key, declared)
    for key, value in (presets.get("study") or {}).items():
        if _meaning(key, value) != _meaning(key, declared[key]):
            raise InputError(
                f"`study` gives {key} as {value!r}, but the parameters cell gives {declared[key]!r}. "
                "Keep the value in the cell, and delete it here."
            )


def _meaning(key: str, value: Any) -> Any:
    """What a value stands for, however it is spelt."""
    if value is None or isinstance(value, Code):
        return value
    if is_kind(key, "seeds"):
        return parse_seeds(value)
    if is_kind(key, "instances") and not isinstance(value, dict):
        return expand_instances(value)
    return list(value) if isinstance(value, tuple) else value


def _replaced(mapping: Any, path: list[str], text: str) -> dict[str, Any]:
    """A copy of `mapping` with a new value at `path`; a copy, since YAML anchors share their mappings."""
    key, *rest = path
    if not isinstance(mapping, dict | None):
        raise InputError(f"Cannot set '{key}' inside {mapping!r}, which is not a mapping.")
    old = (mapping or {}).get(key)
    return (mapping or {}) | {key: _replaced(old, rest, text) if rest else _parse_like(old, key, text)}


def _parse_for_study(key: str, text: str) -> Any:
    path = key.split(".")
    is_list = (path[0] in STUDY_LISTS or path[-1] in GRID_LISTS) and not text.startswith("{")
    return _parse_like([] if is_list else None, path[-1], text)


def _parse_like(old: Any, key: str, text: str) -> Any:
    """The typed value, in the shape of the one that it replaces."""
    if is_kind(key, "seeds"):
        text = text.strip("[]")
        return parse_seeds(text) if isinstance(old, list) else text
    items = re.split(r",(?![^\[]*\])", text)  # not at the commas of shop.csv[machines=Cut,Weld]
    several = (is_kind(key, "instances") or is_kind(key, "field")) and len(items) > 1
    if (isinstance(old, list | tuple) or is_kind(key, "methods") or several) and not text.startswith("["):
        return [parse_yaml(item, f"The value of {key}") for item in items]
    new = parse_yaml(text, f"The value of {key}")
    for kinds, wanted in ((bool,), "true or false"), ((int, float), "a number"), ((dict,), "a mapping"):
        if type(old) in kinds and type(new) not in kinds:
            raise InputError(f"{key} must be {wanted}, not '{text}'.")
    return new


def _check_value(key: str, value: Any, study: Study) -> None:
    if value is None or isinstance(value, Code):
        return
    if is_kind(key, "seeds"):
        parse_seeds(value)
    elif is_kind(key, "field") and isinstance(value, str | list):
        study.field(value)
    elif is_kind(key, "grid") and isinstance(value, str):
        study.grid(value)
    elif is_kind(key, "methods") and not isinstance(value, dict | int):
        for name in value if isinstance(value, list | tuple) else [value]:
            if not isinstance(name, dict | list | tuple):
                study.field(str(name))
    elif is_kind(key, "instances") and not isinstance(value, int):  # a number counts them
        for instance in expand_instances(list(value.values()) if isinstance(value, dict) else value):
            _check_instance(str(instance))
    elif key == "settings" and isinstance(value, dict) and value:
        from permeda.analysis.study import configure

        configure([], value)


@cache
def _check_instance(name: str) -> None:
    from permeda.problems.loading import as_problem

    as_problem(name)
