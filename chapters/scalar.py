# %% [markdown]
# # One objective at a time
#
# Which EDA finds the best order for makespan, for flow time and for idle time, and does the answer depend on
# the shop? This chapter recomputes the study's five scalar tables and their figures. Values marked *reported*
# are the study's; all others come from our runs.
#
# Every method gets the same budget on the same instances and seeds. One instance with one seed is a *block*,
# and a run is scored by its relative percentage deviation from the best value $f^*$ in its block:
#
# $$\mathrm{RPD} = 100\,\frac{f - f^*}{\max(f^*, 1)}.$$
#
# Tied runs share the better rank, and each counts as a win. The statistical comparisons are this book's:
# seeds are averaged within each instance, and one method *beats* another only if the
# {doc}`comparison <manual/analysis>` shows it. Having the best mean is less than that.

# %% tags=["parameters"]
field = "main"
grid = "ten-seeds"
strata_grid = "strata"
objectives = "scalar"
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import pandas as pd

from permeda import analysis
from permeda.analysis import select
from permeda.report import Chapter, leads, plots, prose

chapter = Chapter()

# %% [markdown]
# ## The main comparison
#
# The study's main table has 200 blocks and does not name their instances. Its values fit ta001-020 on ten
# seeds.

# %%
runs = chapter.runs(field, grid, objectives)
scores = analysis.score(runs)
summary = chapter.reported(
    "scalar-ten-seeds", runs, "The field, in order of mean RPD.", metrics=["place", "rpd", "win"]
)

# %%
chapter.say(leads.by_objective(scores, "rpd"))
chapter.finding("headline", f"By RPD, {leads.who(summary, 'rpd')} ({leads.scope(runs)}).")

for objective in runs["objective"].unique():
    name = objective.title().replace("_", "")
    chapter.macro(f"leader{name}", ", ".join(analysis.leaders(summary, "rpd", objective=objective)))
    chapter.macro(f"leaderRpd{name}", analysis.standings(summary, "rpd", objective=objective).min(), ".3f")

# %% [markdown]
# ## Convergence
#
# A final value hides when it was reached. The curves follow the best order found so far, measured against
# the block's final best, first for the leading methods and then for the whole field.

# %%
curves = analysis.curves(runs)
chapter.figure(
    plots.panels(curves, plots.convergence, height=3, top=5, log=True),
    "scalar-top-five",
    "Mean RPD of the best order so far, for up to five methods that end lowest. The scale is logarithmic.",
    alt="For each objective, falling curves of RPD against generation for the leading methods.",
)
chapter.figure(
    plots.panels(curves, plots.convergence, columns=1, log=True),
    "scalar-all",
    "The same for every method.",
    alt="For each objective, curves of RPD against generation for all the methods.",
)

# %% [markdown]
# The budget is part of the result, so we also ask who leads a quarter of the way through.

