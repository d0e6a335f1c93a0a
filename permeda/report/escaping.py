"""A user's text, made to stay text in each of the languages that a report is written in."""

import re
from functools import cache

import pandas as pd
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role import myst_role_plugin
from pylatexenc.latexencode import UnicodeToLatexEncoder

MARKDOWN = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin).use(myst_role_plugin)
_ENCODER = UnicodeToLatexEncoder(
    non_ascii_only=False,
    replacement_latex_protection="braces-all",
    unknown_char_policy="unihex",
    unknown_char_warning=False,
)
_COMMANDS = {"strong_open": r"\textbf{", "em_open": r"\emph{", "strong_close": "}", "em_close": "}"}


def one_line(value: object) -> str:
    return " ".join(str(value).split())


def myst(value: object) -> str:
    return re.sub(r"""[\\`*_{}\[\]<>&$#|~!%@"']|^[-+=:]|[.:](?=[A-Za-z/:])""", r"\\\g<0>", one_line(value))


@cache
def latex(value: str) -> str:
    """Letters that a plain LaTeX installation has no font for appear as their code points."""
    value = re.sub("[\u0400-\u052f]", lambda letter: f"U+{ord(letter[0]):04X}", value)  # Cyrillic
    return _ENCODER.unicode_to_latex(re.sub(r"\s+", " ", value)).replace("|", r"\textbar{}")


def myst_to_latex(markdown: str) -> str:
    """One paragraph, with its emphasis, code, maths and citations. A link keeps only its text."""
    parts = []
    for token in MARKDOWN.parseInline(one_line(markdown))[0].children or []:
        if token.type == "math_inline":
            parts.append(f"${token.content}$")
        elif token.type == "code_inline":
            parts.append(rf"\texttt{{{latex(token.content)}}}")
        elif token.type == "myst_role" and token.meta["name"].startswith("cite"):
            parts.append(rf"\cite{{{token.content}}}")
        elif token.type == "myst_role":
            parts.append(latex(re.sub(r"\s*<[^<>]*>$", "", token.content)))
        else:
            parts.append(_COMMANDS.get(token.type) or latex(token.content))
    return "".join(parts)


def plot_text(value: object) -> str:
    """Matplotlib reads `$` as maths, and leaves a label that starts with `_` out of the legend."""
    return re.sub("^_", " _", one_line(value).replace("$", r"\$"))


def csv_text(frame: pd.DataFrame, header: bool = True) -> str:
    """CSV in which no cell starts a spreadsheet formula: such text gains a leading apostrophe."""
    safe = frame.copy()
    for column in frame.select_dtypes(exclude=["number", "bool"]):
        codes, cells = pd.factorize(frame[column].astype(object).fillna("").map(str))
        safe[column] = cells.map(_inert)[codes]
    return safe.rename(columns=_inert).to_csv(
        index=False, header=header, lineterminator="\n", float_format="%.12g"
    )


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
