# %% [markdown]
# # Which representation suits which objective?
#
# A model may learn which job follows which (*edges*), where each job stands (*positions*), how far apart two
# jobs stand (*distances*), or a central order and its spread (*rankings*). Here the methods are
# {doc}`tuned with equal effort <manual/tuning>`, and then tested on other shops.

# %% tags=["parameters"]
field = "tuned"
grid = "tuned"
long_grid = "long-runs"
nsga_grid = "nsga"
compared = ["edges", "positions", "distances", "rankings"]
conclusions = ["C02", "C04", "C21", "C22", "C51", "H01", "H03", "H04", "H05"]
with_asides = ["H03"]  # The others' asides would need further runs.
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
from dataclasses import replace

import pandas as pd

from permeda import analysis, claims
from permeda.analysis import select
from permeda.report import Chapter, notes, plots, prose, representations, rivals
from permeda.settings import search_ranges

chapter = Chapter()
study = chapter.study
objectives = study.objectives(["scalar", "pairs"])
chosen = representations.choose(study, field, objectives, compared)


# %%
def run_chosen(grid, budget):
    groups = chosen.groupby("objective", sort=False)["label"]
    parts = [study.runs(list(labels), grid, [goal], tuned=True, budget=budget) for goal, labels in groups]
    return pd.concat(parts, ignore_index=True)


runs = {
    "a tenth of the budget": run_chosen(grid, 0.1),
    "the usual budget": study.runs(field, grid, objectives, tuned=True),
    "ten times the budget": run_chosen(long_grid, 10),
}
tenth, usual, tenfold = runs
scores = {budget: analysis.score(runs[budget]) for budget in runs}
tests = {budget: representations.compare(scores[budget], chosen) for budget in runs}
evaluations = {budget: study.population * runs[budget]["generations"].max() for budget in runs}
scope = {budget: f"{rivals.scope(runs[budget])}, {evaluations[budget]:,} evaluations" for budget in runs}
table = chapter.link("table", "table-representations-tests")

# %%
chapter.finding(
    "headline",
    f"Among representations tuned alike ({scope[usual]}), {representations.answer(tests[usual])} ({table}). "
    f"{representations.template_record(tests[usual])} {representations.outsiders(scores[usual], chosen)}",
)
if untuned := [name for name in runs[usual]["method"].unique() if name.endswith("(untuned)")]:
    chapter.say(f"These keep their declared settings until `permeda tune` is run: {prose.names(untuned)}.")

chapter.figure(
    plots.losses(tests, chosen.drop_duplicates("cell").set_index("cell")),
    "representations-losses",
    "Each representation's mean loss to the best, at three budgets. Markers are filled with a template and "
    "hollow without; ranking models have no template form. A bar wholly beyond the dotted margin shows a "
    "loss worth claiming. A budget's 95% intervals hold together, for every pair. Scales differ by panel.",
    alt=f"Losses by budget and objective. At {usual}, the best are {representations.leaders(tests[usual])}.",
)

# %% [markdown]
# ## Alone, in pairs, and with a template
#
# Each row of the figure is one method: of those with that representation, the one that did best on the
# *tuning* shops for that objective. So the test shops play no part in choosing it. Each method was tuned
# once, so the intervals cover the luck of the shops and runs, but not that of the tuning.

# %%
opening = f"Methods were tuned alike, and then tested ({scope[usual]}; {table})."
for key, group in ("single", "scalar"), ("pairs", "pairs"):
    rows = select(tests[usual], objective=study.objectives(group))
    chapter.finding(key, f"{opening} {representations.details(rows)}")
chapter.finding("template", f"{opening} {representations.templates(tests[usual])}")

caption = "Each representation minus the best, and each with a template minus without, at"
chapter.table(tests[usual], "representations-tests", f"{caption} {usual}.", folded=True)
names = chosen.pivot_table("method", "cell", "objective", "first", sort=False).rename(columns=prose.heading)
chapter.table(names.rename_axis("representation"), "representations-chosen", "The method behind each row.")

# %% [markdown]
# ## At a tenth and at ten times the budget
#
# The methods and their settings stay those tuned at the usual budget. This shows how those settings carry
# over, and not what each representation could do if it were tuned for a shorter or a longer run.

# %%
ids = {tenth: "representations-tenth", tenfold: "representations-tenfold"}
sentences = [
    f"At {budget} ({scope[budget]}), with the settings tuned at the usual one, "
    f"{representations.answer(tests[budget])} ({chapter.link('table', f'table-{id}')})."
    for budget, id in ids.items()
]
chapter.finding("budget", "\n\n".join(sentences))
for budget, id in ids.items():
    chapter.table(tests[budget], id, f"{caption} {budget}.", folded=True)

# %% [markdown]
# ## The whole tuned field
#
# This includes the hybrids of edges and positions, and CARE/WT, which mixes three representations.
# Below the table, population times generations gives the budget, which a tuned population size keeps.

