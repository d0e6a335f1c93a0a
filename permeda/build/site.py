"""Executed notebooks and the book's pages to a website, with Jupyter Book's configuration and theme."""

import html
import io
import os
import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from jupyter_book.config import get_final_config
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import docutils_namespace, patch_docutils

from permeda.build import BuildError
from permeda.build.folder import FRONT_PAGE, BuildFolder, notebook_file, page_file, read_json, record_file
from permeda.build.links import real_faults
from permeda.build.project import Project, copy_file, copy_folder
from permeda.report import origins
from permeda.sharing import patiently

# Thebe's scripts throw on every page. The others only cost time.
UNUSED_EXTENSIONS = {"sphinx_thebe", "sphinx_comments", "sphinx_jupyterbook_latex"}
UNUSED_SETTINGS = ("thebe_config", "comments_config", "use_jupyterbook_latex", "use_multitoc_numbering")
PRESET_NOTICES = {
    "quick": "Quick preset: small grids to check the machinery. These numbers are not the study's evidence.",
    "full": "Full preset: the follow-up experiments run on larger grids than in the default build.",
}


def build_site(project: Project, folder: BuildFolder, manifest: dict[str, Any]) -> None:
    """Write site/ in the stage. Any warning fails the build."""
    source, site = folder.scratch / "source", folder.stage / "site"
    built = manifest["chapters"]
    absent = [page for page in project.chapters + project.unwritten if page not in built]
    copy_folder(project.book, source)
    for name in "tables", "figures", "runs", "paper":
        copy_folder(folder.stage / name, source / name)
    for file in folder.stage.glob("*.csv"):
        copy_file(file, source / file.name)
    for chapter in built:
        # A page's links are relative to it, and it may be in a subfolder.
        page, notebook = source / f"{chapter}.ipynb", folder.stage / notebook_file(chapter)
        copy_file(notebook, page.parent / "downloads" / notebook.name)
        if page.parent != source:
            for name in read_json(folder.stage / record_file(chapter)).get("files", []):
                copy_file(folder.stage / name, page.parent / name)
        _write_page(folder.stage / page_file(chapter), page)
    for name in absent:
        _write_placeholder(project, name, source / f"{name}.md")

    def announce(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
        context["theme_announcement"] = html.escape(notice(page, manifest))

    config = _sphinx_config(project, source)
    warnings = io.StringIO()
    try:
        with patch_docutils(None), docutils_namespace():
            trees = folder.scratch / "doctrees"
            # Sphinx writes beside its output folder too, so that stays out of the stage until it is done.
            app = Sphinx(source, None, folder.scratch / "html", trees, "html", config, None, warnings)
            app.connect("html-page-context", announce)
            app.build(force_all=True)
    except SphinxError as error:
        warnings.write(str(error))
    text = re.sub(r"\x1b\[[\d;]*m", "", warnings.getvalue()).replace(f"{source}{os.sep}", "")
    if faults := "\n".join(real_faults(text.splitlines(), project, absent)).strip():
        raise BuildError(f"The site has faults:\n{faults}")
    patiently((folder.scratch / "html").rename, site)
    copy_file(site / f"{project.pages[0]}.html", folder.stage / FRONT_PAGE)
    (site / ".nojekyll").touch()  # else GitHub Pages drops _static/


def notice(page: str, manifest: dict[str, Any]) -> str:
    """What a reader must know before taking a page for the study, or its numbers for another page's."""
    origin = manifest["chapters"].get(page, manifest)
    parts = [PRESET_NOTICES.get(origin["preset"], "")]
    if mark := origins.mark(origin, manifest):
        parts.append(mark)
    elif origin["overrides"]:
        parts.append(f"Built with {'; '.join(origin['overrides'])}.")
    if origin is manifest or origin["summary"]:
        parts.append(origins.mixture(manifest["chapters"], origin))
    return " ".join(filter(None, parts))


def _write_page(executed: Path, page: Path) -> None:
    notebook = nbformat.read(executed, as_version=4)
    for cell in notebook.cells:
        tags = cell.metadata.setdefault("tags", [])
        if "parameters" in tags:
            tags.append("remove-cell")  # the chapter states them
        elif cell.cell_type == "code" and not any(
            tag.startswith(("hide-", "remove-", "show-")) for tag in tags
        ):
            tags.append("hide-input")
    nbformat.write(notebook, page)


def _write_placeholder(project: Project, name: str, page: Path) -> None:
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(
        f"# {project.title(name)}\n\nThis build leaves the chapter out. "
        f"To add it, run `permeda build {name}` with the same options.\n",
        encoding="utf-8",
    )


def _sphinx_config(project: Project, source: Path) -> dict[str, Any]:
    settings = deepcopy(project.config)
    if not settings.get("repository", {}).get("url"):
        settings["launch_buttons"] = {"binderhub_url": ""}
    config, _ = get_final_config(
        user_yaml=settings, cli_config={"latex_individualpages": False}, sourcedir=source, validate=False
    )
    config["extensions"] = [name for name in config["extensions"] if name not in UNUSED_EXTENSIONS]
    for name in UNUSED_SETTINGS:
        config.pop(name, None)
    config["external_toc_path"] = str(source / "_toc.yml")
    config["exclude_patterns"] = [*config.get("exclude_patterns", []), "downloads", "**/downloads", "_static"]
    config["html_css_files"] = sorted(set(config["html_css_files"]) - {config["katex_css_path"]})
    config["nitpicky"] = True
    if settings.get("author"):
        config["author"] = html.escape(str(settings["author"]))  # the theme takes it for HTML
        config["html_theme_options"]["footer_content_items"].append("author.html")
    return config
