"""MyST as the plain Markdown that JupyterLab renders: it has no roles, directives or style sheet of ours."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin
from pybtex.database import parse_file
from pylatexenc.latex2text import LatexNodes2Text

from permeda.report.escaping import myst, one_line

BLOCKS = MarkdownIt("commonmark").use(colon_fence_plugin)
ROLE = re.compile(r"(?<![\\`])\{([a-z:]+)\}`([^`]+)`")
LINK_TO_EXHIBIT = re.compile(r"(?<!\\)\[((?:\\.|[^\[\]\\])*)\]\(#(?:table|figure)-[^()\s]+\)")
STYLES = {
    "text": "text-align: left",
    "number": "text-align: right",
    "best": "font-weight: bold",
    "reported": "font-style: italic",
}


@dataclass
class Plain:
    """Links are for a notebook in a build's notebooks/ folder: chapters lie beside it, and the rest above."""

    root: Path  # the project, for the titles of its pages and its bibliography

    def markdown(self, text: str) -> str:
        lines = text.split("\n")
        for token in reversed(BLOCKS.parse(text)):
            span = slice(*token.map or (0, 0))
            source = "\n".join(lines[span])
            if token.type == "inline":
                lines[span] = [LINK_TO_EXHIBIT.sub(r"\1", ROLE.sub(self._role, source))]
            elif token.type == "html_block":
                lines[span] = [re.sub(r'<t[dh] [^<>]*?class="([^"]*)"', _styled, source)]
            elif directive := re.fullmatch(r"\{([\w-]+)\}(.*)", token.info.strip()):
                lines[span] = [self._directive(directive[1], directive[2].strip(), token.content)]
        return "\n".join(lines)

    def _directive(self, name: str, title: str, content: str) -> str:
        body = re.sub(r"\A(:[\w-]+:.*\n)+", "", content).strip()
        if name == "math":
            return f"\n$$\n{body}\n$$\n"
        if name == "container":
            return self.markdown(body)
        heading = title if name in ("admonition", "dropdown") else f"{name.capitalize()} {title}".strip()
        quoted = self.markdown(f"**{heading}**\n\n{body}").split("\n")
        return "\n".join(f"> {line}" for line in quoted) + "\n"

    def _role(self, role: re.Match[str]) -> str:
        name, content = role[1], one_line(role[2])
        titled = re.fullmatch(r"(.*?) ?<([^<>]+)>", content)
        title, target = titled.groups() if titled else ("", content)
        if name.startswith("cite"):
            cited = "; ".join(self._citation(key.strip(), name == "cite:t") for key in content.split(","))
            return cited if name == "cite:t" else f"({cited})"
        if name == "doc":
            is_page = (self.root / "book" / f"{target}.md").exists()
            address = f"../site/{target}.html" if is_page else f"{target}.ipynb"
            return f"[{title or self._title(target)}]({quote(address)})"
        if name == "download":
            return f"[{title or myst(target)}](../{quote(target)})"
        return f"${content}$" if name == "math" else title or myst(target)

    def _title(self, page: str) -> str:
        files = self.root / "chapters" / f"{page}.py", self.root / "book" / f"{page}.md"
        text = "".join(file.read_text("utf-8") for file in files if file.exists())
        heading = re.search(r"^(?:# )?# (?!%%)(.+)", text, re.MULTILINE)
        return heading[1] if heading else myst(page)

    def _citation(self, key: str, in_text: bool) -> str:
        authors, year, address = self._works.get(key, (key, "", ""))
        words = myst(f"{authors} ({year})" if in_text and year else f"{authors} {year}")
        return f"[{words}](<{address}>)" if address else words

    @cached_property
    def _works(self) -> dict[str, tuple[str, str, str]]:
        """The authors, year and address of each work in the bibliography."""
        works = {}
        for file in self.root.glob("book/*.bib"):
            for key, entry in parse_file(file, encoding="utf-8").entries.items():
                names = [" ".join(p.prelast_names + p.last_names) for p in entry.persons.get("author", [])]
                authors = f"{names[0]} et al." if len(names) > 2 else " and ".join(names) or key
                fields = entry.fields
                address = f"https://doi.org/{fields['doi']}" if "doi" in fields else fields.get("url", "")
                works[key] = LatexNodes2Text().latex_to_text(authors), fields.get("year", ""), address
        return works


def _styled(cell: re.Match[str]) -> str:
    style = "; ".join(STYLES[name] for name in cell[1].split() if name in STYLES)
    return f'{cell[0]} style="{style}"'
