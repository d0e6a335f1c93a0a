# %% [markdown]
# # What makes ROSE work?
#
# ROSE/WT joins three ideas: it learns how far apart jobs lie, it refers to several placed jobs at once, and
# it keeps half of a parent. The study ranks six variants ({doc}`rose`) and plans the experiments that would
# tell those ideas apart. This chapter runs them and adds one of its own. The headings give their numbers
# among the study's 18 planned experiments.
#
# Each comparison is an arm minus its baseline on the same instances and seeds. Seeds are averaged within an
# instance, and the instances are the sample. Idle time is measured in time units, since its best is often 0.

# %% tags=["parameters"]
rival_methods = ["NB-COIN/WT", "NHBSA/WT", "RK-EDA"]
objectives = ["makespan", "flow_time"]
instances = "ta001-030"
seeds = "42,2026"
population = 100
generations = 400
settings = {}
selection_objectives = ["makespan"]
selection_shares = [0.2, 0.3, 0.4, 0.5]
retained_shares = [0, 0.25, 0.75]
budget_multiples = [1, 2, 4]
variant_objectives = ["makespan", "flow_time", "idle_time"]
variant_instances = "ta021-030"
variant_seeds = "42,2026-2029"

# %%
import numpy as np
import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import ablation, study
from permeda.report import Chapter, prose
from permeda.report.ablation import mean_change, sentence, show, tally

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "rose-ablations", objectives=objectives, instances=instances, seeds=seeds, **budget, settings=settings,
    variant_instances=variant_instances, variant_seeds=variant_seeds,
)  # fmt: skip
methods = {each.name: each for each in study.configure([*permeda.ROSES, *rival_methods], settings)}
roses, rose = [methods[name] for name in permeda.ROSES], methods["ROSE/WT"]


def ablate(bases, changes, objectives):
    arms, pairs = ablation.arms(bases, changes)
    scores = ablation.score(chapter.runs(arms, instances, objectives, seeds, **budget))
    return ablation.contrasts(scores, pairs)


# %% [markdown]
# ## With and without a template (P17)
#
# The first two sections test the runs behind the study's table of variants.

# %%
variants = ablation.score(chapter.runs(roses, variant_instances, variant_objectives, variant_seeds, **budget))
templates = ablation.contrasts(variants, [(f"{n}/WT", f"{n}/WO") for n in ("ROSE", "SR-ROSE", "SH-ROSE")])
show(chapter, templates, "rose-ablations-templates", "Each variant with a template against itself without.")
chapter.finding("P17", sentence(templates, "The variant with a template"))

# %% [markdown]
# ## Compact statistics and several references (P18)
#
# SR-ROSE and SH-ROSE both refer to one placed job. They differ in keeping four statistics of each distance or
# its whole histogram. ROSE and SR-ROSE keep the same statistics, and ROSE averages over several references.

# %%
steps = {"Compact statistics": ("SR-ROSE", "SH-ROSE"), "Several references": ("ROSE", "SR-ROSE")}
parts = ablation.contrasts(
    variants, [(a + end, b + end) for a, b in steps.values() for end in ("/WT", "/WO")]
)
show(chapter, parts, "rose-ablations-parts", "One change to the model at a time.")
compact = parts["a"].str.startswith("SR-")
chapter.finding(
    "P18",
    f"""Against the histogram, the compact model is {tally(parts[compact])}. Against one reference, the model
    with several is {tally(parts[~compact])}.""",
)

# %% [markdown]
# The models also differ in cost. The table gives the CPU time of those runs, which depends on the machine,
# and the memory that a model's arrays take up as the number of jobs grows.


# %%
def kilobytes(method, jobs):
    model = permeda.start(permeda.generate(jobs, 5, 1), method, "makespan").models[0]
    return sum(part.nbytes for part in vars(model).values() if isinstance(part, np.ndarray)) / 1000


memory = {f"kilobytes_{jobs}": {each.name: kilobytes(each, jobs) for each in roses} for jobs in (20, 100)}
for column in memory:
    analysis.define_metric(column, f"kB at {column.partition('_')[2]} jobs", "lower", ",.0f")
costs = variants.assign(**{column: variants["method"].map(sizes) for column, sizes in memory.items()})
costs = analysis.summarise(costs, ["seconds", *memory], by="method").assign(low=np.nan, high=np.nan)
chapter.table(costs, "rose-ablations-costs", "Mean CPU time of a run, and the size of the model.")
small, large = (sizes["SH-ROSE/WT"] / sizes["SR-ROSE/WT"] for sizes in memory.values())
chapter.say(
    f"SH-ROSE takes {small:.0f} times the memory of SR-ROSE at 20 jobs, and {large:.0f} times at 100."
)

