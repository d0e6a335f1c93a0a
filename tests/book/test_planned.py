import re
from collections import Counter
from pathlib import Path

from permeda.report.records import read_records

CHAPTERS = Path(__file__).resolve().parents[2] / "chapters"
PLANNED = [f"P{number:02}" for number in range(1, 19)]


def sections():
    """The planned ids in each heading, with its chapter."""
    for chapter in CHAPTERS.glob("*.py"):
        for section in chapter.read_text("utf-8").split("\n# ## ")[1:]:
            heading = section.partition("\n")[0]
            if ids := re.findall(r"\bP\d\d\b", heading):
                yield chapter.stem, ids


def test_each_planned_experiment_heads_one_section():
    assert Counter(id for _, ids in sections() for id in ids) == Counter(PLANNED)


def test_each_planned_section_records_a_finding_in_the_built_book(quick_book):
    records = read_records(quick_book)
    for name, ids in sections():
        assert any(records[name]["findings"].get(id) for id in ids), ids
