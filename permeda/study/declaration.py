"""What a study runs, by name: its fields of methods, objectives, grids and settings."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Self

import permeda
from permeda import project
from permeda.errors import InputError, unknown
from permeda.methods import Method, method
from permeda.problems.loading import locate
from permeda.ranges import expand_instances
from permeda.settings import whole_number
from permeda.study.grids import Grid, declared_grid
from permeda.study.plain_yaml import read_mapping
from permeda.study.presets import DEFAULTS, SHORT_KEYS, in_force
from permeda.study.settings import answers_to, check_settings, with_declared
from permeda.study.tuned import SEVERAL, arms, read_tuned

if TYPE_CHECKING:
    import pandas as pd


class Study:
    """The declaration in `root`/parameters/study.yml, under a preset and some `changes` by dotted key."""

    def __init__(self, root: Path, preset: str = "study", changes: Mapping[str, Any] | None = None) -> None:
        self.root, self.preset, self.changes = root, preset, dict(changes or {})
        # Files and outputs belong to the user's project, or else to the working folder.
        self.home = project.own_root() or Path.cwd()
        self.values = in_force(read_mapping(root / project.DECLARATION), preset, self.changes)
        self.population: int = self.values["population"]
        self.generations: int = self.values["generations"]
        self.settings: dict[str, Any] = self.values["settings"]
        self.imported = [self.home / Path(file).expanduser() for file in self.values["imported"]]
        self._grids: dict[str, Grid] = {}

    @classmethod
    def find(cls, preset: str = "study", changes: Mapping[str, Any] | None = None) -> Self:
        """The study at or above the working folder, else the one that comes with the package."""
        return cls(project.own_root() or project.bundled_root(), preset, changes)

    @staticmethod
    def has(key: str) -> bool:
        """Whether a key of `changes` is one of the study's."""
        return key in SHORT_KEYS or key.partition(".")[0] in DEFAULTS

    def module(self, name: str) -> ModuleType:
        return project.study_module(self.root, name)

    @cached_property
    def digest(self) -> str:
        """Of everything in force: the declaration, the tuning, the code in study/ and imported files."""
        files = [*project.study_sources(self.root).values(), *map(Path.read_bytes, self.imported)]
        return hashlib.sha256(repr((self.values, self.tuning, files)).encode()).hexdigest()[:16]

    @cached_property
    def fields(self) -> dict[str, list[str]]:
        """Each field's methods. A field may list an earlier one, which stands for all its methods."""
        fields: dict[str, list[str]] = {}
        for field, members in self.values["fields"].items():
            names = [name for each in _listed(members) for name in fields.get(each) or [method(each).name]]
            fields[field] = list(dict.fromkeys(names))
        return fields

    def names(self, field: Any) -> list[str]:
        return [each.name for each in self.field(field)]

    def method(self, source: Any, as_studied: bool = False) -> Method:
        """A named method with the declared settings. A `Method` or a model already has its own.

        `as_studied` adds the study's reading of template survival, wherever no setting says otherwise.
        """
        chosen = method(source)
        declared = self._settings if isinstance(source, str) else {}
        settings = (self.reading(chosen) if as_studied else {}) | declared
        return with_declared(chosen, settings, self.fields) if settings else chosen

    def field(self, field: Any, as_studied: bool = False) -> list[Method]:
        """The methods of a field, of a list of fields and methods, or of a dict from labels to methods."""
        if isinstance(field, Mapping):
            return [method(self.method(each, as_studied), str(label)) for label, each in field.items()]
        members: list[Any] = []
        for each in _listed(field):
            members += self.fields.get(each, [each]) if isinstance(each, str) else [each]
        return [self.method(each, as_studied) for each in members]

    @cached_property
    def tuning(self) -> dict[str, Any]:
        """What `permeda tune` found, by method and then by objective or `several`."""
        return read_tuned(self.root)

    def tuned(self, label: str, objective: str) -> Method:
        """A method, or an arm such as `COIN, unpunished`, with the settings tuned for an objective set.

        One that was never tuned keeps its declared settings, and says so in its name.
        """
        start = self._tuned_arms[label][0] if label in self._tuned_arms else self.method(label)
        entry = self.tuning.get(start.name, {}).get(SEVERAL if "+" in objective else objective)
        return method(start, **entry["settings"]) if entry else method(start, f"{start.name} (untuned)")

    @cached_property
    def _tuned_arms(self) -> dict[str, tuple[Method, dict[str, Any]]]:
        return arms(self)

    def reading(self, source: Any) -> dict[str, str]:
        """The settings under which the study seems to have run a method on several objectives."""
        chosen = method(source)
        if not chosen.template:
            return {}
        forgetful = {key.lower() for key in self.values["survivor_archives"]}
        archive = {"archive_from": "survivors"} if forgetful & {*answers_to(chosen, self.fields)} else {}
        return {"pareto_survival": self.values["template_survival"]} | archive

    def objectives(self, objectives: Any) -> list[Any]:
        """The objective sets under a name, or in a list of names and sets."""
        found = []
        for each in _listed(objectives):
            found += _listed(self.values["objectives"].get(each, each)) if isinstance(each, str) else [each]
        return found

    def grid(self, name: str) -> Grid:
        if name not in self.values["grids"]:
            raise unknown("grid", name, self.values["grids"])
        if name not in self._grids:
            self._grids[name] = declared_grid(name, self.values["grids"][name], self._located)
        return self._grids[name]

    def runs(
        self,
        methods: Any,
        instances: Any,
        objectives: Any = None,
        seeds: Any = None,
        population: int | None = None,
        generations: int | None = None,
        as_studied: bool = False,
        budget: float = 1,
        tuned: bool = False,
        **options: Any,
    ) -> "pd.DataFrame":
        """`permeda.experiment`, where a name from the declaration stands for what it declares.

        A grid brings its seeds, and the objectives called `scalar` unless others are given. `as_studied`
        applies the study's reading of template survival, and `budget` multiplies the generations. With
        `tuned`, methods given by name take the settings tuned for each objective.
        """
        import pandas as pd

        if isinstance(instances, str) and instances in self.values["grids"]:
            instances = self.grid(instances)
        if isinstance(instances, Grid):
            seeds = instances.seeds if seeds is None else seeds
            instances, objectives = instances.problems, objectives or "scalar"
        options = {"store": os.environ.get("PERMEDA_STORE") or self.home / "outputs/runs"} | options
        options["seeds"] = 42 if seeds is None else seeds
        options["population"] = population or self.population
        options["generations"] = max(1, round(budget * (generations or self.generations)))
        sets = self.objectives(objectives)
        if tuned:
            labels = [name for each in _listed(methods) for name in self.fields.get(each, [each])]
            contests = [([self.tuned(label, each) for label in labels], [each]) for each in sets]
        else:  # The reading changes nothing on one objective, so those runs are the plain method's.
            read = [each for each in sets if as_studied and "+" in str(each)]
            plain = [each for each in sets if each not in read]
            contests = [(self.field(methods), plain), (self.field(methods, as_studied), read)]
        instances = self._located(instances)
        parts = [
            permeda.experiment(field, instances, chosen, **options) for field, chosen in contests if chosen
        ]
        return pd.concat(parts, ignore_index=True)

    def check(self) -> None:
        """Refuse whatever in the declaration is wrong, before any run."""
        whole_number("population", self.population, 2, 10**9)
        whole_number("generations", self.generations, 1, 10**9)
        for field in self.fields:
            if not self.field(field, as_studied=True):
                raise InputError(f"The field '{field}' holds no method.")
        check_settings({key: {} for key in self.values["survivor_archives"]}, self.fields)
        for name in self.values["grids"]:
            if not self.grid(name).stages[0].problems:
                raise InputError(f"The grid '{name}' holds no instance.")
        for file in self.imported:
            if not file.is_file():
                raise InputError(f"{file}, which study.yml imports, is missing.")

    @cached_property
    def _settings(self) -> dict[str, Any]:
        if self.settings:
            check_settings(self.settings, self.fields)
        return self.settings

    def _located(self, instances: Any) -> Any:
        """Relative paths start at the project, whichever folder Jupyter works in."""
        if isinstance(instances, Mapping) or self.home == Path.cwd():
            return instances
        sources = expand_instances(instances)
        is_there = [isinstance(each, str) and locate(self.home / each)[0].is_file() for each in sources]
        return [
            str(self.home / each) if there else each for each, there in zip(sources, is_there, strict=True)
        ]


def _listed(items: Any) -> list[Any]:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