# %% [markdown]
# ## The relational term switched off
#
# The comparisons above vary how distances are modelled, and none asks whether they help at all. This book
# adds that control. Dropping the term leaves only position counts, raised to a power that flattens them. So a
# second arm also gives the counts their full power, and is the fairer rival.

# %%
relation = ablate(
    [rose, methods["ROSE/WO"]],
    {"no distances": {"relation_power": 0}, "full positions": {"relation_power": 0, "position_power": 1}},
    objectives,
)
show(chapter, relation, "rose-ablations-relation", "ROSE without its relational term against ROSE with it.")
full = relation["label"].str.endswith("full positions")
chapter.finding(
    "relation",
    f"""With the relational term dropped, ROSE is {tally(relation[~full])}. With position counts at full power
    in its place, it is {tally(relation[full])}.""",
)

# %% [markdown]
# ## How much of the parent to keep (P16)
#
# ROSE/WT keeps half of its parent. With nothing kept, a child is drawn whole but must still beat its parent,
# so that arm separates the template from the survival rule that comes with it.

# %%
kept = ablate(
    [rose], {f"{share:.0%} kept": {"hole_share": 1 - share} for share in retained_shares}, objectives
)
show(chapter, kept, "rose-ablations-retention", "Other retained shares against the default.")
chapter.finding("P16", sentence(kept, "Against the default, another retained share"))

# %% [markdown]
# ## How many orders to learn from (P14)
#
# ROSE learns from the best tenth of its population. The sweep is shown whole, and no share is picked from it.

# %%
shares = {f"best {share:.0%}": {"selection_share": share} for share in selection_shares}
selection = ablate(roses, shares, selection_objectives)
show(chapter, selection, "rose-ablations-selection", "Other selection shares against the default.")
chapter.finding("P14", sentence(selection, "Against the default, another selection share"))

# %% [markdown]
# ## Longer runs (P15)
#
# The study suggests that ROSE/WT needs more generations than it was given. One long run of each method is
# read at several checkpoints, and every value is measured against the best at the last of them.

# %%
checkpoints = sorted(generations * multiple for multiple in budget_multiples)
rivals = [methods[permeda.method(name).name] for name in rival_methods]
long = chapter.runs([rose, *rivals], instances, objectives, seeds, population, checkpoints[-1])
stages = analysis.scalar_scores(
    pd.concat([ablation.checkpoint(long, at) for at in checkpoints], ignore_index=True)
)
means = stages.pivot_table("rpd", ["objective", "method"], "generations", sort=False)
chapter.table(
    means.rename(columns="{:,} generations".format),
    "rose-ablations-checkpoints",
    "Mean RPD (%) of the best order so far, against the best of the long runs.",
)
duels = {
    at: ablation.contrasts(
        rows, {f"vs {each.name} at {at:,}": (rose.name, each.name) for each in rivals}
    ).assign(at=at)
    for at, rows in stages.groupby("generations")
}
duels = ablation.one_family(*duels.values()).sort_values(
    ["objective", "b", "at"], ascending=[False, True, True]
)
show(chapter, duels, "rose-ablations-budget", "ROSE/WT against each rival, at each checkpoint.")
first, last = (duels[duels["at"] == at] for at in (checkpoints[0], checkpoints[-1]))
places = means.groupby("objective", sort=False).rank(method="min").xs(rose.name, level="method")
ends = [f"{prose.ordinal(place)} on {prose.objective(name)}" for name, place in places.iloc[:, -1].items()]
chapter.finding(
    "P15",
    f"""Against its rivals, ROSE/WT is {tally(first)} at {checkpoints[0]:,} generations, and {tally(last)} at
    {checkpoints[-1]:,}. It ends {prose.names(ends)}, of {len(rivals) + 1} methods.""",
)

# %% [markdown]
# ## What this supports

# %%
chapter.finding(
    "headline",
    f"""A template significantly improves ROSE in {(templates["outcome"] == "better").sum()} of
    {len(templates)} comparisons. Plain position counts in place of its relational term average
    {mean_change(relation[full])} (lower is better), significant in
    {(relation[full]["winner"] != "").sum()} of {full.sum()}.""",
)

# %% [markdown]
# Every instance here has 20 jobs unless the parameters say otherwise, and distances may matter more in longer
# orders. An undecided comparison is not evidence of no effect: read its interval.
# The window and the two powers are not stated by the study, and {doc}`sensitivity` varies them.
