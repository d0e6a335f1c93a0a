"""Every method by name: its model, its sampler and its settings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import exp
from typing import Any

from permeda import project
from permeda.baselines.annealing import Annealing
from permeda.baselines.genetic import Genetic, Nsga2
from permeda.baselines.greedy import IteratedGreedy, Neh
from permeda.baselines.random_search import RandomSearch
from permeda.careplus.search import CarePlus
from permeda.errors import InputError, unknown
from permeda.models.keys import PlackettLuce, RandomKeys
from permeda.models.mallows import Mallows
from permeda.models.matrices import Coin, Histogram
from permeda.models.model import Model
from permeda.models.rose import Rose
from permeda.search.allocators import Alternating, Single, Specialists
from permeda.search.care import Care
from permeda.search.eda import Eda
from permeda.search.search import Algorithm
from permeda.settings import settings_of, with_settings


@dataclass(frozen=True)
class Method:
    """An algorithm under a name, and what it is.

    Attributes:
        overrides: The settings that differ from the named method's own.
        family, representation: Its kin, and what it learns.
        base: The named method that it is made from.
        model: What it shares with its twin with or without a template.
        arm: What sets it apart from its base, if anything does.
    """

    name: str
    algorithm: Algorithm = field(repr=False)
    summary: str = field(default="", repr=False)
    overrides: dict[str, Any] = field(default_factory=dict)
    family: str = field(default="own", repr=False)
    representation: str = field(default="", repr=False)
    base: str = field(default="", repr=False)
    model: str = field(default="", repr=False)
    arm: str = field(default="", repr=False)

    @property
    def template(self) -> bool:
        return getattr(self.algorithm, "template", "none") != "none"

    @property
    def settings(self) -> dict[str, Any]:
        return settings_of(self.algorithm)


def _whole(model: Model, **settings: Any) -> Eda:
    return Eda(Single(model), **settings)


def _templated(model: Model, template: str = "scattered") -> Eda:
    return Eda(Single(model), template)


_EHBSA, _NHBSA = Histogram("edge", first_job="uniform"), Histogram("position")
_COIN, _NB_COIN, _SNE_COIN = Coin("edge", first_job="after_last"), Coin("position", "random"), Coin("edge")
EXPERT_METHODS = ("EHBSA", "NHBSA", "ROSE")
_CARE = Care((_EHBSA, _NHBSA, Rose()), EXPERT_METHODS)

# fmt: off
_TABLE: list[tuple[str, Algorithm, str]] = [
    ("COIN",        _whole(_COIN),                  "Edges, by reward and punishment"),
    ("COIN/WT",     _templated(_COIN),              "COIN, refilling a parent's holes"),
    ("NB-COIN",     _whole(_NB_COIN),               "Positions, by reward and punishment, in random order"),
    ("NB-COIN/WT",  _templated(_NB_COIN),           "NB-COIN, refilling a parent's holes"),
    ("CNB-COIN",    _whole(Coin("position")),       "NB-COIN, filled left to right"),
    ("SNE-COIN",    _whole(_SNE_COIN),              "COIN with a learned first job"),
    ("HNE-COIN",    _whole(Coin("position_then_edge", "random")), "Positions, partly redrawn by edges"),
    ("CNE-COIN",    _whole(Coin("either")),         "A position row or an edge row at each step"),
    ("EHBSA/WO",    _whole(_EHBSA),                 "Edge histogram"),
    ("EHBSA/WT",    _templated(_EHBSA),             "Edge histogram, refilling a parent's holes"),
    ("NHBSA/WO",    _whole(_NHBSA),                 "Position histogram"),
    ("NHBSA/WT",    _templated(_NHBSA),             "Position histogram, refilling a parent's holes"),
    ("ROSE/WT",     _templated(Rose("mean")),       "ROSE, placing a parent's removed jobs"),
    ("GM-EDA",      _whole(Mallows()),              "Generalised Mallows model"),
    ("RK-EDA",      _whole(RandomKeys()),           "Normal random keys"),
    ("PL-EDA",      _whole(PlackettLuce()),         "Plackett-Luce worths"),
    ("ROSE/WO",     _whole(Rose("mean")),           "Mean distances from several placed jobs"),
    ("SR-ROSE/WO",  _whole(Rose("range")),          "A drawn distance from one placed job"),
    ("SR-ROSE/WT",  _templated(Rose("range")),      "SR-ROSE, placing a parent's removed jobs"),
    ("SH-ROSE/WO",  _whole(Rose("histogram")),      "A histogram of distances from one placed job"),
    ("SH-ROSE/WT",  _templated(Rose("histogram")),  "SH-ROSE, placing a parent's removed jobs"),
    ("CARE/WO",     Eda(_CARE),                     "EHBSA, NHBSA and ROSE, sharing the population by merit"),
    ("CARE/WT",     Eda(_CARE, "scattered"),        "CARE, refilling parents' holes"),
    ("Dual-SNE",    Eda(Alternating(_SNE_COIN), learning="shared"), "One SNE-COIN an objective, in turn"),
    ("EHBSA/WT published", _templated(Histogram("edge", "along_segment", "after_last", True), "segment"),
     "EHBSA, refilling one segment"),
    ("NHBSA/WT published", _templated(Histogram("position", "random", selection_share=1), "segment"),
     "NHBSA, refilling one segment"),
    ("RK-EDA published", _whole(RandomKeys(0.1, cooling_deviation=0.15)), "RK-EDA, one cooling deviation"),
    ("PL-EDA published", _whole(PlackettLuce(0.1, mm_steps=3)), "PL-EDA with maximum-likelihood worths"),
    ("GM-EDA published", _whole(Mallows(0.1, least_q=exp(-1.5)), elite=1, population_per_job=10),
     "GM-EDA with a population of 10n and one elite"),
    ("CARE+",       CarePlus(),                     "Annealed lineages whose moves a learned model picks"),
    ("Random",      RandomSearch(),                 "Uniformly random orders"),
    ("SA",          Annealing(),                    "Simulated annealing; one objective"),
    ("NEH",         Neh(),                          "Greedy insertion; flow shops, one objective"),
    ("IG",          IteratedGreedy(),               "Iterated greedy; flow shops, one objective"),
    ("GA",          Genetic(),                      "pymoo's genetic algorithm; one objective"),
    ("NSGA-II",     Nsga2(),                        "pymoo's NSGA-II"),
]
# fmt: on

# The family and representation of each model. Any other method is a baseline.
_KINDS = {
    **dict.fromkeys(["COIN", "SNE-COIN"], ("COIN", "edges")),
    **dict.fromkeys(["NB-COIN", "CNB-COIN"], ("COIN", "positions")),
    **dict.fromkeys(["HNE-COIN", "CNE-COIN"], ("COIN", "edges and positions")),
    "EHBSA": ("histogram", "edges"),
    "NHBSA": ("histogram", "positions"),
    **dict.fromkeys(["ROSE", "SR-ROSE", "SH-ROSE"], ("ROSE", "distances")),
    **dict.fromkeys(["GM-EDA", "RK-EDA", "PL-EDA"], ("ranking", "rankings")),
    "CARE": ("CARE", "mixture"),
    "Dual-SNE": ("EX", "edges"),
    "CARE+": ("CARE+", "moves"),
}


def _named(name: str, algorithm: Algorithm, summary: str) -> Method:
    """The one place where a name's parts are read: MODEL, then /WT or /WO, then `published`."""
    base, _, arm = name.partition(" ")
    model = base.partition("/")[0]
    family, representation = _KINDS.get(model, ("baseline", ""))
    base = "SNE-COIN" if name == "Dual-SNE" else base
    return Method(name, algorithm, summary, {}, arm or family, representation, base, model, arm)


