"""MyST for the book's pages, and its plain Markdown counterpart for JupyterLab, which has no directives."""

import json
import os
import re
from base64 import b64encode
from copy import deepcopy
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from IPython.display import Markdown, display
from nbformat import NotebookNode

from permeda import project
from permeda.report.escaping import one_line
from permeda.report.jupyter import Plain

PIXELS_PER_INCH = 130
MARKDOWN = "text/markdown"
OWN_DOWNLOAD = re.compile(r"^\{download\}`[^`]*<downloads/[^`]*`$", re.MULTILINE)  # a link to itself


@dataclass(frozen=True)
class Page:
    in_book: bool
    out: Path

    def show(self, *blocks: str, label: str = "") -> None:
        body = _joined(blocks, label)
        display(Markdown(body if self.in_book else Plain(_root()).markdown(body)))

    def note(self, markdown: str) -> str:
        return f'<div class="exhibit-note">\n\n{markdown}\n\n</div>'

    def download(self, title: str, path: str) -> str:
        if self.in_book:
            return f"{{download}}`{title} <{path}>`"
        return f"[{title}]({quote(Path(os.path.relpath(self.out / path)).as_posix())})"

    def folded(self, title: str, markdown: str, style: str = "parameters") -> str:
        return f'<details class="{style}"><summary>{title}</summary>\n\n{markdown}\n\n</details>'

    def figure(self, path: str, caption: str, alt: str, label: str, inches: float) -> None:
        # JupyterLab hides an untrusted notebook's SVG outputs, but shows an image in its Markdown.
        alt, width = one_line(alt), round(PIXELS_PER_INCH * inches)
        source = f"data:image/svg+xml;base64,{b64encode((self.out / path).read_bytes()).decode()}"
        plain = f'<img src="{source}" alt="{escape(alt)}" width="{width}">\n\n{caption}'
        if self.in_book:
            image = (
                f"```{{image}} {path}\n:alt: {json.dumps(alt, ensure_ascii=False)}\n:width: {width}px\n```"
            )
            blocks = "<figure>", image, "<figcaption>", caption, "</figcaption></figure>"
            display(Markdown(_joined(blocks, label), metadata={"plain": plain}))
        else:
            self.show(plain)


def for_download(notebook: NotebookNode, root: Path | None = None) -> NotebookNode:
    """A copy of a notebook that a build executed, with no MyST left. `root` is the folder of its project."""
    notebook, plain = deepcopy(notebook), Plain(root or _root())
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = plain.markdown(cell.source)
        for output in cell.get("outputs", []):
            if MARKDOWN in output.get("data", {}):
                text = output.metadata.pop(MARKDOWN, {}).get("plain", output.data[MARKDOWN])
                output.data[MARKDOWN] = plain.markdown(OWN_DOWNLOAD.sub("", text))
    return notebook


def _root() -> Path:
    return project.own_root() or project.bundled_root()


def _joined(blocks: tuple[str, ...], label: str) -> str:
    body = "\n\n".join(filter(None, blocks))
    return f"``````{{container}} exhibit\n:name: {label}\n\n{body}\n``````" if label else body
