"""The paper folder: every chapter's tables, figures and macros under one short main.tex."""

import re
from collections.abc import Iterable
from pathlib import Path

from permeda.errors import InputError
from permeda.report.escaping import latex, myst_to_latex
from permeda.report.records import Record, read_records

PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[letterpaper,textwidth=7.16in,textheight=9.4in]{geometry}
\usepackage{amsmath,amssymb,booktabs,float,graphicx,url}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}\usepackage[T1]{fontenc}}{}
\floatplacement{table}{H}
\floatplacement{figure}{H}
\input{macros}
\title{Permutation EDAs on flow shops: tables and figures}
\author{}
\date{}
\begin{document}
\maketitle
"""
ENDING = r"""\nocite{*}
\bibliographystyle{plain}
\bibliography{references}
\end{document}
"""


def write_paper(out: Path | str, bibliography: Path | str, chapters: Iterable[str]) -> list[Path]:
    """Write main.tex, macros.tex and references.bib in `out`/paper, with a section for each named chapter."""
    records = read_records(Path(out), chapters)
    _refuse_clashes(records)
    macros = [
        rf"\newcommand{{\{name}}}{{{value}}}" + "\n"
        for record in records.values()
        for name, value in record["macros"].items()
    ]
    contents = {
        "main.tex": (PREAMBLE + "".join(map(_section, records.values())) + ENDING).encode(),
        "macros.tex": "".join(macros).encode(),
        "references.bib": Path(bibliography).read_bytes(),
    }
    folder = Path(out) / "paper"
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return [folder / name for name in contents]


def _refuse_clashes(records: dict[str, Record]) -> None:
    owners: dict[str, str] = {}
    for chapter, record in records.items():
        things = [f"{exhibit['kind']} '{exhibit['id']}'" for exhibit in record["exhibits"]]
        for thing in things + [f"macro '{name}'" for name in record["macros"]]:
            if owners.setdefault(thing, chapter) != chapter:
                raise InputError(f"Chapters {owners[thing]} and {chapter} both make the {thing}. Rename one.")


def _section(record: Record) -> str:
    lines = [myst_to_latex(finding) + "\n" for finding in record["findings"].values()]
    if record["macros"]:
        pairs = [rf"\texttt{{\textbackslash {name}}}: \{name}{{}}" for name in record["macros"]]
        lines.append(r"{\raggedright Macros. " + "; ".join(pairs) + r".\par}")
    lines += map(_include, record["exhibits"])
    title = latex(record["name"].replace("-", " ").capitalize())
    title = re.sub(r"(?i)\b(ex|coin|rose|care)\b", lambda acronym: acronym[0].upper(), title)
    return "\n".join([rf"\section{{{title}}}", *lines, r"\clearpage", "", ""]) if lines else ""


def _include(exhibit: Record) -> str:
    id = exhibit["id"]
    if exhibit["kind"] == "table":
        return rf"\input{{tables/{id}}}"
    size = rf"width={exhibit['inches']}in,height=0.85\textheight,keepaspectratio"
    return (
        rf"\begin{{figure}}\centering\includegraphics[{size}]{{figures/{id}.pdf}}"
        rf"\caption{{{exhibit['caption']}}}\label{{fig:{id}}}\end{{figure}}"
    )
