"""Tells a dead link from one into a chapter that is not there to be linked to."""

import re
from pathlib import PurePosixPath

from permeda.build.project import Project

NO_TARGET = re.compile(
    r"(?:undefined label|unknown document|target not found|equation not found|local id not found in doc)"
    r":? '?(?P<target>[^'\s]+)"
)


def real_faults(warnings: list[str], project: Project, placeholders: list[str]) -> list[str]:
    """Sphinx's warnings, but for links to placeholder pages and to the study's chapters that a book dropped.

    Such a link stays as plain text.
    """
    bundled = Project.bundled()
    dropped = [name for name in bundled.chapters if name not in project.pages]
    sources = [project.source(name) for name in placeholders if name in project.chapters]
    # Tables and figures get their labels only when their chapter runs.
    has_exhibits = any("Chapter" in source for source in sources)
    text = "\n".join(sources + [bundled.source(name) for name in dropped])
    labels = {
        *re.findall(r"\(([\w:-]+)\)=?$", text, re.MULTILINE),
        *re.findall(r":(?:label|name): (\S+)", text),
    }
    pages = {PurePosixPath(name).name for name in dropped + placeholders}

    def is_excused(warning: str) -> bool:
        link = NO_TARGET.search(warning)
        if not link:
            return False
        target = link["target"]
        return (
            target in labels
            or PurePosixPath(target.split("#")[0]).stem in pages
            or (has_exhibits and target.startswith(("table-", "figure-")))
        )

    return [warning for warning in warnings if not is_excused(warning)]
