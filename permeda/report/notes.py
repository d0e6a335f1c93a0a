"""The sentences that a chapter writes by itself: its parameters, each grid, and agreement with the study."""

import json
from collections.abc import Mapping

import pandas as pd

from permeda.analysis.metrics import describe
from permeda.analysis.selection import span
from permeda.analysis.study import Replication
from permeda.analysis.summary import within_range
from permeda.report import prose
from permeda.report.prose import count, text


def parameters(values: Mapping[str, object]) -> str:
    def show(value: object) -> str:
        value = [f"{key} = {each}" for key, each in value.items()] if isinstance(value, dict) else value
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    return "\n".join(f"- `{name}`: {text(show(value))}" for name, value in values.items())


def grid(runs: pd.DataFrame) -> str:
    def listing(column: str) -> str:
        return prose.names(f"{value:,}" for value in runs[column].unique())

    seeds = runs["seed"].unique().tolist()
    return (
        f"{count(len(runs), 'run')}: {count(runs['method'].nunique(), 'method')} on "
        f"{text(span(runs['instance'].unique()))}, for "
        f"{prose.names(map(prose.objective, runs['objective'].unique()))}; "
        f"{'seed' if len(seeds) == 1 else 'seeds'} {prose.seeds(seeds)}; "
        f"population {listing('population')}, {listing('generations')} generations."
    )


def settings(runs: pd.DataFrame) -> str:
    """A sentence on the settings that are not the library's defaults, if there are any."""
    users: dict[str, list[str]] = {}
    for name, used in runs[["method", "method_settings"]].drop_duplicates().to_numpy():
        for setting, value in json.loads(used).items():
            users.setdefault(f"{setting} = {value}", []).append(name)
    shared: dict[str, list[str]] = {}
    for setting, names in users.items():
        shared.setdefault(prose.names(dict.fromkeys(names)), []).append(text(setting))
    parts = [f"{', '.join(values)} for {who}" for who, values in shared.items()]
    return f" Settings: {'; '.join(parts)}." if parts else ""


def key(summary: pd.DataFrame) -> str:
    """The end of a caption."""
    intervals = " Brackets hold 95% intervals over seeds." if summary["low"].notna().any() else ""
    imported = " Imported columns are from the imported runs alone, with their own seeds." * (
        "imported" in summary
    )
    return (
        intervals
        + imported
        + (" Columns in italics are as the study reported them." if "reported" in summary else "")
    )


def agreement(replication: Replication, seeds: int) -> str:
    """How our table stands to the printed one, or why the two are not compared."""
    if not replication.matches:
        differences = prose.names(replication.differences)
        return f"No reported values are shown, as these runs differ from the study's in their {differences}."
    metric = describe(replication.protocol.metric)
    lines = [f"Agreement with the reported values, on *{text(metric.title)}*:"]
    for row in replication.agreement.to_dict("records"):
        size = format(row["difference"], ".1f" if row["metric"] in ("place", "share") else metric.format)
        parts = [] if pd.isna(row["correlation"]) else [f"rank correlation {row['correlation']:.2f}"]
        parts.append(f"mean absolute difference {size}")
        if row["leader"] and row["leader"] == row["reported_leader"]:
            parts.append(f"best in both: {text(row['leader'])}")
        elif row["leader"]:
            parts.append(
                f"best here: {text(row['leader'])}; best as reported: {text(row['reported_leader'])}"
            )
        lines.append(f"- **{prose.heading(row['objective'] or 'overall')}**: {'; '.join(parts)}.")
    ranged = within_range(replication.summary)
    if replication.protocol.is_pilot and len(ranged):
        lines.append(
            f"- The study ran one seed. Of its {count(len(ranged), 'value')} checked, "
            f"the range over our {seeds} seeds holds {ranged['within'].sum()}."
        )
    return "\n".join([lines[0], "", *lines[1:]])
