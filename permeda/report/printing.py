"""Panels of cells as HTML and as booktabs LaTeX."""

from html import escape
from textwrap import wrap

from permeda.report.cells import Cell, Column, Markup, Panel
from permeda.report.escaping import latex, myst_to_latex, one_line

ROWS_PER_FLOAT = 40
WRAP_BEYOND = 36  # characters; a longer cell makes its LaTeX column a paragraph
FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def html_table(panel: Panel) -> str:
    """An HTML block within MyST. Blank lines stand only around `Markup`, which hands it back to MyST."""
    head = "".join(
        f'<th scope="col"{_classes(column)}>{_html(column.heading)}</th>' for column in panel.columns
    )
    rows = [
        "<tr>"
        + "".join(
            _html_cell(cell, column, panel.stacked) for cell, column in zip(row, panel.columns, strict=True)
        )
        + "</tr>"
        for row in _rows(panel)
    ]
    title = f"<caption>{_html(panel.title)}</caption>" if panel.title else ""
    start = f'<div class="table-scroll"><table class="results">{title}<thead><tr>{head}</tr></thead><tbody>'
    return "\n".join([start, *rows, "</tbody></table></div>"])


def _html_cell(cell: Cell, column: Column, stacked: bool) -> str:
    if isinstance(cell.text, Markup):
        return f"<td{_classes(column, cell.text.style)}>\n\n{one_line(cell.text.myst)}\n\n</td>"
    sort = "" if cell.sort is None else f' data-sort="{cell.sort:.9g}"'
    gap = "<br>" if stacked else " "
    interval = f'{gap}<span class="interval">{cell.interval}</span>' if cell.interval else ""
    return f"<td{_classes(column, 'best' if cell.best else '')}{sort}>{_html(cell.text)}{interval}</td>"


def _classes(column: Column, extra: str = "") -> str:
    names = ["number" if column.numeric else "text", "reported" if column.reported else "", extra]
    return f' class="{escape(" ".join(filter(None, names)))}"'


def _html(text: str) -> str:
    return escape(one_line(text))


def latex_table(panels: list[Panel], caption: str, label: str) -> str:
    """One float for each panel or pageful, all under one number, shrunk if wider than the text."""
    floats: list[str] = []
    for panel in panels:
        rows = [
            " & ".join(
                _latex_cell(cell, column, panel.stacked)
                for cell, column in zip(row, panel.columns, strict=True)
            )
            + r" \\"
            for row in _rows(panel)
        ]
        widths = [max((len(str(cell.text)) for cell in column.cells), default=0) for column in panel.columns]
        spec = "".join(map(_alignment, panel.columns, widths))
        head = " & ".join(_latex_heading(column) for column in panel.columns) + r" \\"
        title = (
            [rf"\multicolumn{{{len(widths)}}}{{l}}{{\emph{{{latex(panel.title)}}}}} \\"]
            if panel.title
            else []
        )
        wrapped = -(-max(widths) // WRAP_BEYOND) if max(widths) > WRAP_BEYOND else 1
        step = max(ROWS_PER_FLOAT // wrapped, 1)
        for start in range(0, max(len(rows), 1), step):
            continued = r"\addtocounter{table}{-1}\caption[]{(continued)}"
            lines = [
                r"\begin{table}\centering\footnotesize\setlength{\tabcolsep}{4pt}",
                continued if floats else rf"\caption{{{caption}}}\label{{{label}}}",
                rf"\smallskip{FIT}{{\begin{{tabular}}{{{spec}}}",
                *title, r"\toprule", head, r"\midrule", *rows[start : start + step], r"\bottomrule",
                r"\end{tabular}}",
                r"\end{table}",
            ]  # fmt: skip
            floats.append("\n".join(lines) + "\n")
    return "\n".join(floats)


def _alignment(column: Column, width: int) -> str:
    return "r" if column.numeric else "l" if width <= WRAP_BEYOND else r"p{0.4\linewidth}"


def _latex_heading(column: Column) -> str:
    """A long heading wraps, so that it does not widen a column of short numbers."""
    lines = [f"{{{latex(line)}}}" for line in wrap(column.heading, 16)]
    heading = _stack(lines, "r" if column.numeric else "l")
    return rf"\emph{{{heading}}}" if column.reported else heading


def _latex_cell(cell: Cell, column: Column, stacked: bool) -> str:
    text = myst_to_latex(cell.text.myst) if isinstance(cell.text, Markup) else latex(cell.text)
    if cell.sort is not None:
        text = text.replace("-", "$-$")
    text = rf"\emph{{{text}}}" if column.reported else text
    text = rf"\textbf{{{text}}}" if cell.best else f"{{{text}}}"  # braces: `\\` would take a leading [ or *
    if not cell.interval:
        return text
    interval = rf"{{\scriptsize {latex(cell.interval).replace('-', '$-$')}}}"
    return _stack([text, interval], "r", "t") if stacked else f"{text} {interval}"


def _stack(lines: list[str], align: str, anchor: str = "b") -> str:
    body = r"\\".join(lines)
    return (
        rf"\begin{{tabular}}[{anchor}]{{@{{}}{align}@{{}}}}{body}\end{{tabular}}" if len(lines) > 1 else body
    )


def _rows(panel: Panel) -> list[tuple[Cell, ...]]:
    return list(zip(*(column.cells for column in panel.columns), strict=True))
