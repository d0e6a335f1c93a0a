"""The settings in use, each with the source of its default."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

import permeda
from permeda.study import Study

STATED_POPULATION, STATED_GENERATIONS = 100, 400
TAGS = (
    "Tags say where a default comes from: **S**, stated by the study; **P**, from the published algorithm; "
    "**L**, as in the library of COIN's author; **F**, fitted for agreement with the study's values on "
    "ta001-010; **I**, inferred. A value that is not the default is marked as changed."
)
Group = tuple[str, Sequence[str], Mapping[str, tuple[str, str]]]


def table(study: Study, *groups: Group) -> pd.DataFrame:
    """A row for each value in use. A group is a title, its methods, and {setting: (meaning, tag)}.

    The budget comes first. Any other setting that was changed for one of the methods comes last.
    """
    rows = [
        _row("All", "population", "Orders in a generation", study.population, STATED_POPULATION, "S"),
        _row("All", "generations", "Length of a run", study.generations, STATED_GENERATIONS, "S"),
    ]
    in_use = {name: study.method(name).settings for _, names, _ in groups for name in names}
    defaults = {name: permeda.method(name).settings for name in in_use}
    for title, names, sources in groups:
        for setting, (meaning, tag) in sources.items():
            users = defaultdict(list)
            for name in names:
                users[in_use[name].pop(setting), defaults[name][setting]].append(name)
            for (value, default), sharing in users.items():
                who = title if len(users) == 1 else ", ".join(sharing)
                rows.append(_row(who, setting, meaning, value, default, tag))
    for name, unlisted in in_use.items():
        for setting, value in unlisted.items():
            if value != defaults[name][setting]:
                rows.append(_row(name, setting, "", value, defaults[name][setting], ""))
    return pd.DataFrame(rows)


def _row(who: str, name: str, meaning: str, value: object, default: object, tag: str) -> dict[str, str]:
    source = tag if value == default else f"Changed from {default} ({tag})".removesuffix(" ()")
    return {"Methods": who, "Setting": name, "Meaning": meaning, "In use": str(value), "Tag": source}
