"""The parts of a table: panels of columns of cells, which HTML and LaTeX print alike."""

from dataclasses import dataclass, replace

import numpy as np

from permeda.report.escaping import MARKDOWN

PAGE_WIDTH = 92  # characters
FEW_ROWS = 8
MOST_METRICS = 6


@dataclass(frozen=True)
class Markup:
    """A cell of a plain table that is MyST (a link, say) with an optional CSS class, instead of text."""

    myst: str
    style: str = ""

    def __str__(self) -> str:
        return "".join(token.content for token in MARKDOWN.parseInline(self.myst)[0].children or [])


@dataclass(frozen=True)
class Cell:
    text: str | Markup
    sort: float | None = None
    interval: str = ""
    best: bool = False


@dataclass(frozen=True)
class Column:
    heading: str
    cells: list[Cell]
    numeric: bool = True
    reported: bool = False


@dataclass(frozen=True)
class Panel:
    title: str
    columns: list[Column]
    stacked: bool = False  # intervals go under their values

    @property
    def fits(self) -> bool:
        join = max if self.stacked else sum
        widths = [
            [len(word) for word in column.heading.split()]
            + [join([len(str(cell.text)), 0.85 * len(cell.interval)]) for cell in column.cells]
            for column in self.columns
        ]
        return sum(2.4 + max(column, default=0) for column in widths) <= PAGE_WIDTH


def fit(title: str, labels: list[Column], groups: list[list[Column]]) -> list[Panel]:
    """As few panels as fit the page. Each repeats the `labels`, and no group of columns is parted."""
    fewest = 1 if len(groups) <= MOST_METRICS else -(-len(groups) // 4)
    for pieces in range(fewest, len(groups) + 1):
        shares = np.array_split(range(len(groups)), pieces)
        panels = [
            _narrowed(Panel(title, labels + [c for index in share for c in groups[index]]))
            for share in shares
        ]
        if all(panel.fits for panel in panels):
            break
    return panels


def _narrowed(panel: Panel) -> Panel:
    """If too wide: shorter headings; in a long panel, only the first metric's intervals; then stacking."""
    if panel.fits:
        return panel
    columns = [replace(column, heading="Rep.") if column.reported else column for column in panel.columns]
    if not Panel("", columns).fits and len(columns[0].cells) > FEW_ROWS:
        ranged = [
            index for index, column in enumerate(columns) if any(cell.interval for cell in column.cells)
        ]
        for index in ranged[1:]:
            columns[index] = replace(
                columns[index], cells=[replace(c, interval="") for c in columns[index].cells]
            )
    return Panel(panel.title, columns, stacked=not Panel("", columns).fits)
