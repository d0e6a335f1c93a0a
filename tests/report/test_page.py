import re
from base64 import b64encode

import nbformat
import pytest
from nbformat import v4

from permeda.plain import rankings
from permeda.report import listing, page
from permeda.report.cells import Cell, Column, Markup, Panel
from permeda.report.escaping import myst
from permeda.report.jupyter import Plain
from permeda.report.printing import html_table


@pytest.fixture
def root(tmp_path):
    files = {
        "chapters/rose.py": "# %% [markdown]\n# # Distances\n",
        "book/manual/speed.md": "# Speed\n",
        "book/references.bib": r"@misc{one, author={M{\"u}ller, A. and Li, B.}, year={2001}, doi={10.1/x}}",
        "figures/map.svg": "<svg/>",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("See {doc}`rose`.", "See [Distances](rose.ipynb)."),
        ("- {doc}`a later\n  chapter <rose>`", "- [a later chapter](rose.ipynb)"),
        ("{doc}`manual/speed`", "[Speed](../site/manual/speed.html)"),
        ("{download}`CSV <tables/a.csv>`", "[CSV](../tables/a.csv)"),
        ("{cite:p}`one`", "([Müller and Li 2001](<https://doi.org/10.1/x>))"),
        ("{cite:t}`one`", "[Müller and Li (2001)](<https://doi.org/10.1/x>)"),
        ("[Table 2](#table-mine)", "Table 2"),
        (
            "```{admonition} Mind\n:class: tip\n{doc}`rose`\n```",
            "> **Mind**\n> \n> [Distances](rose.ipynb)\n",
        ),
        (":::{note}\nOne.\n:::", "> **Note**\n> \n> One.\n"),
    ],
)
def test_roles_and_directives_become_markdown(root, source, expected):
    assert Plain(root).markdown(source) == expected


@pytest.mark.parametrize("text", ["```python\n'{doc}`rose`'\n```", myst("{doc}`rose`"), "$$C_{i,k}$$"])
def test_code_names_and_maths_stay_as_they_are(root, text):
    assert Plain(root).markdown(text) == text


def test_a_built_notebook_loses_its_myst_and_keeps_its_exhibits(root, monkeypatch):
    outputs = []

    def display(markdown):
        shown = markdown._repr_markdown_()
        text, metadata = shown if isinstance(shown, tuple) else (shown, {})
        outputs.append(
            v4.new_output("display_data", {page.MARKDOWN: text}, metadata={page.MARKDOWN: metadata})
        )

    monkeypatch.setattr(page, "display", display)
    book = page.Page(True, root)
    cells = [Cell("1", best=True), Cell(Markup("{doc}`rose`")), Cell("{doc}`name`")]
    book.show(html_table(Panel("", [Column("Value", cells)])), label="table-mine")
    book.figure("figures/map.svg", "After {cite:t}`one`.", 'A "map".', "figure-map", 2)
    book.show(book.download("Notebook", "downloads/rose.ipynb"))
    built = v4.new_notebook(cells=[v4.new_markdown_cell("{doc}`rose`"), v4.new_code_cell(outputs=outputs)])
    download = page.for_download(built, root)
    nbformat.validate(download)
    table, figure, own_link = (output.data[page.MARKDOWN] for output in download.cells[1].outputs)
    assert download.cells[0].source == "[Distances](rose.ipynb)" and built.cells[0].source == "{doc}`rose`"
    assert table.startswith("<div") and "font-weight: bold" in table and "(rose.ipynb)" in table
    assert "{doc}`name`</td>" in table
    assert b64encode(b"<svg/>").decode() in figure and "&quot;map&quot;" in figure and "Müller" in figure
    assert not own_link and not re.search("```|{image}|{cite", table + figure)


def test_a_listing_is_code_that_runs():
    opening, *code, closing = listing(rankings.mallows, rankings.random_keys).split("\n")
    names = {"np": rankings.np, "Order": list, "Generator": object}
    exec("\n".join(code), names)
    assert (opening, closing) == ("```python", "```")
    assert names["random_keys"]([2, 0, 1], 0, rankings.np.random.default_rng(0)) == [1, 2, 0]
