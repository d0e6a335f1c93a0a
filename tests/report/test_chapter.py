import json
import re
import shutil
import subprocess

import pandas as pd
import pytest

from permeda import analysis
from permeda.analysis import study
from permeda.errors import InputError
from permeda.report import Chapter, plots, prose
from permeda.report.escaping import MARKDOWN, myst_to_latex
from permeda.report.paper import write_paper

NAMES = ["<b>a_1 & 50%", "=1+1", "[x] $\\frac$ *y* {z} #~^|", "_üж"]


@pytest.fixture
def summary():
    rows = [(name, seed, 10 * rank + seed) for rank, name in enumerate(NAMES, 1) for seed in (1, 2, 3)]
    runs = pd.DataFrame(rows, columns=["method", "seed", "value"]).assign(objective="makespan", instance="a")
    return analysis.summarise(runs, "value", place="value")


@pytest.fixture
def printed_runs():
    runs = study.reported("care-experts").rename(columns={"algorithm": "method"})
    return runs.assign(
        seed=42, population=100, generations=400, method_settings="{}", best_known=float("nan")
    )


def test_a_summary_shows_intervals_and_marks_only_the_best(chapter, shown, summary):
    chapter.table(summary, "mine", "A caption.")
    best = [row for row in shown[-1].splitlines() if "best" in row]
    assert len(best) == 1 and "&lt;b&gt;a_1 &amp; 50%" in best[0] and "[10, 14]" in best[0]
    assert (
        "**Table 1.** A caption." in shown[-1] and ":name: table-mine" in shown[-1] and "<b>" not in shown[-1]
    )
    saved = pd.read_csv(chapter.out / "tables/mine.csv")
    assert list(saved) == list(study.reported()) and saved["algorithm"][1] == "'=1+1"


@pytest.mark.parametrize("name", [*NAMES, "{ref}`x`", "- item", "www.example.org", "![a](b)"])
def test_a_name_stays_text_in_prose(name):
    tokens = MARKDOWN.parse(prose.names([name]))
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(token.type, token.content) for token in tokens[1].children] == [("text", name)]


def test_captions_keep_their_markup_in_latex():
    assert myst_to_latex("**A** $x_1$ 5% {cite:p}`k` [see](#a)") == r"\textbf{A} $x_1$ 5{\%} \cite{k} see"


def test_phrases_follow_the_numbers(summary):
    assert prose.leads(summary.assign(value=[1, 2, 3, 4, 9, 5, 9, 9]), "value") == r"\=1+1 leads"
    assert prose.leads(summary.assign(value=1), "value").endswith("share the lead")
    assert [prose.verb(1, 2, "rpd"), prose.verb(1, 2, "hv"), prose.verb(0.3, 0.1 + 0.2, "hv")] == [
        "beats",
        "trails",
        "ties with",
    ]
    assert [prose.ordinal(n) for n in (1, 12, 22)] == ["1st", "12th", "22nd"]
    assert prose.seeds([2027, 42, 2026]) == "42, 2026-2027"


def test_a_summary_chapter_reads_agreement_and_findings(chapter, shown, printed_runs):
    chapter.reported("care-experts", printed_runs, "Values.")
    assert "rank correlation 1.00" in shown[-1] and 'reported"' in shown[-1]
    chapter.reported("care-experts", printed_runs.assign(generations=5), "Short runs.", "variant")
    assert "generations" in shown[-1] and 'reported"' not in shown[-1]
    chapter.finding("lead", "A leads.")
    reader = Chapter("reader")
    assert reader.replications()[["id", "page", "matches"]].values.tolist() == [
        ["care-experts", "trial", True],
        ["care-experts-variant", "trial", False],
    ]
    assert set(reader.agreements()["label"]) == {"table-care-experts"} and len(reader.pairs()) == 60
    assert reader.findings()["trial"] == {"lead": "A leads."}


def test_ids_that_would_overwrite_or_escape_are_refused(chapter, summary):
    chapter.table(summary, "mine", "First.")
    for id in ("mine", "../up", "care-experts"):
        with pytest.raises(InputError):
            chapter.table(summary, id, "Second.")


def test_by_hand_there_are_no_directives_and_a_cell_can_run_again(tmp_path, monkeypatch, shown, summary):
    monkeypatch.delenv("PERMEDA_OUT", raising=False)
    monkeypatch.chdir(tmp_path)
    chapter = Chapter("trial", seeds=1)
    for _ in range(2):
        chapter.table(summary, "mine", "A caption.")
    assert shown[-1] == shown[-2] and not re.search("{download}|{container}", "".join(shown))
    chapter.figure(plots.heatmap([[1, 2]]), "map", "A map.", "Two cells.")
    assert shown[-1].startswith('<img src="data:image/svg+xml')


def test_runs_reach_the_csv_once_each(chapter, shown):
    for seeds in ("1-2", "2-3"):
        chapter.runs(["COIN"], "ta001", seeds=seeds, population=10, generations=2, progress=False)
    assert pd.read_csv(chapter.out / "runs/trial.csv")["seed"].tolist() == [1, 2, 3]
    assert "seeds 2-3" in shown[-1]


def test_a_figure_has_the_same_bytes_each_time_and_truetype_fonts(chapter, summary):
    for id in "ab":
        chapter.figure(
            plots.forest(analysis.select(summary, metric="value")), id, "Effects.", "Four intervals."
        )
    for pattern in ("figures/{}.svg", "paper/figures/{}.pdf"):
        first, second = ((chapter.out / pattern.format(id)).read_bytes() for id in "ab")
        assert first == second
    assert b"/FontFile2" in first and b"/Type3" not in first and b"515.52" in first  # 7.16 inches
    written = {path.relative_to(chapter.out).as_posix() for path in chapter.out.rglob("*.*")}
    assert set(json.loads((chapter.out / "records/trial.json").read_text())["files"]) == written


def test_two_chapters_cannot_share_an_id(chapter, summary, tmp_path):
    for each in (chapter, Chapter("other")):
        each.table(summary, "mine", "A caption.")
    with pytest.raises(InputError, match="both make the table 'mine'"):
        write_paper(chapter.out, tmp_path / "references.bib", ["trial", "other"])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_paper_compiles_and_fits_the_page(chapter, summary, printed_runs, tmp_path):
    chapter.table(summary, "names", f"With {prose.names(NAMES)}, and $x_1$.")
    chapter.table(pd.DataFrame({f"column_{k}": range(90) for k in range(20)}), "large", "Long and wide.")
    chapter.reported("care-experts", printed_runs, "Values.")
    chapter.figure(plots.heatmap([[1, 2]]), "map", "A map.", "Two cells.")
    chapter.macro("leader", NAMES[0])
    (tmp_path / "r.bib").write_text("@misc{k, title={T}}")
    write_paper(chapter.out, tmp_path / "r.bib", ["trial"])
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
    done = subprocess.run(
        command, cwd=chapter.out / "paper", capture_output=True, text=True, errors="replace"
    )
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout and "too large" not in done.stdout


def test_a_download_from_an_edited_study_does_not_run_the_packages_instead():
    with pytest.raises(InputError, match="Move it into that project"):
        exec("Chapter('scalar')", {"Chapter": Chapter, "needs_project": True})
