# %% [markdown]
# # One objective at a time
#
# Which of the 16 EDAs finds the best order for makespan, for flow time and for idle time, and does the answer
# depend on the shop? This chapter recomputes the study's five scalar tables and their figures. Values marked
# *reported* are the study's; all others come from our runs.
#
# Every method gets the same budget on the same instances and seeds. One instance with one seed is a *block*,
# and a run is scored by its relative percentage deviation from the best value $f^*$ in its block:
#
# $$\mathrm{RPD} = 100\,\frac{f - f^*}{\max(f^*, 1)}.$$
#
# Tied runs share the better rank, and each counts as a win. The significance tests are this book's: seeds are
# averaged within each instance, and two-sided Wilcoxon tests over instances are Holm-corrected at 0.05.

# %% tags=["parameters"]
methods = [
    "COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN",
    "EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT", "ROSE/WT", "GM-EDA", "RK-EDA", "PL-EDA",
]  # fmt: skip
objectives = ["makespan", "flow_time", "idle_time"]
instances = "ta001-020"
seeds = "42,2026-2034"
strata_instances = ["ta001-010", "ta011-020", "ta021-030"]
strata_seeds = "42,2026-2029"
population = 100
generations = 400
settings = {}

# %%
import pandas as pd

from permeda import analysis
from permeda.analysis import select, study
from permeda.report import Chapter, evidence, plots, prose
from permeda.report.escaping import plot_text

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "scalar", methods=methods, objectives=objectives, instances=instances, seeds=seeds,
    strata_instances=strata_instances, strata_seeds=strata_seeds, **budget, settings=settings,
)  # fmt: skip
field = study.configure(methods, settings)

# %% [markdown]
# ## The main comparison
#
# The study's main table has 200 blocks and does not name their instances. Its values fit ta001-020 on ten
# seeds, which is this chapter's default.

# %%
runs = chapter.runs(field, instances, objectives, seeds=seeds, **budget)
scores = analysis.scalar_scores(runs)
goals = list(runs["objective"].unique())
summary = chapter.reported(
    "scalar-ten-seeds", runs, "The field on each objective, in order of mean RPD.",
    metrics=["place", "rpd", "win"],
)  # fmt: skip

# %%
chapter.say(
    "By mean RPD, in percent:\n\n"
    + "\n".join(
        f"- **{prose.heading(goal)}**: {evidence.lead(select(scores, objective=goal), 'rpd')}."
        for goal in goals
    )
)
leads = evidence.by_leader({prose.objective(g): prose.leads(summary, "rpd", objective=g) for g in goals})
scope = f"{prose.count(len(field), 'method')} on {prose.count(runs['instance'].nunique(), 'instance')}"
chapter.finding("headline", f"By mean RPD among {scope}, {leads}.")
for goal in goals:
    name = goal.title().replace("_", "")
    chapter.macro(f"leader{name}", ", ".join(analysis.leaders(summary, "rpd", objective=goal)))
    chapter.macro(f"leaderRpd{name}", analysis.standings(summary, "rpd", objective=goal).iloc[0], ".3f")

# %% [markdown]
# ## Convergence
#
# A final value hides when it was reached. The curves follow the best order found so far, measured against
# the block's final best, first for the leading methods and then for the whole field.


# %%
def leading_curves(curves, panels):
    for goal, ax in zip(goals, panels, strict=True):
        plots.convergence(select(curves, objective=goal), ax, top=5, log=True)
        low, high = ax.get_ylim()
        ax.set_ylim(top=high * (high / low) ** 0.2 if low > 0 else 3 * high)  # room for the legend
        ax.legend(loc="upper right", fontsize=6, handlelength=2, labelspacing=0.2, borderaxespad=0)


curves = analysis.curves(runs)
figure, panels = plots.subplots(1, len(goals), height=2.6, squeeze=False)
leading_curves(curves, panels[0])
chapter.figure(
    figure, "scalar-top-five",
    "Mean RPD of the best order so far, for up to five methods that end lowest. The scale is logarithmic.",
    alt="For each objective, falling curves of RPD against generation for the leading methods.",
)  # fmt: skip

figure, panels = plots.subplots(len(goals), 1, height=2.9 * len(goals), squeeze=False)
for goal, ax in zip(goals, panels.flat, strict=True):
    plots.legend(plots.convergence(select(curves, objective=goal), ax, log=True))
chapter.figure(
    figure, "scalar-all", "The same for every method. Each legend is in order of final RPD.",
    alt="For each objective, curves of RPD against generation for all the methods.",
)  # fmt: skip

