"""Tables of how a build agrees with the printed values, from `Chapter.agreements` and `Chapter.pairs`."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

import permeda
from permeda.report import prose
from permeda.report.cells import Markup
from permeda.report.chapter import Chapter


def extent(values: pd.Series) -> str:
    """`0.93 to 0.97`, one value, or nothing."""
    values = values.dropna()
    ends = [values.min(), values.max()] if len(values) else []
    return " to ".join(dict.fromkeys(f"{end:.2f}" for end in ends))


def tally(flags: pd.Series) -> str:
    """`2 of 3`, among the flags that are known."""
    flags = flags.dropna()
    return f"{int(flags.sum())} of {len(flags)}" if len(flags) else ""


def glance(
    chapter: Chapter, evidence: Mapping[str, Sequence[str]], agreements: pd.DataFrame, ranged: pd.DataFrame
) -> pd.DataFrame:
    """A row for each table that `evidence` lists by kind. `ranged` are the pilots' pairs."""
    made = chapter.replications().groupby("table").first()
    rows = []
    for kind, tables in evidence.items():
        for table in tables:
            own, built = agreements[agreements["table"] == table], table in made.index
            absence = "not built"
            if built:
                absence = "another build" if made["other_build"][table] else "not comparable"
            rows.append(
                {
                    "Table": Markup(chapter.link(table, made["label"][table])) if built else table,
                    "Evidence": kind if len(own) else absence,
                    "Rank correlation": extent(own["correlation"]),
                    "Mean difference": extent(own["difference"]),
                    "Same leader": tally(own["same_leader"]),
                    "In our range": tally(ranged.loc[ranged["table"] == table, "within"]),
                }
            )
    return pd.DataFrame(rows)


def upsets(chapter: Chapter, agreements: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    """A row wherever the reported leader is not ours, with our values for the two."""
    rows = []
    for upset in agreements[agreements["same_leader"].eq(False)].to_dict("records"):
        keys = ["table", "objective", "metric"]
        own = pairs[(pairs[keys] == [upset[key] for key in keys]).all(axis=1)].set_index("method")
        ours = own.reindex(upset["leader"].split(", ")).iloc[0]
        theirs = own.reindex(upset["reported_leader"].split(", ")).iloc[0]
        if upset["metric"] == "place":  # ours is first, but may be a method whose place was not printed
            shown = f"{ours.name}, place 1", f"{theirs.name}, place {theirs['value']:.0f}"
        else:
            shown = f"{ours.name} {ours['value']:.3f}", f"{theirs.name} {theirs['value']:.3f}"
        overlap = ours["low"] <= theirs["high"] and theirs["low"] <= ours["high"]
        rows.append(
            {
                "Table": Markup(chapter.link(upset["table"], upset["label"])),
                "objective": prose.briefly(upset["objective"]),
                "Our leader": shown[0],
                "Its leader, in our runs": shown[1],
                "Intervals overlap": None if pd.isna(ours["low"]) else bool(overlap),
            }
        )
    return pd.DataFrame(rows)


def in_use(methods: Iterable[permeda.Method], settings: Iterable[str]) -> str:
    """`floor = 0.03; learning_rate = 0.03, but 0.1 for NB-COIN`: the commonest value, then the others."""
    table = pd.DataFrame({method.name: dict(method.settings) for method in methods}, dtype=object)
    phrases = []
    for setting in settings:
        values = table.loc[setting].dropna().astype(str)
        usual, *others = values.value_counts(sort=False).sort_values(ascending=False, kind="stable").index
        exceptions = [f"{value} for {', '.join(values.index[values == value])}" for value in others]
        phrases.append(f"{setting} = {usual}" + (f", but {' and '.join(exceptions)}" if others else ""))
    return "; ".join(phrases)


def choices(
    methods: Sequence[permeda.Method], original: Sequence[permeda.Method], listed: Iterable[Sequence[str]]
) -> pd.DataFrame:
    """The `listed` choices, each `(who, what, settings, tag)`, with the values that `methods` use.

    `who` is a method, `NAME family`, `Templates` or `All`. A tag says where the `original` value came
    from, so it gives way to `changed` once another value is in use.
    """
    rows = []
    for who, what, names, tag in listed:
        settings = names.split()
        used, first = (in_use(_among(each, who), settings) for each in (methods, original))
        words = Markup(prose.text(what), "wraps"), Markup(prose.text(used), "wraps")
        rows.append((who, *words, tag if used == first else "changed"))
    return pd.DataFrame(rows, columns=["Applies to", "Choice", "In use", "Tag"])


def _among(methods: Iterable[permeda.Method], who: str) -> list[permeda.Method]:
    def names(method: permeda.Method) -> list[str]:
        return [method.name, f"{method.family} family", "Templates" if method.template else "", "All"]

    return [method for method in methods if who.lower() in map(str.lower, names(method))]
