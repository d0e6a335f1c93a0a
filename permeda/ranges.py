"""Seeds and instances as people abbreviate them: `42,2026-2029` and `ta001-020`."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from numbers import Integral
from typing import Any

from permeda.errors import InputError

MAX_SEEDS = 1_000_000
MAX_SHOPS = 100_000


def parse_seeds(seeds: str | int | Iterable[str | int]) -> list[int]:
    """The seeds in `7`, `"1-10"`, `"42,2026-2029"` or a list of those, each once."""
    parts = seeds.split(",") if isinstance(seeds, str) else seeds if isinstance(seeds, Iterable) else [seeds]
    found: list[int] = []
    for part in parts:
        span = _seed_span(part)
        if len(found) + span.stop - span.start > MAX_SEEDS:
            raise InputError(f"Too many seeds: the limit is {MAX_SEEDS:,}.")
        found += span
    if not found:
        raise InputError("Give at least one seed.")
    return list(dict.fromkeys(found))


def _seed_span(part: object) -> range:
    match = re.fullmatch(r"\s*(\d{1,18})\s*(?:-\s*(\d{1,18})\s*)?", str(part))
    if not match or not isinstance(part, str | Integral):
        raise InputError(f"'{part}' is not a seed. Give whole numbers from 0, as in 42 or 1-10 or 7,8,9.")
    return _span(part, int(match[1]), int(match[2] or match[1]))


def expand_instances(instances: Any) -> list[Any]:
    """A flat list, with `ta001-003`, `20x5#1-3` and `file.txt[0-2]` spelt out. The rest passes through."""
    return list(_flatten(instances))


def _flatten(item: Any) -> Iterator[Any]:
    if isinstance(item, str) and (several := re.fullmatch(r"(.+)\[(\d{1,4})-(\d{1,4})\](\[.+\])?", item)):
        indices = _span(item, int(several[2]), int(several[3]))
        yield from (f"{several[1]}[{index}]{several[4] or ''}" for index in indices)
    elif isinstance(item, str):
        parts = re.split(r"\s*[,;]\s*", item.strip().lower())
        names = [_built_in(part) for part in parts]
        yield from chain(*names) if all(names) else [item]
    elif isinstance(item, Iterable):
        for part in item:
            yield from _flatten(part)
    else:
        yield item


def _built_in(text: str) -> list[str]:
    """The names in a range of Taillard's or of generated shops, or none if it is neither."""
    if found := re.fullmatch(r"ta(\d{1,3})(?:-(?:ta)?(\d{1,3}))?", text):
        return [f"ta{number:03}" for number in _span(text, int(found[1]), int(found[2] or found[1]))]
    if found := re.fullmatch(r"(\d{1,9}x\d{1,9})#(\d{1,24})(?:-(\d{1,24}))?", text):
        numbers = _span(text, int(found[2]), int(found[3] or found[2]))
        if numbers.stop - numbers.start > MAX_SHOPS:
            raise InputError(f"Too many shops in '{text}': the limit is {MAX_SHOPS:,}.")
        return [f"{found[1]}#{number}" for number in numbers]
    return []


def _span(text: object, first: int, last: int) -> range:
    if last < first:
        raise InputError(f"The range '{text}' runs backwards.")
    return range(first, last + 1)