# %%
early = max(curves["generation"].max() // 4, curves["generation"].min())
chapter.say(f"Stopped at generation {early}, {leads.who(select(curves, generation=early), 'rpd')}.")

# %% [markdown]
# ## Two checks on RPD
#
# Both checks are this book's. First, RPD is relative to the field, so it cannot say whether the field is any
# good. The gap to each instance's best-known value can.

# %%
known = scores.groupby("objective").filter(lambda rows: rows["best_known_gap"].notna().all())
if known.empty:
    chapter.say("No objective has a best-known value on all of these instances.")
else:
    gaps = analysis.summarise(known, ["rpd", "best_known_gap"], place="rpd")
    chapter.table(gaps, "scalar-best-known", "RPD beside the gap to the best-known value.")
    least = select(gaps, metric="best_known_gap").groupby("objective", sort=False)["value"].min()
    sizes = " and ".join(f"{gap:.2f}% on {prose.objective(name)}" for name, gap in least.items())
    chapter.finding(
        "best-known", f"The smallest mean gap to the best-known values is {sizes} ({leads.scope(runs)})."
    )

# %% [markdown]
# Second, the best idle time of a block can be zero. One unit of idle time then costs 100 points of RPD, and
# a few such blocks can decide a mean. Absolute excess, in time units, and mean rank have no such pole.

# %%
idle = scores[scores["objective"] == "idle_time"]
if idle.empty:
    chapter.say("Idle time is not among these objectives.")
else:
    views = analysis.summarise(idle, ["rpd", "excess", "rank"], place="excess")
    chapter.table(views, "scalar-idle", "Idle time by three measures, in order of absolute excess.")
    at_zero = idle[idle["value"] == idle["excess"]]
    sentence = (
        f"On idle time, {prose.leads(views, 'rpd')} by RPD, {prose.leads(views, 'excess')} by absolute "
        f"excess and {prose.leads(views, 'rank')} by mean rank ({leads.scope(runs)})."
    )
    if at_zero["rpd"].any():
        sentence += (
            f" The best idle time is zero in {len(at_zero) / len(idle):.0%} of the blocks, and those supply "
            f"{at_zero['rpd'].sum() / idle['rpd'].sum():.0%} of the field's total RPD."
        )
    chapter.finding("idle", sentence)

# %% [markdown]
# ## By number of machines
#
# The study also splits ta001-030 into Taillard's three groups of ten. All have 20 jobs, on 5, 10 and 20
# machines, so the search space is the same in each. Some of our unstated settings were fitted on the first
# group; the other two are the fair test of the {doc}`replication <replication>`.

# %%
strata_runs = chapter.runs(field, strata_grid, objectives)
protocols = chapter.study.module("tables").PROTOCOLS
printed = {plan.machines: id for id, plan in protocols.items() if id.startswith("scalar-") and plan.machines}
layout = {"metrics": ["place", "rpd", "rank", "win"], "folded": True}

strata, summaries = {}, {}
for machines, part in strata_runs.groupby("machines"):
    name = f"{machines} machines"
    id, suffix = (printed[machines], "") if machines in printed else ("scalar-ta001-030", f"m{machines}")
    strata[name] = part
    summaries[name] = chapter.reported(id, part, f"The shops with {name}.", suffix, **layout)

strata["All shops"] = strata_runs
summaries["All shops"] = chapter.reported("scalar-ta001-030", strata_runs, "All the shops.", **layout)

# %% [markdown]
# The panels draw those tables, with a row for each number of machines and a last one for all together.

# %%
rankings = pd.concat(summaries, names=["stratum"]).reset_index("stratum")
strata_curves = pd.concat({name: analysis.curves(part) for name, part in strata.items()}, names=["stratum"])
strata_curves = strata_curves.reset_index("stratum")
panels = {"by": ["stratum", "objective"], "columns": strata_runs["objective"].nunique()}

chapter.figure(
    plots.panels(rankings, plots.ranking, **panels, height=2.2, metric="rpd"),
    "scalar-rankings",
    "Mean RPD, best first. Any bars are 95% intervals over seeds, and any black strokes reported values.",
    alt="A grid of rankings of the methods by RPD, one for each number of machines and objective.",
)
chapter.figure(
    plots.panels(strata_curves, plots.convergence, **panels, height=2, top=5, log=True),
    "scalar-strata-convergence",
    "Convergence of the leading methods for each number of machines.",
    alt="A grid of curves of RPD against generation, one panel for each number of machines and objective.",
)

# %%
by_size = [
    f"On {prose.objective(objective)}, {leads.who(rows, 'rpd', by='stratum')}."
    for objective, rows in rankings[rankings["stratum"] != "All shops"].groupby("objective", sort=False)
]
chapter.finding("strata", f"{' '.join(by_size)} The measure is RPD ({leads.scope(strata_runs)}).")

# %% [markdown]
# ## Limits
#
# The intervals in the tables show seed noise on these instances, not how a method would do on others. The
# comparators run as we read the study, which is not always as their authors published them; the
# {doc}`baselines chapter <baselines>` adds the published forms and methods that are not EDAs, and the
# {doc}`chapter on representations <representations>` tunes the settings that the study leaves open.
