"""What each metric is called, which way is better, and how it is printed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf
from typing import Any, Literal

from permeda.errors import InputError

DIGITS = 9  # values that agree to this many decimals are tied: the rest is summation noise


@dataclass(frozen=True)
class Metric:
    title: str
    better: Literal["lower", "higher", None] = None
    format: str = ".3f"
    bounds: tuple[float, float] = (0, inf)
    margin: float = 0
    """The smallest difference worth claiming. A study declares these."""


METRICS = {
    "place": Metric("Place", "lower", ".0f"),
    "value": Metric("Value", "lower", ",.1f", (-inf, inf)),
    "rpd": Metric("RPD (%)", "lower"),
    "excess": Metric("Excess", "lower", ",.1f"),
    "best_known_gap": Metric("Gap to best known (%)", "lower", ".2f", (-inf, inf)),
    "pilot_gap": Metric("Gap", "lower"),
    "rank": Metric("Mean rank", "lower", ".2f", (1, inf)),
    "win": Metric("Wins", "higher", ".0%", (0, 1)),
    "hv": Metric("Hypervolume", "higher"),
    "hv_approx": Metric("Hypervolume (approximate)", "higher"),
    "igd_plus": Metric("IGD+", "lower"),
    "convergence": Metric("Distance to front", "lower"),
    "nd_ratio": Metric("Share on front", "higher", bounds=(0, 1)),
    "spread": Metric("Spread", "lower"),
    "archive": Metric("Archive size", format=".1f"),
    "improvement": Metric("Fall in distance (%)", "higher", ".1f", (-inf, 100)),
    "seconds": Metric("CPU seconds", "lower"),
    "effect": Metric("Effect size", format="+.2f", bounds=(-1, 1)),
    "p": Metric("p", format=".2g", bounds=(0, 1)),
    "p_holm": Metric("p (Holm)", format=".2g", bounds=(0, 1)),
    "share": Metric("Share of offspring", format=".2f"),
    "evaluations": Metric("Evaluations", format=",.0f"),
}
_MARGINS: dict[str, float] = {}


def define_metric(
    name: str, title: str, better: Literal["lower", "higher", None] = None, format: str = ".3f"
) -> None:
    """Give a column of your own a heading, a direction and a format, for tables, tests and plots."""
    if better not in ("lower", "higher", None):
        raise InputError(f"better is 'lower', 'higher' or None, not {better!r}.")
    METRICS[name] = Metric(title, better, format, (-inf, inf))


def define_margins(margins: Mapping[str, Any]) -> None:
    """Give metrics their margins, each a number or a number and its reason, in place of any earlier ones."""
    _MARGINS.clear()
    for name, margin in margins.items():
        value = margin[0] if isinstance(margin, list) and margin else margin
        if isinstance(value, bool) or not isinstance(value, int | float) or value < 0:
            raise InputError(f"The margin of {name} must be a number from 0, or [number, reason].")
        _MARGINS[name] = value


def describe(name: str) -> Metric:
    """The metric called `name`. `convergence_800` is `convergence` at 800 generations."""
    base, _, generations = name.rpartition("_")
    if name not in METRICS and base in METRICS and generations.isdigit():
        return replace(describe(base), title=f"{METRICS[base].title}, {generations}")
    return replace(METRICS.get(name) or Metric(name, bounds=(-inf, inf)), margin=_MARGINS.get(name, 0))


def sign(name: str) -> int:
    """The factor that turns the metric into one to minimise."""
    better = describe(name).better
    if better is None:
        raise InputError(
            f"Neither direction of '{name}' is known to be better. Say which with define_metric."
        )
    return 1 if better == "lower" else -1
