"""A chapter: its runs, tables, figures and sentences, shown on the page and written for the paper."""

import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from html import escape
from inspect import cleandoc
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from permeda.analysis import study
from permeda.analysis.metrics import define_margins
from permeda.analysis.selection import select
from permeda.analysis.summary import long_form, within_range
from permeda.errors import InputError
from permeda.report import differences, notebook, notes, records
from permeda.report.cells import Markup, Panel
from permeda.report.escaping import csv_text, latex, myst_to_latex, one_line
from permeda.report.layout import is_summary, plain_panels, summary_panels
from permeda.report.page import Page
from permeda.report.printing import html_table, latex_table
from permeda.report.reading import PAIRS, Reader
from permeda.sharing import write_whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

RUN_KEY = ["method", "method_settings", "instance", "objective", "seed", "population", "generations"]


class Chapter(Reader):
    """Opens a chapter, which takes its name and parameters from its notebook, and states them.

    `study` is the project's declaration, with the notebook's `seeds`. Captions and sentences are MyST: pass
    any name in them through `prose.text` or `prose.names`. Cells, alt text and macros are plain text.
    """

    def __init__(self, name: str | None = None, /, **parameters: object) -> None:
        variables = sys._getframe(1).f_globals
        page = os.environ.get("PERMEDA_CHAPTER") or name or notebook.name(variables) or "notebook"
        self.name = records.check_id(notebook.as_id(page))
        self._prefix = notebook.id_prefix(variables, name)
        parameters = parameters or notebook.parameters(variables)
        self.study = notebook.study(variables)
        define_margins(self.study.values["margins"])
        in_book = "PERMEDA_OUT" in os.environ
        self.out = Path(os.environ.get("PERMEDA_OUT") or self.study.home / "outputs/notebook")
        super().__init__(self.study)
        self._page = Page(in_book, self.out)
        self._seen: dict[str, set[tuple[object, ...]]] = {}
        self.record: records.Record = {"name": self.name, "page": page, "files": [], "exhibits": []}
        self.record |= {"replications": {}, "macros": {}, "findings": {}, "run_seconds": 0.0}
        made_with = {"seeds": [], "settings": self.study.settings, "digest": self.study.digest}
        self.record |= {"origin": self.origin, "made_with": made_with}
        self._commit()
        folded = self._page.folded("Seeds and parameters", notes.parameters(parameters)) if parameters else ""
        link = self._page.download("Download this chapter's notebook", f"downloads/{self.name}.ipynb")
        self._page.show(folded, self._page.note(link) if self._page.in_book else "")

    def runs(self, *args: Any, **kwargs: Any) -> pd.DataFrame:
        """`Study.runs`, with the grid stated on the page and each run added to the chapter's CSV."""
        runs = self.study.runs(*args, **kwargs)
        self._page.show(self._page.note(f"{notes.grid(runs)} {self.keep(runs)}"))
        return runs

    def keep(self, runs: pd.DataFrame, name: str | None = None) -> str:
        """Add runs to runs/NAME.csv, by default the chapter's own, and return a link to it."""
        path = f"runs/{records.check_id(self._prefix + name) if name else self.name}.csv"
        seen = self._seen.setdefault(path, set())
        runs = runs.drop_duplicates(RUN_KEY)
        keys = list(zip(*(runs[column].tolist() for column in RUN_KEY), strict=True))
        new = runs[[key not in seen for key in keys]]
        fronts = [json.dumps(r.values.tolist()) if len(r.objectives) > 1 else "" for r in new["result"]]
        rows = csv_text(new.drop(columns="result").assign(front=fronts), header=not seen)
        with self._path(path).open("ab" if seen else "wb") as file:
            file.write(rows.encode())
        seen.update(keys)
        self.record["run_seconds"] += float(new["seconds"].sum())
        self.record["made_with"]["seeds"] = sorted(
            {*self.record["made_with"]["seeds"], *new["seed"].tolist()}
        )
        self._commit()
        return self._page.download("Per-run CSV", path)

    def say(self, markdown: str) -> None:
        """Show computed MyST. Indentation common to its lines is dropped."""
        self._page.show(cleandoc(markdown))

    def finding(self, key: str, markdown: str) -> None:
        """Say one sentence or two, and keep them under `key` for the summary chapters."""
        self.record["findings"][key] = one_line(markdown)
        self._commit()
        self.say(markdown)

    def macro(self, name: str, value: object, format: str = "") -> None:
        """Export a headline number or name as the LaTeX command `\\pm<Name>`."""
        if not re.fullmatch("[A-Za-z]+", name):
            raise InputError(f"'{name}' cannot name a LaTeX macro. Use letters only.")
        prefix = re.sub("[^A-Za-z]", "", self._prefix.title())
        self.record["macros"][f"pm{prefix}{name[0].upper()}{name[1:]}"] = latex(f"{value:{format}}")
        self._commit()

    def table(
        self,
        frame: pd.DataFrame,
        id: str,
        caption: str,
        best: Mapping[str, str] | None = None,
        formats: Mapping[str, str] | None = None,
        folded: bool = False,
    ) -> None:
        """Show a summary with its intervals and best values, a comparison, or any other frame as it stands.

        For the latter, `best` maps columns to "min" or "max", and `formats` maps them to specs like ".2f".
        A `folded` table opens on a click.
        """
        if id in self.study.module("tables").PROTOCOLS:
            raise InputError(f"'{id}' is one of the study's tables. Make it with chapter.reported.")
        if is_summary(frame):
            if best or formats:
                raise InputError(
                    "A summary takes its best values and formats from its metrics: see define_metric."
                )
            caption += notes.key(frame)
            self._table(id, caption, summary_panels(frame), long_form(id, frame), folded=folded)
        elif differences.is_comparison(frame):
            panels = plain_panels(differences.table(frame), {}, differences.FORMATS)
            self._table(id, caption + differences.key(frame), panels, frame, folded=folded)
        else:
            frame = frame.reset_index(drop=not any(frame.index.names))
            self._table(id, caption, plain_panels(frame, best or {}, formats or {}), frame, folded=folded)

    def reported(
        self,
        table: str,
        runs: pd.DataFrame,
        caption: str,
        suffix: str = "",
        metrics: Sequence[str] = (),
        folded: bool = False,
    ) -> pd.DataFrame:
        """Show one of the study's tables, from `runs`, beside the printed values, and return its summary.

        A repeat or a variant needs a `suffix` for its id. `metrics` limits the columns shown, not the CSV.
        """
        ours = study.replicate(table, runs, suffix, self.study)
        shown = select(ours.summary, metric=metrics) if metrics else ours.summary
        seeds = runs["seed"].nunique()
        caption += notes.settings(runs) + notes.key(shown)
        within = within_range(ours.summary)["within"]
        if ours.protocol.is_pilot and not within.reindex(shown.index).dropna().all():
            shown = shown.assign(within=within)
            caption += " A dagger marks a reported value outside the range of our seeds."
        self._table(ours.id, caption, summary_panels(shown), ours.long, notes.agreement(ours, seeds), folded)
        if self._prefix:  # the summaries count the original's table
            return ours.summary
        pairs = ours.pairs.assign(within=within_range(ours.alike)["within"])
        self.record["replications"][ours.id] = {
            "table": table,
            "about": [
                {"matches": ours.matches, "differences": ours.differences, "suffix": suffix, "seeds": seeds}
            ],
            "agreement": records.rows(ours.agreement),
            "pairs": records.rows(pairs[[*PAIRS, "within"]]),
        }
        self._commit()
        return ours.summary

    def figure(self, figure: "Figure | Axes", id: str, caption: str, alt: str) -> None:
        """Show a figure, or that of some axes, and save it as SVG for the site and PDF for the paper."""
        from permeda.report.plots.canvas import save

        if not alt.strip():
            raise InputError(f"Figure '{id}' needs alt text that says what it shows.")
        id = self._prefix + id
        title = self._number("figure", id)
        svg, pdf = f"figures/{id}.svg", f"paper/figures/{id}.pdf"
        inches = save(figure, self._path(svg), self._path(pdf))
        self._exhibit("figure", id).update(caption=myst_to_latex(caption), inches=inches)
        self._commit()
        self._page.figure(svg, f"**{title}.** {one_line(caption)}", alt, f"figure-{id}", inches)

    def csv(self, frame: pd.DataFrame, id: str) -> str:
        """Write ID.csv at the top of the build, and return a link to it."""
        path = f"{records.check_id(self._prefix + id)}.csv"
        self._path(path).write_bytes(csv_text(frame).encode())
        self._commit()
        return self._page.download(path, path)

    def link(self, title: str, label: str) -> str:
        """A link to `table-ID` or `figure-ID`, on any page. The book fails to build if there is none."""
        kind, _, id = label.partition("-")
        if any((each["kind"], each["id"]) == (kind, self._prefix + id) for each in self.record["exhibits"]):
            label = f"{kind}-{self._prefix}{id}"
        return f"[{title}](#{label})" if self._page.in_book else title

    def _table(
        self,
        id: str,
        caption: str,
        panels: list[Panel],
        data: pd.DataFrame,
        note: str = "",
        folded: bool = False,
    ) -> None:
        id = self._prefix + id
        title = self._number("table", id)
        csv, tex = f"tables/{id}.csv", f"paper/tables/{id}.tex"
        self._path(csv).write_bytes(csv_text(data).encode())
        self._path(tex).write_bytes(latex_table(panels, myst_to_latex(caption), f"tab:{id}").encode())
        self._commit()
        footer = self._page.note(f"{note}\n\n{self._page.download('CSV', csv)}".strip())
        body = "\n\n".join([f"**{title}.** {one_line(caption)}", *map(html_table, panels), footer])
        if folded:
            opening = str(Markup(one_line(caption))).split(". ")[0].removesuffix(".")
            body = self._page.folded(f"{title}. {escape(opening)}", body, "folded-table")
        self._page.show(body, label=f"table-{id}")

    def _number(self, kind: str, id: str) -> str:
        """`Table 3`. By hand, a cell that is run again keeps its number."""
        ids = [exhibit["id"] for exhibit in self.record["exhibits"] if exhibit["kind"] == kind]
        if records.check_id(id) not in ids:
            ids.append(id)
            self.record["exhibits"].append({"kind": kind, "id": id})
        elif self._page.in_book:
            raise InputError(
                f"This chapter already has a {kind} '{id}'. Give the second another id or a suffix."
            )
        return f"{kind.capitalize()} {ids.index(id) + 1}"

    def _exhibit(self, kind: str, id: str) -> records.Record:
        return next(entry for entry in self.record["exhibits"] if (entry["kind"], entry["id"]) == (kind, id))

    def _path(self, relative: str) -> Path:
        if relative not in self.record["files"]:
            self.record["files"].append(relative)
        (self.out / relative).parent.mkdir(parents=True, exist_ok=True)
        return self.out / relative

    def _commit(self) -> None:
        """Replace the record in one step, since another chapter may be reading it."""
        write_whole(self._path(f"records/{self.name}.json"), json.dumps(self.record))
