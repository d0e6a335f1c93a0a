"""study.yml as it stands under a preset and a build's changes."""

from collections.abc import Mapping
from typing import Any

from permeda.errors import InputError, unknown

PRESETS = ("quick", "study", "full")
DEFAULTS: dict[str, Any] = {
    "population": 100,
    "generations": 400,
    "fields": {},
    "objectives": {},
    "grids": {},
    "settings": {},
    "template_survival": "dominance",
    "survivor_archives": [],
    "tuned_arms": {},
    "margins": {},
    "imported": [],
}
# `seeds` and `instances` stand for those of every grid, and `methods` for the field `main`.
SHORT_KEYS = ("seeds", "instances", "methods")


def in_force(declared: Mapping[str, Any], preset: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    if preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    values = _merged(DEFAULTS, {key: value for key, value in declared.items() if key not in PRESETS})
    values = _merged(values, declared.get(preset) or {})
    for key, value in changes.items():
        for path in _paths(key, values):
            change = value
            for part in reversed(path):
                change = {part: change}
            values = _merged(values, change)
    for key, value in values.items():
        if key not in DEFAULTS:
            raise unknown("key of study.yml", key, DEFAULTS)
        if isinstance(DEFAULTS[key], list) and isinstance(value, str):
            values[key] = [value]
        elif not isinstance(value, type(DEFAULTS[key])):
            raise InputError(f"In study.yml, `{key}` must be like {DEFAULTS[key]!r}, not {value!r}.")
    return values


def _paths(key: str, values: Mapping[str, Any]) -> list[list[str]]:
    if key == "methods":
        return [["fields", "main"]]
    if key in SHORT_KEYS:
        return [["grids", name, key] for name in values["grids"]]
    section, *rest = path = key.split(".")
    if rest and section in ("fields", "objectives", "grids", "margins") and rest[0] not in values[section]:
        raise unknown(f"name under {section}", rest[0], values[section])
    return [path]


def _merged(base: Any, change: Any) -> Any:
    """Mappings merge key by key. A key with nothing after it changes nothing."""
    if not (isinstance(base, Mapping) and isinstance(change, Mapping)):
        return change
    return {**base, **{key: _merged(base.get(key), new) for key, new in change.items() if new is not None}}
