"""Signs, in labels and in values, that a row or column of a table is not processing times."""

import re
from collections import defaultdict
from itertools import pairwise

import numpy as np

from permeda.errors import InputError
from permeda.problems.files.cells import counts_up
from permeda.problems.files.columns import Column, check_names, is_text
from permeda.problems.files.labels import role, unsupported, words
from permeda.problems.files.reading import NAME_THEM, Reading

# A label's last word is what it names: "Net weight" is a weight, and "Weight check" is a check.
_ENDS_AS_ANOTHER_QUANTITY = re.compile(
    r"(^| )(date|due|deadline|weight|priority|cost|price|profit|penalty|quantity|qty|id|no|nr|number|code)$"
    r"|(^| )(size|count|day|week|month|year|rank)$"
    r"|^(start|end|finish|completion|lead|slack)( time)?$|^(units|pieces|pcs|prio|seq|sequence|demand)$"
)
_UNIT = re.compile(r"[(\[ _](?:in )?(s|secs?|seconds|mins?|minutes|h|hrs?|hours|days?)[)\]]?$", re.I)
_SYMBOLS = ("r", "d", "w", "s")  # release date, due date, weight and setup time in the literature


def machine_columns(columns: list[Column], has_names: bool, reading: Reading) -> list[Column]:
    """The columns without a total. Any that may not be a machine is refused."""
    kept = []
    for column in columns:
        if unsupported(column.label) or (is_text(column) and not role(column.label) and len(columns) > 1):
            reading.leave_out(column.title, column.label, column.cells)
        else:
            kept.append(column)
    if not kept:
        raise InputError("the table has no columns of processing times.")
    _check_series(kept, reading)
    times = np.array([column.times() for column in kept])
    labels, titles = [column.label for column in kept], [column.title for column in kept]
    places = without_total(times, labels, titles, "machine", reading)
    kept, times = [kept[at] for at in places], times[places]
    check_alike(kept, "machine")
    if kept[0].label:
        check_names([column.label for column in kept], [kept[0].lines[0] - 1] * len(kept))
    _check_operations(kept)
    tops = times.max(axis=1)
    for at, column in enumerate(kept):
        if role(column.label) == "machine" or len(kept) == 1:
            continue
        is_symbol = column.label in _SYMBOLS and any(len(label) > 1 for label in labels)
        if is_symbol or _ENDS_AS_ANOTHER_QUANTITY.search(words(column.label)):
            raise _doubt(column, "is not labelled like a machine")
        if _looks_like_ids(column, times[at], np.delete(tops, at).max(), at == 0, has_names):
            raise _doubt(column, "looks like ids or dates, not times")
    return kept


def without_total(
    times: np.ndarray, names: list[str], titles: list[str], kind: str, reading: Reading
) -> list[int]:
    """The places of the rows, less a named one that is the sum of the others. Weaker signs are refused."""
    count, width = times.shape
    places = list(range(count))
    if count < 3 or width < 2:
        return places
    suspects = [at for at in places if role(names[at]) != kind and np.count_nonzero(times[at]) > 1]
    total, above = times.sum(axis=0), times.cumsum(axis=0) - times
    for at in suspects:
        is_total = at in (0, count - 1) and np.allclose(2 * times[at], total)
        if is_total and any(names) and count * width >= 10:
            reading.leave_out(f"{titles[at]} (a total)")
            return [place for place in places if place != at]
        cells_above = at * width
        is_sum = at > 1 and cells_above >= 6 and (width > 2 or at > 2) and np.allclose(times[at], above[at])
        is_fraction = (times[at] % 1).any() and not (times[:at] % 1).any()
        is_mean = at > 1 and is_fraction and np.allclose(times[at], above[at] / at, atol=0.051)
        extreme = {"max": np.max, "min": np.min}.get(words(names[at])[:3])
        if at > 2 and extreme and np.array_equal(times[at], extreme(times[:at], axis=0)):
            raise InputError(f"{titles[at]} seems to sum up those before it. Remove it, or rename it.")
        if is_sum or is_mean or (is_total and (any(names) or width > 2)):
            which = f"{kind} '{names[at]}'" if names[at] else f"{kind} {at + 1}"
            raise InputError(
                f"{which} is the {'mean' if is_mean else 'sum'} of the others, or of those before it. "
                f"Remove it, or label it like '{kind.title()} {at + 1}'"
                + (f", or {NAME_THEM}." if kind == "machine" else ".")
            )
    return places


