"""Statistical comparisons, and ours against the reported."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from permeda import analysis
from permeda.analysis.metrics import describe
from permeda.analysis.selection import require, require_one
from permeda.report.escaping import plot_text
from permeda.report.plots.canvas import axes, legend
from permeda.report.plots.style import BLACK, BLUE, GREY, line, style


def critical_difference(scores: pd.DataFrame, metric: str, ax: Axes | None = None) -> Axes:
    """Mean ranks over instances, a row per method. A bar joins neighbours that `compare` does not part."""
    test = analysis.friedman(scores, metric)
    tests = analysis.compare(scores, metric)
    apart = {frozenset(pair) for pair in tests[tests["winner"] != ""][["a", "b"]].values}
    ranks, count = test.ranks, len(test.ranks)
    bars = cliques(list(ranks.index), apart)
    top = 0.5 + 0.45 * len(bars)
    half = -(-count // 2)
    ax = axes(ax, height=0.8 + 0.19 * (top + half))
    reach = 0.04 * count
    for index, (method, rank) in enumerate(ranks.items()):
        left = index < half
        row, edge = top + (index if left else count - 1 - index), 1 - reach if left else count + reach
        look = style(str(method))
        ax.plot([rank, rank, edge], [0, row, row], color=look.color, linewidth=0.8)
        ax.plot(rank, 0, look.marker, color=look.color, markersize=5, clip_on=False, zorder=4)
        name = plot_text(method)
        ax.text(
            edge,
            row,
            f"{name} ({rank:.2f}) " if left else f" ({rank:.2f}) {name}",
            ha="right" if left else "left",
            va="center",
        )
    for level, (first, last) in enumerate(bars):
        ends = [ranks.iloc[first] - reach / 8, ranks.iloc[last] + reach / 8]
        ax.plot(ends, [0.5 + 0.45 * level] * 2, color=BLACK, linewidth=2.2)
    ax.set(xlim=(1 - reach, count + reach), ylim=(top + half - 0.5, 0), yticks=[])
    ax.set_xticks(range(1, count + 1, -(-count // 21)))
    ax.set_xlabel(f"Mean rank over {test.instances} instances (1 is best)")
    ax.xaxis.set_ticks_position("top")
    ax.xaxis.set_label_position("top")
    ax.spines[:].set_visible(False)
    ax.spines["top"].set_visible(True)
    return ax


def cliques(ranked: list[str], apart: set[frozenset[str]]) -> list[tuple[int, int]]:
    """The first and last index of each longest stretch of `ranked` that holds no pair in `apart`."""
    found: list[tuple[int, int]] = []
    for first in range(len(ranked)):
        last = first
        while last + 1 < len(ranked) and not any(
            frozenset((name, ranked[last + 1])) in apart for name in ranked[first : last + 1]
        ):
            last += 1
        if last > max(first, found[-1][1] if found else 0):
            found.append((first, last))
    return found


def performance_profile(scores: pd.DataFrame, metric: str = "value", ax: Axes | None = None) -> Axes:
    """The share of instances on which each method is within a given ratio of the best."""
    profile = analysis.performance_profile(scores, metric)
    own, ax = ax is None, axes(ax)
    finite = profile[np.isfinite(profile["ratio"])]
    end = 1 + 1.05 * (finite["ratio"].max() - 1 or 0.01)
    for method in profile["method"].unique():
        rows = finite[finite["method"] == method]
        shares = [0, *rows["share"]]
        marks = slice(1, len(shares), max(len(rows) // 4, 1))
        ax.plot(
            [1, *rows["ratio"], end],
            [*shares, shares[-1]],
            drawstyle="steps-post",
            markevery=marks,
            **line(method),
        )
    ax.set(xlabel="Ratio to the best method", ylabel="Share of instances", ylim=(-0.02, 1.02))
    ax.set_xscale("log" if end > 10 else "linear")
    ax.grid(True)
    if own:
        legend(ax)
    return ax


def forest(effects: pd.DataFrame, ax: Axes | None = None, label: str | None = None, xlabel: str = "") -> Axes:
    """Estimates with their `low` and `high`, a row each: from `compare`, or one metric of a summary.

    `label` names the column of row names. Hollow markers are pairs without a winner.
    """
    paired = "difference" in effects
    require(effects, ["difference" if paired else "value", "low", "high", *filter(None, [label])])
    require_one(effects, "metric")
    if label is None and not paired:
        require_one(effects, "objective")
    names = effects[label] if label else effects["a"] + " vs " + effects["b"] if paired else effects["method"]
    ax = axes(ax, height=0.8 + 0.2 * len(effects))
    for row, effect in enumerate(effects.to_dict("records")):
        method = effect.get("method", effect.get("a"))
        color, marker = (style(method).color, style(method).marker) if method else (BLUE, "o")
        ax.plot([effect["low"], effect["high"]], [row, row], color=color, linewidth=1.2)
        face = "white" if effect.get("winner") == "" else color
        ax.plot(effect["difference" if paired else "value"], row, marker, color=color, mfc=face, markersize=5)
    if paired:
        ax.axvline(0, color=GREY, linewidth=0.8, zorder=0)
        if margin := effects.get("margin", pd.Series([0])).max():
            ax.axvspan(-margin, margin, color=GREY, alpha=0.2, linewidth=0, zorder=0)
    default = describe(effects["metric"].iloc[0]).title if "metric" in effects else "Mean difference"
    ax.set_yticks(range(len(effects)), [plot_text(name) for name in names])
    ax.set(ylim=(len(effects) - 0.4, -0.6), xlabel=plot_text(xlabel or default))
    ax.grid(True, axis="x")
    return ax


def against_reported(pairs: pd.DataFrame, ax: Axes | None = None, log: bool = False) -> Axes:
    """Our value, with its interval, against the reported one, for one metric. The diagonal is agreement."""
    require(pairs, ["method", "value", "reported"])
    require_one(pairs, "metric")
    pairs = pairs.dropna(subset=["value", "reported"])
    own, ax = ax is None, axes(ax, height=3.8)
    for method, rows in pairs.groupby("method", sort=False):
        look = line(str(method), linestyle="")
        ranged = rows.dropna(subset="low")
        ax.vlines(ranged["reported"], ranged["low"], ranged["high"], color=look["color"], linewidth=0.6)
        ax.plot(rows["reported"], rows["value"], **look)
    if log:
        ax.set(xscale="log", yscale="log")
    limits = [*ax.get_xlim(), *ax.get_ylim()]
    ends = min(limits), max(limits)
    ax.plot(ends, ends, color=GREY, linewidth=0.8, zorder=0)
    title = plot_text(describe(pairs["metric"].iloc[0]).title) if len(pairs) else ""
    ax.set(xlim=ends, ylim=ends, xlabel=f"{title}, reported", ylabel=f"{title}, ours")
    ax.grid(True)
    if own:
        legend(ax)
    return ax
