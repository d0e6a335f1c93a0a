"""MyST for the book's pages, and its plain Markdown counterpart for JupyterLab, which has no directives."""

import json
from dataclasses import dataclass
from pathlib import Path

from IPython.display import Markdown, display

from permeda.report.escaping import myst, one_line

PIXELS_PER_INCH = 130


@dataclass(frozen=True)
class Page:
    in_book: bool
    out: Path

    def show(self, *blocks: str, label: str = "") -> None:
        body = "\n\n".join(filter(None, blocks))
        if label and self.in_book:
            body = f"``````{{container}} exhibit\n:name: {label}\n\n{body}\n``````"
        display(Markdown(body))

    def note(self, markdown: str) -> str:
        return f'<div class="exhibit-note">\n\n{markdown}\n\n</div>'

    def download(self, title: str, path: str) -> str:
        return f"{{download}}`{title} <{path}>`" if self.in_book else f"{title}: {myst(self.out / path)}"

    def folded(self, title: str, markdown: str, style: str = "parameters") -> str:
        return f'<details class="{style}"><summary>{title}</summary>\n\n{markdown}\n\n</details>'

    def figure(self, path: str, caption: str, alt: str, label: str, inches: float) -> None:
        if self.in_book:
            alt = json.dumps(one_line(alt), ensure_ascii=False)
            image = f"```{{image}} {path}\n:alt: {alt}\n:width: {round(PIXELS_PER_INCH * inches)}px\n```"
            self.show("<figure>", image, "<figcaption>", caption, "</figcaption></figure>", label=label)
        else:
            display({"image/svg+xml": (self.out / path).read_text("utf-8"), "text/plain": alt}, raw=True)
            self.show(caption)
