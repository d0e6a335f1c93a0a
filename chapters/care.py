# %% [markdown]
# # CARE: three experts, one population
#
# Edges, positions and relative order each capture something about a good schedule, and which matters most is
# not known beforehand. CARE runs a model of each side by side, and gives more of the next generation to the
# *expert* whose offspring rank best. Does the mixture match its best member?
#
# The study's evidence is a pilot: five instances and one seed. One seed's digits cannot match ours, so each
# table is repeated on several seeds, to see whether the reported value lies within their range. The
# {doc}`claims chapter <claims>` tests the differences, and the {doc}`ablations <care-ablations>` the design.

# %% tags=["parameters"]
field = "with-care"
pilot_grid = "pilot"
repeat_grid = "repeat"  # its seeds, on the pilot's instances
example_grid = "example"  # its first instance and seed
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import numpy as np

from permeda import analysis
from permeda.analysis import select
from permeda.ranges import expand_instances, parse_seeds
from permeda.report import Chapter, diagrams, evidence, leads, plots, prose

chapter = Chapter()
study = chapter.study
pilot = evidence.Pilot(chapter, study.grid(pilot_grid).seeds, study.grid(repeat_grid).seeds)

# %% [markdown]
# ## The controller
#
# The experts are {doc}`EHBSA and NHBSA <comparators>` and {doc}`ROSE <rose>`. Each fills its own block of the
# offspring with its own sampler, without a template (CARE/WO) or {doc}`with one <coin>` (CARE/WT), and learns
# from that block alone. The blocks start equal, and are resized after every generation:
#
# 1. **Rank** all the offspring, from $r_i = 0$ for the best to 1 for the worst. Ties are averaged.
# 2. **Score** expert $k$ by its utility, $u_k = 1 - \operatorname{mean}_{i \in k} r_i$.
# 3. **Smooth** that into a credit, $c_k \leftarrow m\,c_k + (1 - m)\,u_k$.
# 4. **Allocate** the share $w_k = f + (1 - 3f)\,e^{c_k/T} / \sum_l e^{c_l/T}$, rounded to whole offspring.
#    The floor $f$ keeps every expert learning.

# %%
used = study.method("CARE/WT").settings
floor, temperature = used["least_share"], used["temperature"]
chapter.say(
    f"Here CARE/WT has a memory $m = {used['memory']:g}$, a floor $f = {floor:g}$ and a temperature "
    f"$T = {temperature:g}$, and measures utility by {used['credit']}."
)
alt = "Three experts fill one population, and a controller turns their offspring's ranks into new shares."
chapter.figure(diagrams.care_loop(), "care-loop", "One generation of CARE.", alt)

# %% [markdown]
# One run shows the mechanism, beside each expert running alone on the same budget.

# %%
grid = study.grid(example_grid)
seed = parse_seeds(grid.seeds)[0]
example = chapter.runs("experts", grid.problems[:1], ["makespan"], seeds=seed)
where = f"{prose.text(example['instance'].iloc[0])}, seed {seed}"
figure, (top, bottom) = plots.subplots(2, 1, height=4.6, sharex=True, height_ratios=[3, 2])
plots.legend(plots.convergence(analysis.curves(example, "value"), top))
plots.legend(plots.convergence(analysis.traces(select(example, method="CARE/WT"), "share"), bottom))
top.set(title="", xlabel="", ylabel="Best makespan so far")
bottom.set(title="", ylabel="CARE/WT's shares", ylim=(0, None))
alt = "Best makespan by generation for CARE and its experts, above the experts' shares within CARE."
chapter.figure(figure, "care-convergence", f"Makespan on {where}, and CARE/WT's allocation under it.", alt)

# %% [markdown]
# ## Who gets the offspring?
#
# Shares are averaged over generations and instances; *least* and *most* are over the objectives. The study
# gives only round numbers, so this protocol is our inference.

# %%
care_runs = chapter.runs("cares", pilot_grid, "scalar", seeds=pilot.seeds)
allocation = pilot.table("care-allocation", care_runs, "Each expert's share of the offspring.")
if used["credit"] == "rank":
    lead = study.population / 2 / (study.population - 1)  # in utility, over two equal rivals
    ceiling = floor + (1 - 3 * floor) / (1 + 2 * np.exp(-lead / temperature))
    chapter.say(f"For scale: an expert whose every child beats two equal rivals' earns {ceiling:.0%}.")

# %% [markdown]
# ## Against its own experts
#
# Ranks here are dense: tied methods share a rank and the next follows without a gap. *Gap* is the percentage
# above the best of these methods, or the plain difference where that best is zero.

# %%
expert_runs = chapter.runs("experts", pilot_grid, "scalar", seeds=pilot.seeds)
caption = "Best value found on each instance, in time units. Any method called best has the lowest mean."
pilot.table("care-experts", expert_runs, caption, folded=True)
among_experts = pilot.table("care-experts-summary", expert_runs, "CARE/WT and its experts.")

# %% [markdown]
# ## In the whole field
#
# The pilot then adds CARE/WT to the field of the {doc}`scalar chapter <scalar>`, this time averaging tied
# ranks. It calls a method robust if the mean of its ranks on the separate objectives is low. The column with
# the objectives' joined name holds that mean; it is not a Pareto run.

# %%
runs = chapter.runs(field, pilot_grid, "scalar", seeds=pilot.seeds)
in_field = pilot.table("pilot-field", runs, "The field with CARE/WT, in order of mean rank.", folded=True)
robustness = pilot.table("pilot-robustness", runs, "Mean rank across the objectives.")

# %%
repeated = select(runs, seed=pilot.repeat)
overall = select(robustness, objective="+".join(runs["objective"].unique()))
ranks, place = analysis.standings(overall, "rank"), analysis.standings(overall, "place")["CARE/WT"]
rival = ranks.drop("CARE/WT").index[0]
headline = (
    f"CARE/WT is {prose.ordinal(place)} by mean rank across objectives: {ranks['CARE/WT']:.2f}, against "
    f"{ranks[rival]:.2f} for the best other method, {prose.text(rival)} ({leads.scope(repeated)})."
)
if runs["instance"].isin(expand_instances("ta001-005")).any():
    headline += " CARE's unstated settings were fitted on ta001-005, so this is no independent test."
chapter.finding("headline", headline)
chapter.macro("carePlace", place, ".0f")

# %%
by_seed = analysis.scalar_scores(repeated, ties="average").pivot_table("rank", "seed", "method").round(9)
firsts = (by_seed["CARE/WT"] == by_seed.min(axis=1)).sum()
chapter.finding(
    "robustness",
    f"Judged on one seed at a time, as in the study's pilot, CARE/WT has the best or joint best mean rank "
    f"on {firsts} of {prose.count(len(by_seed), 'seed')} ({leads.scope(repeated)}).",
)
