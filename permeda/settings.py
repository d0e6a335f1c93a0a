"""Settings are dataclass fields that check themselves, and can be changed by name at any depth."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np

from permeda.errors import InputError, unknown


def number(default: float, low: float, high: float, search: tuple[float, float] | None = None) -> Any:
    """A field between two bounds; a whole number if its default is one. `search` is the range to tune in."""

    def check(name: str, value: Any) -> float:
        if isinstance(default, int):
            return whole_number(name, value, int(low), int(high))
        try:
            if not isinstance(value, bool) and low <= float(value) <= high:
                return float(value)
        except (TypeError, ValueError):
            pass
        raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")

    return field(default=default, metadata={"check": check, "search": search})


def choice(default: Any, *others: Any, search: list[Any] | None = None) -> Any:
    """A field with a few allowed values. `search` lists those to tune among."""
    allowed = (default, *others)

    def check(name: str, value: Any) -> Any:
        if not isinstance(value, type(default)) or value not in allowed:
            raise InputError(f"{name} must be one of {', '.join(map(str, allowed))}, not {value!r}.")
        return value

    return field(default=default, metadata={"check": check, "search": search})


def proportions(default: tuple[float, ...]) -> Any:
    """A field of parts of a whole, given as numbers or as text such as `10:10:80`."""

    def check(name: str, value: Any) -> tuple[float, ...]:
        try:
            parts = np.array(value.split(":") if isinstance(value, str) else value, float)
            if (
                parts.ndim == 1
                and (parts >= 0).all()
                and (0 < parts.sum() < np.inf or len(parts) == len(default) == 0)
            ):
                return tuple(parts.tolist())
        except (TypeError, ValueError):
            pass
        raise InputError(f"{name} must be parts of a whole, such as 10:10:80, not {value!r}.")

    return field(default=default, metadata={"check": check})


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return int(value)


@dataclass
class Settings:
    """A dataclass that checks the fields made by `number`, `choice` and `proportions`."""

    def __post_init__(self) -> None:
        for item in fields(self):
            if "check" in item.metadata:
                setattr(self, item.name, item.metadata["check"](item.name, getattr(self, item.name)))


def settings_of(tree: Any) -> dict[str, Any]:
    """Every setting in nested dataclasses. Where parts differ in one, its value is a tuple of theirs."""
    found: dict[str, list[Any]] = {}
    for name, value in _leaves(tree):
        found.setdefault(name, []).append(value)
    return {
        name: values[0] if len(set(map(repr, values))) == 1 else tuple(values)
        for name, values in found.items()
    }


def search_ranges(tree: Any) -> dict[str, Any]:
    """The range, or the list of values, of every setting in nested dataclasses that declares one."""
    found = {}
    for part in tree if isinstance(tree, tuple) else [tree]:
        for item in fields(part):
            if item.metadata.get("search"):
                found[item.name] = item.metadata["search"]
            elif item.init and _is_branch(getattr(part, item.name)):
                found |= search_ranges(getattr(part, item.name))
    return found


def with_settings(tree: Any, changes: dict[str, Any]) -> Any:
    """A copy of nested dataclasses, with each setting changed in every part that has it."""
    known = settings_of(tree)
    for name in changes.keys() - known.keys():
        raise unknown("setting", name, known)
    return _changed(tree, changes)


def _is_branch(value: Any) -> bool:
    return any(map(is_dataclass, value if isinstance(value, tuple) else [value]))


def _items(tree: Any) -> list[tuple[str, Any]]:
    return [(item.name, getattr(tree, item.name)) for item in fields(tree) if item.init and item.repr]


def _leaves(tree: Any) -> Iterator[tuple[str, Any]]:
    for part in tree if isinstance(tree, tuple) else [tree]:
        for name, value in _items(part):
            yield from _leaves(value) if _is_branch(value) else [(name, value)]


def _changed(tree: Any, changes: dict[str, Any]) -> Any:
    if isinstance(tree, tuple):
        return tuple(_changed(part, changes) for part in tree)
    if not any(name in changes for name, _ in _leaves(tree)):
        return tree
    items = _items(tree)
    return replace(
        tree,
        **{
            name: _changed(value, changes) if _is_branch(value) else changes.get(name, value)
            for name, value in items
        },
    )