# %%
whole = representations.means(scores[usual]).rename(columns=prose.heading)
chapter.table(
    whole,
    "representations-field",
    "Every method's mean at the usual budget: RPD, but the excess for idle time (lower is better), and "
    "hypervolume for pairs (higher is better).",
    best={column: "max" if "+" in column else "min" for column in whole},
)
chapter.say("\n".join(f"- {notes.grid(frame)} {chapter.keep(frame)}" for frame in runs.values()))

# %% [markdown]
# ## What tuning gained
#
# Gains are measured on the tuning shops with fresh seeds, so they may be smaller on other shops. One tuning,
# *several*, serves all the pairs. `hole_share` is tuned only with a template, and `pareto_survival` on pairs.

# %%
tuning = pd.DataFrame(
    {"method": name, "objective": goal, "gain": entry["untuned_loss"] - entry["loss"], **entry}
    for name in study.names(field)
    for goal, entry in study.tuning.get(name, {}).items()
)
if len(tuning):
    gains = tuning.pivot_table("gain", "method", "objective", sort=False).rename(columns=prose.heading)
    about = "The gain over the declared settings, in standard deviations of a random order's value."
    chapter.table(gains, "representations-gains", about)
    changes = [", ".join(f"{key} = {value}" for key, value in each.items()) for each in tuning["settings"]]
    settings = tuning[["method", "objective", "trials"]].assign(changes=changes)
    chapter.table(settings, "representations-settings", "The tuned settings.", folded=True)

ranges = pd.DataFrame(
    (name, (", " if isinstance(span, list) else " to ").join(map(str, span)), each.name)
    for each in study.field(field)
    for name, span in search_ranges(each.algorithm).items()
).set_axis(["setting", "range", "methods"], axis=1)
ranges = ranges.groupby(["setting", "range"]).agg(", ".join)
chapter.table(ranges, "representations-ranges", "The search ranges.", folded=True)

# %% [markdown]
# ## Which conclusions survive tuning?
#
# These are the checks of the {doc}`claims chapter <claims>`, which gives the verdicts before tuning. Where
# one needs all three objectives at once, methods keep the settings tuned on pairs.

# %%
evidence = claims.Evidence(study).after_tuning()
listed = [claim for claim in study.module("claims").CLAIMS if claim.id in conclusions]
listed = [claim if claim.id in with_asides else replace(claim, asides=()) for claim in listed]
judged = [claims.judge(claim, evidence) for claim in listed]
verdicts = pd.Series({f"“{prose.text(each.claim.text)}” ({each.claim.id})": each.verdict for each in judged})
words = {"holds": "Holding", "fails": "Failing", "undecided": "Undecided", "untested": "Untested"}
chapter.finding(
    "survive",
    f"The study's conclusions were judged again after equal tuning, at {usual} on "
    f"{prose.count(len(study.grid('tuned').problems), 'shop')} "
    f"({chapter.link('effect sizes', 'table-representations-claims')}).\n\n"
    + "\n\n".join(f"**{words[key]}:** {'; '.join(rows.index)}." for key, rows in verdicts.groupby(verdicts)),
)
parts = claims.part_table(judged)
about = "Each check of those claims, after tuning. A claim's intervals, low to high, hold together."
columns = ["id", "role", "check", "unit", "effect", "low", "high", "verdict"]
formats = dict.fromkeys(["effect", "low", "high"], ",.3f")
chapter.table(parts[columns], "representations-claims", about, formats=formats, folded=True)
chapter.say(f"With each check's rival and bound: {chapter.csv(parts, 'tuned-checks')}.")
if (parts["verdict"] != "untested").any():
    chapter.keep(evidence.runs()[runs[usual].columns])

# %% [markdown]
# ## Beside NSGA-II
#
# NSGA-II is pymoo's. It is slow, so it has few shops and is **not tuned**, which favours the other side.

# %%
pair = study.objectives("pair")[0]
entrants = chapter.runs(list(select(chosen, objective=pair)["label"]), nsga_grid, [pair], tuned=True)
contest = pd.concat([entrants, chapter.runs("NSGA-II", nsga_grid, [pair])], ignore_index=True)
nsga = analysis.compare(analysis.score(contest), against="NSGA-II")
outcomes = [f"{outcome} for {prose.names(rows['a'])}" for outcome, rows in nsga.groupby("outcome")]
first = nsga.loc[nsga["difference"].idxmax()]
side, verb = ("a", "is ahead of") if first["difference"] > 0 else ("b", "trails")
chapter.finding(
    "nsga",
    f"On {prose.objective(pair)}, {prose.text(first['a'])}, the best of the tuned representations by mean, "
    f"{verb} pymoo's untuned NSGA-II by {representations.gain(first, side)}. Against NSGA-II, the fronts are "
    f"{'; '.join(outcomes)} ({rivals.scope(contest)}, {usual}; "
    f"{chapter.link('table', 'table-representations-nsga')}).",
)
chapter.table(nsga, "representations-nsga", "Each representation's tuned method minus untuned NSGA-II.")