_NAMED = {row[0].lower(): _named(*row) for row in _TABLE}
_ALIASES = {
    "hc-coin": "cne-coin",
    "random search": "random",
    "simulated annealing": "sa",
    "annealing": "sa",
    "iterated greedy": "ig",
}

FIELD = tuple(name for name, _, _ in _TABLE[:16])
"""The study's field of 16."""
ROSES = tuple(f"{name}/{suffix}" for suffix in ("WT", "WO") for name in ("ROSE", "SR-ROSE", "SH-ROSE"))


def catalogue() -> list[Method]:
    """Every named method, one example of the EX family, and the project's own methods."""
    return [*_NAMED.values(), method("EX-NB-COIN 10:10:80"), *own_methods().values()]


def own_methods() -> dict[str, Method]:
    """The models and methods in the project's study/methods.py, by their names in lower case."""
    root = project.own_root()
    if root is None or not (root / "study/methods.py").is_file():
        return {}
    module = project.study_module(root, "methods")
    found = {}
    for value in list(vars(module).values()):
        if isinstance(value, Method):
            found[value.name.lower()] = replace(
                value, base=value.base if _is_named(value.base) else value.name
            )
        elif isinstance(value, type) and issubclass(value, Model) and value.__module__ == module.__name__:
            found[value.__name__.lower()] = _resolve(value)
    for name in found.keys() & _NAMED.keys():
        raise InputError(
            f"study/methods.py has a method called {found[name].name}, as the library does. Give it another "
            "name or label, or put its settings in parameters/study.yml."
        )
    return found


