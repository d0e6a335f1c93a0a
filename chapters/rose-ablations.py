# %% [markdown]
# # What makes ROSE work?
#
# ROSE/WT joins three ideas: it learns how far apart jobs lie, it refers to several placed jobs at once, and
# it keeps half of a parent (a *template*). The study ranks six variants ({doc}`rose`) and plans the
# experiments that would tell those ideas apart. This chapter runs them and adds one of its own. The headings
# give their numbers among the study's 18 planned experiments.
#
# Each comparison is a changed method (an *arm*) minus its baseline, on the same shops and seed, with the
# other settings untuned. RPD is the percentage above the best value found. Idle time is measured in time
# units, since its best is often 0.

# %% tags=["parameters"]
grid = "follow-up"
variant_grid = "large"  # that of the study's table of variants
objectives = ["makespan", "flow_time"]
retained_shares = [0, 0.25, 0.75]
selection_shares = [0.2, 0.3, 0.4, 0.5]
selection_objectives = ["makespan"]
rival_methods = ["NB-COIN/WT", "NHBSA/WT", "RK-EDA"]
budget_multiples = [1, 2, 4]
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import numpy as np
import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import ablation
from permeda.report import Chapter, leads
from permeda.report.ablation import sentence, show
from permeda.report.variants import ablate, measured

chapter = Chapter()
study = chapter.study

# %% [markdown]
# ## With and without a template (P17)
#
# Whether a template helps each ROSE is claim <a href="claims.html#claim-C44">C44</a>, which is judged on more
# shops. This section only describes the runs behind the study's table of variants, which the next uses too.

# %%
variants = analysis.score(chapter.runs("roses", variant_grid, "scalar"))
ranks = variants.pivot_table("rank", "model", "template", sort=False)
ranks = ranks.rename(columns={True: "With a template", False: "Without"})
chapter.table(ranks, "rose-ablations-templates", "Mean rank among the variants, over the objectives.")
chapter.finding(
    "P17",
    f"""The variants' mean rank is {ranks["With a template"].mean():.1f} with a template and
    {ranks["Without"].mean():.1f} without ({leads.scope(variants)}).""",
)

# %% [markdown]
# ## Compact statistics and several references (P18)
#
# SR-ROSE and SH-ROSE both refer to one placed job. They differ in keeping four statistics of each distance or
# its whole histogram. ROSE and SR-ROSE keep the same statistics, and ROSE averages over several references.
# With a template, that second comparison is claim <a href="claims.html#claim-C45">C45</a>.

# %%
compact = analysis.compare(variants, pairs=[("SR-ROSE/WT", "SH-ROSE/WT"), ("SR-ROSE/WO", "SH-ROSE/WO")])
several = analysis.compare(variants, pairs=[("ROSE/WO", "SR-ROSE/WO")])
parts = ablation.one_family(compact, several)
show(chapter, parts, "rose-ablations-parts", "One change to the model at a time.")
chapter.finding(
    "P18",
    f"""{sentence(parts[: len(compact)], "Against the whole histogram, keeping four statistics")}
    {sentence(parts[len(compact) :], "Without a template, against one reference, using several")}""",
)

# %% [markdown]
# The models also differ in cost. The table gives the CPU time of those runs, which depends on the machine,
# and the memory that a model's arrays take up as the number of jobs grows.

# %%
costs = variants.groupby("method", sort=False)[["seconds"]].mean()
for jobs in 20, 100:
    for rose in study.field("roses"):
        model = permeda.start(permeda.generate(jobs, 5, 1), rose, "makespan").models[0]
        arrays = [part for part in vars(model).values() if isinstance(part, np.ndarray)]
        costs.loc[rose.name, f"kB at {jobs} jobs"] = sum(part.nbytes for part in arrays) / 1000
chapter.table(
    costs,
    "rose-ablations-costs",
    "Mean CPU time of a run, and the size of the model.",
    formats=dict.fromkeys(costs.columns[1:], ",.0f"),
)

