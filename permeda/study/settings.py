"""Which of the declared settings reach a method."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from permeda.errors import InputError, unknown
from permeda.methods import EXPERT_METHODS, Method, catalogue, method

Fields = Mapping[str, list[str]]


def answers_to(chosen: Method, fields: Fields) -> list[str]:
    """The keys that stand for a method, in lower case, from the widest to the narrowest."""
    # A comparator as published has its authors' settings, whatever the study's were.
    stands_alone = chosen.family == "published" or (chosen.family == "own" and chosen.base == chosen.model)
    origins = [chosen] if stands_alone else [method(chosen.base), chosen]
    keys = [f"{origin.family} family" for origin in origins]
    keys += [field for field, names in fields.items() for origin in origins if origin.name in names]
    return [key.lower() for key in (*keys, *(origin.name for origin in origins))]


def with_declared(chosen: Method, settings: Mapping[str, Any], fields: Fields) -> Method:
    """The method with the bare settings, then those of its family, its fields and its own name."""
    groups = {key.lower(): values for key, values in settings.items() if isinstance(values, Mapping)}
    wanted = {key: value for key, value in settings.items() if not isinstance(value, Mapping)}
    for key in answers_to(chosen, fields):
        wanted |= groups.get(key, {})
    # What study/methods.py gave a method is more particular than what its kin have.
    wanted = {key: value for key, value in wanted.items() if key not in chosen.overrides}
    wanted |= groups.get(chosen.name.lower(), {})
    if chosen.family == "CARE" and "experts" not in chosen.overrides:
        chosen = _with_declared_experts(chosen, groups, fields)
    return with_those_it_has(chosen, wanted)


def with_those_it_has(chosen: Method, settings: Mapping[str, Any]) -> Method:
    own = chosen.settings
    return method(chosen, **{key: value for key, value in settings.items() if key in own})


def _with_declared_experts(care: Method, groups: Mapping[str, Any], fields: Fields) -> Method:
    """CARE's experts are the models of the methods that it is compared with."""
    suffix = "/WT" if care.template else "/WO"
    experts = {name: with_declared(method(name + suffix), groups, fields) for name in EXPERT_METHODS}
    changed = {name: expert.overrides for name, expert in experts.items() if expert.overrides}
    if not changed:
        return care
    care = method(care, experts=[method(expert, name) for name, expert in experts.items()])
    return replace(care, overrides=care.overrides | {"experts": changed})


def check_settings(settings: Mapping[str, Any], fields: Fields) -> None:
    """Refuse a key that reaches no method, and a setting that none of its methods has."""
    known = [*catalogue(), *(method(name) for names in fields.values() for name in names)]
    for key, value in settings.items():
        if not isinstance(value, Mapping):
            check_names([key], known)
            continue
        reached = [each for each in known if key.lower() in answers_to(each, fields)]
        if not reached:
            names = [name for each in known for name in (each.name, f"{each.family} family")]
            raise unknown("method, family or field", key, [*names, *fields])
        try:
            check_names(value, reached)
        except InputError as error:
            raise InputError(f"Under {key}: {error}") from None


def check_names(names: Iterable[str], methods: Iterable[Method]) -> None:
    known = {name for each in methods for name in each.settings}
    for name in names:
        if name not in known:
            raise unknown("setting", name, sorted(known))
