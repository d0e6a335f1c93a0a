"""One colour, marker and dash for each method, throughout the book.

The colours are Okabe and Ito's and Paul Tol's. No set of forty is safe by hue alone, so no two named methods
share both colour and marker.
"""

import re
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from permeda.report.escaping import plot_text

BLUE, ORANGE, GREEN, RED, SKY, PINK = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7"
INDIGO, WINE, OLIVE, TEAL, PURPLE, GREY, BLACK = (
    "#332288", "#882255", "#999933", "#44AA99", "#8B2FB3", "#888888", "#111111",
)  # fmt: skip
PALETTE = (BLUE, ORANGE, GREEN, RED, SKY, PINK, INDIGO, WINE, OLIVE, TEAL)
EDGE, POSITION, TEMPLATE = GREEN, ORANGE, BLUE
MARKERS = "osD^vP<>Xph"
DASHES = ("-", "--", "-.", ":")


@dataclass(frozen=True)
class Style:
    color: str
    marker: str
    linestyle: str = "-"
    linewidth: float = 1.1


NAMED = {
    "COIN": Style(GREEN, "o", "--"),
    "COIN/WT": Style(GREEN, "s"),
    "NB-COIN": Style(ORANGE, "o", "--"),
    "NB-COIN/WT": Style(ORANGE, "s"),
    "CNB-COIN": Style(OLIVE, "D", "--"),
    "SNE-COIN": Style(TEAL, "^", "-."),
    "HNE-COIN": Style(RED, "P", "--"),
    "CNE-COIN": Style(WINE, "X", "-."),
    "EHBSA/WO": Style(SKY, "v", "--"),
    "EHBSA/WT": Style(SKY, "^"),
    "NHBSA/WO": Style(BLUE, "v", "--"),
    "NHBSA/WT": Style(BLUE, "D"),
    "ROSE/WT": Style(PURPLE, "*", linewidth=2),
    "ROSE/WO": Style(PURPLE, "p", "--"),
    "SR-ROSE/WT": Style(PINK, "<"),
    "SR-ROSE/WO": Style(PINK, "p", "--"),
    "SH-ROSE/WT": Style(INDIGO, ">"),
    "SH-ROSE/WO": Style(INDIGO, "p", "--"),
    "GM-EDA": Style(PINK, "h", "-."),
    "RK-EDA": Style(BLACK, "d"),
    "PL-EDA": Style(GREY, "<", "-."),
    "CARE/WT": Style(RED, "h"),
    "CARE/WO": Style(RED, "v", "--"),
    "CARE+": Style(WINE, "P"),
    "DUAL-SNE": Style(INDIGO, "X", "-."),
    "RANDOM": Style(GREY, "o", ":"),
    "SA": Style(INDIGO, "s", ":"),
    "NEH": Style(OLIVE, "^", ":"),
    "IG": Style(WINE, "D", ":"),
    "GA": Style(TEAL, "v", ":"),
    "NSGA-II": Style(TEAL, "P", ":"),
}
EXPERTS = {"EHBSA": "EHBSA/WT", "NHBSA": "NHBSA/WT", "ROSE": "ROSE/WT"}
QUOTAS = {"10:10:80": GREEN, "20:20:60": PINK, "34:33:33": RED, "33:33:34": RED}
EX_MARKERS = {"NB-COIN": "D", "NB-COIN/WT": "X", "NHBSA/WO": "^", "NHBSA/WT": ">"}


def style(method: str) -> Style:
    """A method's style. Any other label gets one from its own letters, so it too never changes."""
    name = method.upper().removeprefix("MO ")
    name = EXPERTS.get(name, name)
    if name in NAMED:
        return NAMED[name]
    if (base := name.removesuffix(" PUBLISHED")) in NAMED:
        return replace(NAMED[base], marker="8", linestyle=":")
    if (ex := re.fullmatch(r"EX-(\S+) (\S+)", name)) and ex[1] in EX_MARKERS and ex[2] in QUOTAS:
        return Style(QUOTAS[ex[2]], EX_MARKERS[ex[1]], "-.")
    a, b, c = sha256(name.encode()).digest()[:3]
    return Style(PALETTE[a % len(PALETTE)], MARKERS[b % len(MARKERS)], DASHES[c % len(DASHES)])


def line(method: str, label: str | None = None, **changes: Any) -> dict[str, Any]:
    """Keywords for `ax.plot`: the method's style and label, with any changes."""
    return vars(style(method)) | {"label": plot_text(label or method)} | changes