# %%
early = max(generations // 4, 1)
at_early = select(curves, generation=early).drop(columns="generation")
changes = {
    prose.objective(goal): prose.leads(at_early, "rpd", objective=goal)
    for goal in goals
    if analysis.leaders(at_early, "rpd", objective=goal) != analysis.leaders(summary, "rpd", objective=goal)
}
chapter.say(
    f"The budget is part of the result: stopped at generation {early}, {evidence.by_leader(changes)}."
    if changes
    else f"Stopping at generation {early} would change no leader."
)

# %% [markdown]
# ## Two checks on RPD
#
# Both checks are this book's. First, RPD is relative to the field, so it cannot say whether the field is any
# good. The gap to each instance's best-known value can.

# %%
known = scores[scores.groupby("objective")["best_known_gap"].transform(lambda gaps: gaps.notna().all()) == 1]
if known.empty:
    chapter.say("No objective has a best-known value on all of these instances.")
else:
    gaps = analysis.summarise(known, ["rpd", "best_known_gap"], place="rpd")
    chapter.table(
        gaps[gaps["metric"] != "place"], "scalar-best-known", "RPD beside the gap to the best-known value."
    )
    least = select(gaps, metric="best_known_gap").groupby("objective", sort=False)["value"].min()
    closest = [f"{gap:.2f}% on {prose.objective(goal)}" for goal, gap in least.items()]
    chapter.finding(
        "best-known", f"The smallest mean gap to the best-known values is {' and '.join(closest)}."
    )

# %% [markdown]
# Second, the best idle time of a block can be zero. One unit of idle time then costs 100 points of RPD, and
# a few such blocks can decide a mean. Absolute excess, in time units, and mean rank have no such pole.

# %%
if "idle_time" in goals:
    idle = select(scores, objective="idle_time")
    views = analysis.summarise(idle, ["rpd", "excess", "rank"], place="excess")
    chapter.table(views, "scalar-idle", "Idle time by three measures, in order of absolute excess.")
    at_zero = idle[idle["value"] == idle["excess"]]
    pole = (
        f"The best idle time is zero in {len(at_zero) / len(idle):.0%} of the blocks, which supply "
        f"{at_zero['rpd'].sum() / (idle['rpd'].sum() or 1):.0%} of the field's total RPD."
        if len(at_zero)
        else "No block here has a best idle time of zero."
    )
    measures = {"RPD": "rpd", "absolute excess": "excess", "mean rank": "rank"}
    leads = evidence.by_leader({words: prose.leads(views, m) for words, m in measures.items()}, "by")
    chapter.finding("idle", f"{pole} On idle time, {leads}.")
else:
    chapter.say("Idle time is not among this build's objectives.")

# %% [markdown]
# ## By number of machines
#
# The study also splits ta001-030 into Taillard's three groups of ten. All have 20 jobs, on 5, 10 and 20
# machines, so the search space is the same in each. Some of our unstated settings were fitted on the first
# group; the other two are the fair test of the {doc}`replication <replication>`.

# %%
parts = [chapter.runs(field, group, objectives, seeds=strata_seeds, **budget) for group in strata_instances]
parts.append(pd.concat(parts).drop_duplicates(["method", "instance", "objective", "seed"]))
strata = {analysis.span(part["instance"]): part for part in parts}
tables = {}
for number, (name, part) in enumerate(strata.items(), 1):
    own = f"scalar-{name}" in study.PROTOCOLS
    tables[name] = chapter.reported(
        f"scalar-{name}" if own else "scalar-ta001-030", part, f"The field on {prose.text(name)}.",
        suffix="" if own else f"part{number}", metrics=["place", "rpd", "rank", "win"], folded=True,
    )  # fmt: skip

# %% [markdown]
# The panels draw those tables, with a row of panels for each group and a last one for all together.

# %%
figure, panels = plots.subplots(len(strata), len(goals), height=2.3 * len(strata), squeeze=False)
for (name, table), row in zip(tables.items(), panels, strict=True):
    for goal, ax in zip(goals, row, strict=True):
        plots.ranking(select(table, objective=goal), "rpd", ax)
        ax.set_title(plot_text(f"{prose.heading(goal)}, {name}"), size=8)
chapter.figure(
    figure, "scalar-rankings",
    "Mean RPD, best first, with 95% intervals over seeds. Black strokes mark any reported values.",
    alt="A grid of rankings of the methods by RPD, one for each group of instances and objective.",
)  # fmt: skip

figure, panels = plots.subplots(len(strata), len(goals), height=2.1 * len(strata), squeeze=False)
for (name, part), row in zip(strata.items(), panels, strict=True):
    leading_curves(analysis.curves(part), row)
    for goal, ax in zip(goals, row, strict=True):
        ax.set_title(plot_text(f"{prose.heading(goal)}, {name}"), size=8)
chapter.figure(
    figure, "scalar-strata-convergence", "Convergence of the leading methods in each group of instances.",
    alt="A grid of curves of RPD against generation, one panel for each group of instances and objective.",
)  # fmt: skip

# %%
lines, steady = [], 0
for goal in goals:
    leads = {name: prose.leads(table, "rpd", objective=goal) for name, table in tables.items()}
    steady += len(set(leads.values())) == 1
    lines.append(f"- **{prose.heading(goal)}**: {evidence.by_leader(leads)}.")
chapter.finding(
    "strata",
    f"The leader is the same in every group of instances on {steady} of "
    f"{prose.count(len(goals), 'objective')}.",
)
chapter.say("\n".join(lines))

# %% [markdown]
# ## Limits
#
# Intervals show seed noise on these instances, not how a method would do on others. The comparators run as we
# read the study, which is not always as their authors published them; the
# {doc}`baselines chapter <baselines>` adds the published forms and methods that are not EDAs, and the
# {doc}`sensitivity chapter <sensitivity>` varies the settings that the study leaves open.
