"""The Python blocks of each page run in order, in an empty folder, with their grids cut short.

To leave a block out, put `<!-- not run: the reason -->` on the line before it. A block that names a Dask
client is always left out, since the cluster would not be the test's own.
"""

import re
from functools import wraps
from inspect import signature
from pathlib import Path
from textwrap import dedent

import pytest

import permeda
from permeda.experiments import grid
from permeda.methods import catalogue

REPOSITORY = Path(__file__).resolve().parents[1]
MANUAL = REPOSITORY / "book/manual"
BLOCK = re.compile(r"(<!-- not run\b[^\n]*-->\s*)?^ *```python\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

# What a page supposes that its reader already has.
GIVEN = {
    "chapters.md": """
        from permeda.analysis import study
        plan = study.protocol("ex-ratio")
        pilot, repeat = (
            permeda.experiment(study.as_studied(plan.methods), plan.instances, plan.objectives, seeds=seeds)
            for seeds in (plan.seeds, "1-2")
        )
    """,
    "experiments.md": "permeda.experiment('COIN', 'ta001', store='runs-from-the-cluster')",
    "instances.md": """
        import pandas
        times = pandas.DataFrame({"Job": ["A", "B", "C"], "M1": [3, 1, 5], "M2": [4, 2, 1]})
        times.to_excel("line2.xlsx", index=False)
        times.to_csv("line2.csv", index=False)
        orders = times.set_axis(["Job", "Cut", "Weld"], axis=1).assign(Paint=[2, 7, 3])
        orders.to_csv("orders.csv", index=False)
        with open("tai20_5.txt", "w") as file:
            caption = "number of jobs, number of machines, initial seed, upper bound and lower bound :"
            file.write(f"{caption}\\n3 2 873654221 10 10\\nprocessing times :\\n3 1 5\\n4 2 1\\n" * 4)
    """,
}


def blocks(text):
    """The code to run, padded so that a traceback gives the page's line numbers."""
    return [
        "\n" * text.count("\n", 0, block.start(2)) + dedent(block[2])
        for block in BLOCK.finditer(text)
        if not block[1] and not re.search(r"\bclient\b|\bscheduler\b", block[2], re.IGNORECASE)
    ]


PAGES = [
    page
    for page in [REPOSITORY / "README.md", *sorted(MANUAL.glob("*.md"))]
    if blocks(page.read_text("utf-8"))
]


@pytest.fixture
def short_grids(monkeypatch):
    plan = grid.plan

    @wraps(plan)
    def short(*arguments, **keywords):
        bound = signature(plan).bind(*arguments, **keywords)
        bound.arguments["generations"] = min(bound.arguments["generations"], 3)
        return plan(*bound.args, **bound.kwargs)

    monkeypatch.setattr(grid, "plan", short)
    monkeypatch.setenv("PERMEDA_JOBS", "1")
    monkeypatch.delenv("PERMEDA_STORE")  # The default store is below the test's own folder.


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page, short_grids):
    namespace = {"__name__": "__main__", "permeda": permeda}
    exec(dedent(GIVEN.get(page.name, "")), namespace)
    for block in blocks(page.read_text("utf-8")):
        exec(compile(block, str(page), "exec"), namespace)


def test_only_marked_blocks_and_clusters_are_left_out():
    text = "```python\na\n```\n<!-- not run: why -->\n```python\nb\n```\n"
    text += "  ```python\n  c\n  ```\n```python\nclient\n```"
    assert [block.strip() for block in blocks(text)] == ["a", "c"]


def test_the_manual_names_every_method_and_setting():
    named = set(re.findall(r"`([^`\n]+)`", (MANUAL / "methods.md").read_text("utf-8")))
    assert {name for method in catalogue() for name in (method.name, *method.settings)} - named == set()