def method(
    source: str | Method | Model | type[Model],
    label: str | None = None,
    arm: str | None = None,
    **settings: Any,
) -> Method:
    """A method by name or from a model of your own, with some settings changed.

    Args:
        source: A name in any letter case, `EX-<name> a:b:c`, a `Method`, or a `Model` or its class.
        label: What tables call it. By default it keeps its name.
        arm: What sets it apart from the plain method, for the column `arm` of its runs.
        settings: Any of its `settings`. CARE also takes `experts`: names, methods or models.
    """
    base = _resolve(source)
    base = base if arm is None else replace(base, arm=arm)
    if not settings:
        return replace(base, name=label or base.name, overrides=dict(base.overrides))
    algorithm, overrides = base.algorithm, dict(base.overrides)
    if "experts" in settings and isinstance(algorithm, Eda) and isinstance(algorithm.allocator, Care):
        care = _with_experts(algorithm.allocator, settings.pop("experts"))
        algorithm, overrides["experts"] = replace(algorithm, allocator=care), care.names
    changed = replace(
        base, name=label or base.name, algorithm=with_settings(algorithm, settings), overrides=overrides
    )
    before, after = settings_of(algorithm), changed.settings
    overrides |= {name: after[name] for name in settings if repr(after[name]) != repr(before[name])}
    return changed


def _is_named(name: str) -> bool:
    return name.lower() in _NAMED


def _resolve(source: Any) -> Method:
    if isinstance(source, Method):
        return source
    if isinstance(source, type) and issubclass(source, Model):
        source = source()
    if isinstance(source, Model):
        name, summary = type(source).__name__, "A model of your own"
        learns = getattr(source, "representation", "")
        return Method(name, _whole(source), summary, representation=learns, base=name, model=name)
    if not isinstance(source, str):
        raise InputError(f"A method is a name or a subclass of permeda.Model, not {source!r}.")
    name = " ".join(source.lower().split())
    if name.startswith("mo "):
        plain = _resolve(name[3:])
        return replace(plain, name=f"MO {plain.name}")
    if extended := re.fullmatch(r"ex-(.+?)(?: ([\d.:]+))?", name):
        return _with_specialists(_resolve(extended[1]), extended[2] or "34:33:33")
    if _ALIASES.get(name, name) in _NAMED:
        return _NAMED[_ALIASES.get(name, name)]
    own = own_methods()
    if name not in own:
        raise unknown("method", source, [known.name for known in (_NAMED | own).values()])
    return own[name]


def _with_specialists(base: Method, quota: Any) -> Method:
    specialists = Specialists(_only_model(base), quota)
    assert isinstance(base.algorithm, Eda)
    return replace(
        base,
        name=f"EX-{base.name} {quota}",
        algorithm=replace(
            base.algorithm, allocator=specialists, learning="own" if base.template else "shared"
        ),
        summary="A specialist for each objective and a Pareto learner; any one-model method, any quota",
        family="EX",
        arm=quota,
    )


def _with_experts(care: Care, experts: Sequence[Any]) -> Care:
    if not isinstance(experts, list | tuple) or len(experts) < 2:
        raise InputError("experts must be a list of two or more names, methods or models.")
    own = dict(
        zip(map(str.lower, care.names), map(Method, care.names, map(_whole, care.experts)), strict=True)
    )
    chosen = [own.get(str(expert).lower()) or _resolve(expert) for expert in experts]
    return replace(
        care, experts=tuple(map(_only_model, chosen)), names=tuple(expert.name for expert in chosen)
    )


def _only_model(chosen: Method) -> Model:
    if not (isinstance(chosen.algorithm, Eda) and isinstance(chosen.algorithm.allocator, Single)):
        raise InputError(f"{chosen.name} cannot be part of another method: it is not an EDA with one model.")
    return chosen.algorithm.allocator.model