# %% [markdown]
# ## The relational term switched off
#
# The comparisons above vary how distances are modelled, and none asks whether they help at all. This book
# adds that control. Dropping the term leaves only position counts, raised to a power that flattens them. So a
# second arm also gives the counts their full power, and is the fairer rival. On idle time, the question is
# part of claim <a href="claims.html#claim-C51">C51</a>.

# %%
changes = {
    "no distances": {"relation_power": 0},
    "full positions": {"relation_power": 0, "position_power": 1},
}
_, relation = ablate(chapter, ["ROSE/WT", "ROSE/WO"], changes, grid, objectives)
show(chapter, relation, "rose-ablations-relation", "ROSE without its relational term against ROSE with it.")
dropped, replaced = (relation[relation["arm"] == arm] for arm in changes)
chapter.finding("relation", sentence(dropped, "With its distances dropped, ROSE"))
chapter.finding(
    "headline", measured(replaced, "With plain position counts in place of the distances between jobs, ROSE")
)

# %% [markdown]
# ## How much of the parent to keep (P16)
#
# By default ROSE/WT keeps half of its parent. With nothing kept, a child is drawn whole but must still beat
# its parent, so that arm separates the template from the survival rule that comes with it.

# %%
changes = {f"{share:.0%} kept": {"hole_share": 1 - share} for share in retained_shares}
_, kept = ablate(chapter, ["ROSE/WT"], changes, grid, objectives)
show(chapter, kept, "rose-ablations-retention", "Other retained shares against the usual one.")
chapter.finding("P16", sentence(kept, "Keeping another share of the parent"))

# %% [markdown]
# ## How many orders to learn from (P14)
#
# By default ROSE learns from the best tenth of its population. No share is picked from this sweep.

# %%
changes = {f"best {share:.0%}": {"selection_share": share} for share in selection_shares}
_, selection = ablate(chapter, "roses", changes, grid, selection_objectives)
show(chapter, selection, "rose-ablations-selection", "Other selection shares against the usual one.")
chapter.finding("P14", sentence(selection, "Learning from another share of the population"))

# %% [markdown]
# ## Longer runs (P15)
#
# The study suggests that ROSE/WT needs more generations than it was given. One long run of each method is
# read at several checkpoints, and every value is measured against the best at the last of them. On idle
# time, the suggestion is claim <a href="claims.html#claim-C41">C41</a>.

# %%
checkpoints = sorted(study.generations * multiple for multiple in budget_multiples)
long = chapter.runs(["ROSE/WT", *rival_methods], grid, objectives, generations=checkpoints[-1])
stages = analysis.score(pd.concat([ablation.checkpoint(long, at) for at in checkpoints], ignore_index=True))
means = stages.pivot_table("rpd", ["objective", "method"], "generations", sort=False)
chapter.table(
    means.rename(columns="{:,} generations".format),
    "rose-ablations-checkpoints",
    "Mean RPD (%) of the best order so far, against the best of the long runs.",
)

# %%
duels = []
for at, rows in stages.groupby("generations"):
    pairs = {f"{rival} at {at:,}": ("ROSE/WT", rival) for rival in study.names(rival_methods)}
    duels.append(analysis.compare(rows, pairs=pairs).assign(generations=at))
duels = ablation.one_family(*duels).sort_values("b", kind="stable")
show(chapter, duels, "rose-ablations-budget", "ROSE/WT against each rival, at each checkpoint.")
last = duels[duels["generations"] == checkpoints[-1]]
subject = f"Against its rivals after {checkpoints[-1]:,} generations, ROSE/WT"
chapter.finding("P15", measured(last.assign(label=last["b"]), subject))

# %% [markdown]
# ## Limits
#
# Distances may matter more in longer orders than those tested here. An undecided comparison is not evidence
# of no effect: read its interval. The study states neither the window nor the two powers;
# {doc}`representations` compares ROSE with its rivals after tuning. The study's own statements about ROSE are
# judged in {doc}`claims`.
