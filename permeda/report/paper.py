"""The paper folder: every chapter's tables, figures and macros under one short main.tex."""

from collections.abc import Iterable
from pathlib import Path

from permeda.report import origins
from permeda.report.escaping import latex, myst_to_latex
from permeda.report.records import Record, read_records, refuse_clashes

PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[letterpaper,textwidth=7.16in,textheight=9.4in]{geometry}
\usepackage{amsmath,amssymb,booktabs,float,graphicx,url}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}\usepackage[T1]{fontenc}}{}
\floatplacement{table}{H}
\floatplacement{figure}{H}
\input{macros}
"""
ENDING = r"""\nocite{*}
\bibliographystyle{plain}
\bibliography{references}
\end{document}
"""


def write_paper(
    out: Path | str,
    bibliography: Path | str,
    chapters: Iterable[str],
    title: str = "Tables and figures",
    author: str = "",
    manifest: Record | None = None,
) -> list[Path]:
    """Write main.tex, macros.tex and references.bib in `out`/paper, with a section for each named chapter.

    A build's `manifest` gives the chapters' titles, and tells which of them another build made.
    """
    records = read_records(Path(out), chapters)
    refuse_clashes(records)
    body = [rf"\title{{{latex(title)}}}", rf"\author{{{latex(author)}}}", r"\date{}"]
    body += [r"\begin{document}", r"\maketitle"]
    if manifest:
        mixture = origins.mixture(manifest["chapters"], manifest)
        body.append(_notice(f"Built with {origins.options(manifest)}. {mixture}"))
    macros = []
    for name, record in records.items():
        heading, mark = _heading_and_mark(name, manifest)
        body.append(_section(record, heading, mark))
        if mark and record["macros"]:
            macros.append(f"% {latex(f'{name}: {mark}')}\n")
        macros += [rf"\newcommand{{\{macro}}}{{{value}}}" + "\n" for macro, value in record["macros"].items()]
    contents = {
        "main.tex": (PREAMBLE + "\n".join([*body, ""]) + ENDING).encode(),
        "macros.tex": "".join(macros).encode(),
        "references.bib": Path(bibliography).read_bytes(),
    }
    folder = Path(out) / "paper"
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return [folder / name for name in contents]


def _heading_and_mark(chapter: str, manifest: Record | None) -> tuple[str, str]:
    if manifest is None:
        return chapter, ""
    entry = manifest["chapters"][chapter]
    if entry["summary"]:
        return entry["title"], origins.mixture(manifest["chapters"], entry)
    return entry["title"], origins.mark(entry, manifest)


def _notice(text: str) -> str:
    return rf"{{\raggedright\itshape {latex(text.strip())}\par}}\medskip" + "\n" if text else ""


def _section(record: Record, title: str, mark: str) -> str:
    lines = [myst_to_latex(finding) + "\n" for finding in record["findings"].values()]
    if record["macros"]:
        pairs = [rf"\texttt{{\textbackslash {name}}}: \{name}{{}}" for name in record["macros"]]
        lines.append(r"{\raggedright Macros. " + "; ".join(pairs) + r".\par}")
    lines += map(_include, record["exhibits"])
    opening = [rf"\section{{{myst_to_latex(title)}}}", _notice(mark)]
    return "\n".join([*opening, *lines, r"\clearpage", ""]) if lines else ""


def _include(exhibit: Record) -> str:
    id = exhibit["id"]
    if exhibit["kind"] == "table":
        return rf"\input{{tables/{id}}}"
    size = rf"width={exhibit['inches']}in,height=0.85\textheight,keepaspectratio"
    return (
        rf"\begin{{figure}}\centering\includegraphics[{size}]{{figures/{id}.pdf}}"
        rf"\caption{{{exhibit['caption']}}}\label{{fig:{id}}}\end{{figure}}"
    )