def check_units(columns: list[Column]) -> None:
    """Times in minutes cannot be added to times in hours."""
    by_unit = {found[1][0].lower(): column for column in columns if (found := _UNIT.search(column.label))}
    if len(by_unit) > 1:
        first, second, *_ = by_unit.values()
        raise InputError(f"{first.title} and {second.title} are in different units. Convert them to one.")


def check_alike(columns: list[Column], kind: str) -> None:
    """Beside M1 and M2, a column with another sort of label may be no machine at all."""
    alike = [column for column in columns if role(column.label) == kind]
    is_series = len(alike) > 1 or (len(columns) == 2 and any(re.search(r"\d", c.label) for c in alike))
    if not is_series:
        alike = [column for column in columns if re.fullmatch(r"[pt]_?\d+", column.label, re.I)]
        is_series = len(alike) > 1
    is_labelled = any(column.label for column in columns)
    for column in columns:
        if (is_series and 2 * len(alike) >= len(columns) and column not in alike) or (
            is_labelled and not column.label
        ):
            if kind == "job" and not column.label and column is columns[-1]:
                continue  # It may be a total, which its values will show.
            raise _doubt(column, f"is not labelled like the other {kind}s")


def _doubt(column: Column, cause: str) -> InputError:
    return InputError(f"{column.title} {cause}. Remove it, or {NAME_THEM}; unlabelled ones are M1, M2, ...")


def _check_series(columns: list[Column], reading: Reading) -> None:
    """Refuse a second run of columns: s1, s2 beside p1, p2, or any beyond an empty column."""
    for column in columns[2:]:
        if column.after_gap and role(column.label) != "machine":
            raise _doubt(column, "stands apart from the other times")
    series: dict[str, list[str]] = defaultdict(list)
    for column in columns:
        found = re.fullmatch(r"(\D+?) ?(\d+)", words(column.label))
        if found:
            series[found[1]].append(found[2])
    for (first, numbers), (second, again) in pairwise(series.items()):
        if numbers == again and len(numbers) > 1:
            if {first, second} & {"s", "st", "su"}:
                reading.leave_out(
                    f"the second series, {second}{again[0]} beside {first}{again[0]},", "setup times"
                )
            raise InputError(
                f"both {first}{numbers[0]}, ... and {second}{again[0]}, ... could be the processing times. "
                f"Setup times and parallel machines are not supported. To choose, {NAME_THEM}."
            )


def _check_operations(columns: list[Column]) -> None:
    """Refuse two columns that list every job on every machine, under labels that do not say so."""
    if len(columns) < 3 or role(columns[0].label) == "machine":
        return
    first, second = (list(dict.fromkeys(column.cells)) for column in columns[:2])
    pairs = set(zip(columns[0].cells, columns[1].cells, strict=True))
    is_grid = len(pairs) == len(columns[0].cells) == len(first) * len(second)
    if is_grid and min(len(first), len(second)) > 1 and counts_up(second):
        raise InputError(
            "the table seems to have a row per operation. Head its columns Job, Machine and Time."
        )


def _looks_like_ids(
    column: Column, values: np.ndarray, longest_other: float, first: bool, has_names: bool
) -> bool:
    low, count, steps = values.min(), len(values), np.diff(values)
    if (values % 1).any() or count < 2:
        return False
    if low >= 1000 and low > 10 * longest_other:  # order numbers, 20240131, or a spreadsheet's day count
        return True
    if len(set(values)) < count or count < 3:
        return False
    is_padded = len(set(map(len, column.cells))) == 1 and all(cell[0] == "0" for cell in column.cells)
    is_counter = count >= (4 if first else 5) and steps[0] > 0 and (steps == steps[0]).all()
    stands_out = low >= 100 and low > longest_other
    is_sorted = (steps > 0).all() and count >= (5 if stands_out else 6 if first else 8)
    is_narrow = (first or low >= 1000) and np.ptp(values) < low / 4
    is_cluster = stands_out and (is_narrow or (first and not has_names))
    return bool(is_padded or is_counter or is_sorted or is_cluster)
