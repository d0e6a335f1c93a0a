# %% [markdown]
# # Your own runs
#
# This book infers much that the study does not state. Runs from the original code can settle whether our
# implementation of each method behaves as that code does.

# %% tags=["parameters"]
grid = "ten-seeds"  # gives our seeds; the instances are those of the imported runs
most_instances = None  # compare on the first few only
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
from permeda.analysis import implementations, span
from permeda.analysis.study import imported_runs
from permeda.report import Chapter, ablation, differences, notes, plots, prose
from permeda.report.escaping import plot_text

chapter = Chapter()
imported = imported_runs(chapter.study)
imported = imported[imported["instance"].isin(imported["instance"].unique()[:most_instances])]
runs, lacking = implementations.rerun(chapter.study, imported, chapter.study.grid(grid).seeds)
ours = runs[runs["source"] == "ours"].drop(columns="source")

if imported.empty:
    chapter.say("""
        No runs are imported. To set yours beside ours:

        1. Save them as a CSV with the columns `method, instance, objective, seed, value`, and any seeds.
        2. For fronts, give a row for each point, with a column for each objective in place of `value`.
        3. Write `imported: [original-runs.csv]` in `parameters/study.yml`, and build again.
    """)
elif ours.empty:
    chapter.finding("headline", "None of the imported runs can be compared with an implementation of ours.")

# %%
if len(ours):
    tests = implementations.differences(runs)
    counts = tests["verdict"].value_counts().reindex(["differ", "level", "undecided"], fill_value=0)
    apart = tests[tests["verdict"] == "differ"]
    where = f" ({prose.names(apart['label'].unique())}, by {ablation.sizes(apart)})" if len(apart) else ""
    chapter.finding(
        "headline",
        f"Of {prose.count(len(tests), 'pairing')} of a method with an objective, the imported runs differ "
        f"from ours in {counts['differ']}{where}, are level in {counts['level']} and are undecided in "
        f"{counts['undecided']}, on {prose.text(span(ours['instance']))}, with ours at "
        f"{prose.names(ours['generations'].unique())} generations.",
    )
    chapter.say(
        f"We ran each method on its imported instances and objectives.{notes.settings(ours)} Imported runs "
        f"that state no budget are taken to have population {chapter.study.population:,} and "
        f"{chapter.study.generations:,} generations. Ours are {notes.grid(ours)} {chapter.keep(ours)}"
    )

# %%
if len(ours):
    table = tests.assign(method=tests["label"], measure=tests["metric"].map(differences.unit))
    columns = ["objective", "method", "measure", "imported", "ours", "difference", "low", "high", "verdict"]
    chapter.table(
        table[columns].sort_values("objective", kind="stable"),
        "imported",
        "Whether the two implementations differ. Both are scored together, and more seeds give neither an "
        "advantage. The difference is imported less ours. Its intervals over instances, from low to high, "
        "hold together with 95% confidence. The two differ if the interval lies beyond the margin in "
        "`parameters/study.yml`, and are level if it lies inside. More instances settle undecided rows.",
        formats={"imported": ".3f", "ours": ".3f", "difference": "+.3f", "low": "+.3f", "high": "+.3f"},
    )


# %%
def side_by_side(rows, ax):
    places = range(len(rows))
    ax.hlines(places, rows["ours"], rows["imported"], "grey", linewidth=0.8)
    ax.plot(rows["ours"], places, "o", label="Ours")
    ax.plot(rows["imported"], places, "x", label="Imported")
    ax.locator_params(axis="x", nbins=4)
    ax.set_yticks(places, map(plot_text, rows["label"]))
    ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=differences.unit(rows["metric"].iloc[0]))


if len(ours):
    height = 0.9 + 0.17 * tests["label"].nunique()
    chapter.figure(
        plots.panels(tests, side_by_side, height=height),
        "imported-scores",
        "Mean scores of both implementations, each method on the instances imported for it.",
        alt="For each objective and method, our mean score joined to that of the imported runs.",
    )
    forests = plots.panels(tests, plots.forest, height=height, label="label")
    for ax in forests.axes:
        ax.locator_params(axis="x", nbins=4)
    chapter.figure(
        forests,
        "imported-differences",
        "Imported less ours, with the table's intervals. The grey band is the margin, and a filled marker "
        "means that the two differ.",
        alt="For each objective and method, the difference between the implementations and its interval.",
    )

# %%
if len(lacking):
    chapter.table(lacking, "imported-lacking", "Imported methods and instances that we could not run.")
