# %% [markdown]
# # CARE: three experts, one population
#
# Edges, positions and relative order each capture something about a good schedule, and which matters most is
# not known beforehand. CARE runs a model of each side by side, and gives more of the next generation to the
# *expert* whose offspring rank best. Does the mixture match its best member?
#
# The study's evidence is a pilot: five instances and one seed. Our random streams differ from the study's, so
# one seed's digits cannot match. What can be checked, given several seeds, is whether a reported value lies
# within their range.

# %% tags=["parameters"]
field = "with-care"
pilot_grid = "pilot"
repeat_grid = "repeat"  # its seeds, on the pilot's instances
example_grid = "example"  # its first instance and seed
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import numpy as np
import pandas as pd

from permeda import analysis
from permeda.analysis import select
from permeda.ranges import expand_instances, parse_seeds
from permeda.report import Chapter, ablation, diagrams, evidence, plots, prose

chapter = Chapter()
study = chapter.study
pilot = evidence.Pilot(chapter, study.grid(pilot_grid).seeds, study.grid(repeat_grid).seeds)

# %% [markdown]
# ## How an order is drawn
#
# CARE never blends its models: each order is drawn by one expert, with that expert's own sampler.
#
# - {doc}`EHBSA <comparators>` picks each next job by how often it followed the previous one in good orders.
# - {doc}`NHBSA <comparators>` picks a job for each position by how often it stood there.
# - {doc}`ROSE <rose>` picks a position for each job by its usual distance from the jobs just placed.
#
# Each expert fills its own block of the $N$ offspring and learns from that block alone. In CARE/WO it draws
# whole orders. In CARE/WT it starts from a *template*, a parent with some jobs taken out, and puts those jobs
# back. The child then replaces that parent only if it is better.
#
# ## The controller
#
# The blocks start equal. After every generation the controller resizes them in four steps.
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
# The table follows one such step in a real run of CARE/WT on makespan.

# %%
grid = study.grid(example_grid)
seed = parse_seeds(grid.seeds)[0]
example = chapter.runs("experts", grid.problems[:1], ["makespan"], seeds=seed)
where = f"{prose.text(example['instance'].iloc[0])}, seed {seed}"
care = select(example, method="CARE/WT")
result = care["result"].iloc[0]
share, utility, credit = (result.traces[name].astype(float) for name in ("share", "utility", "credit"))
experts = list(result.generators[: share.shape[1]])

now = min(20, len(share) - 1)
if now >= 2:
    step = {
        "Expert": experts,
        "Share before": share[now - 1],
        "Utility u": utility[now - 1],
        "Credit before": credit[now - 2],
        "Credit after": credit[now - 1],
        "Share after": share[now],
    }
    chapter.table(pd.DataFrame(step), "care-step", f"The controller in generation {now}, on {where}.")

# %% [markdown]
# The whole of that run is below, with the experts each running alone on the same budget. One run shows the
# mechanism, but cannot rank the methods.

# %%
figure, (top, bottom) = plots.subplots(2, 1, height=4.6, sharex=True, height_ratios=[3, 2])
plots.legend(plots.convergence(analysis.curves(example, "value"), top))
plots.legend(plots.convergence(analysis.traces(care, "share"), bottom))
top.set(title="", xlabel="", ylabel="Best makespan so far")
bottom.set(title="", ylabel="CARE/WT's shares", ylim=(0, None))
alt = "Best makespan by generation for CARE and its experts, above the experts' shares within CARE."
chapter.figure(figure, "care-convergence", f"Makespan on {where}, and CARE/WT's allocation under it.", alt)

# %% [markdown]
# ## Who gets the offspring?
#
# The next table averages each expert's share over generations and instances. *Least* and *most* are over the
# objectives. The study gives its shares only in passing, as round numbers, so this protocol is our inference.

# %%
care_runs = chapter.runs("cares", pilot_grid, "scalar", seeds=pilot.seeds)
allocation = pilot.table("care-allocation", care_runs, "Each expert's share of the offspring.")
instances = prose.text(analysis.span(care_runs["instance"]))
shares = [f"{analysis.standings(allocation, f'share_{e.lower()}')['CARE/WT']:.0f}% to {e}" for e in experts]
chapter.finding("allocation", f"On {instances}, CARE/WT gives {prose.names(shares)}.")

# %%
if used["credit"] == "rank":
    lead = study.population / 2 / (study.population - 1)
    rivals = len(experts) - 1
    ceiling = floor + (1 - len(experts) * floor) / (1 + rivals * np.exp(-lead / temperature))
    chapter.say(
        "Read these shares against the controller's reach. An expert whose every child beats all the others "
        f"leads them in utility by only {lead:.3f}. Against equal rivals that earns a share of "
        f"{ceiling:.1%}, where the floor alone would allow {1 - rivals * floor:.0%}. A mean near "
        f"{ceiling:.0%} therefore signals one expert's dominance, not a balance."
    )

# %% [markdown]
# ## Against its own experts
#
# The study compares CARE/WT with each expert alone, instance by instance, and then summarises. In its
# summary, ranks are dense: tied methods share a rank and the next follows without a gap. *Gap* is the
# percentage above the best of these methods, or the plain difference where that best is zero.

# %%
expert_runs = chapter.runs("experts", pilot_grid, "scalar", seeds=pilot.seeds)
caption = "Best value found on each instance, in time units. Any method called best has the lowest mean."
pilot.table("care-experts", expert_runs, caption, folded=True)
means = {
    prose.seeds(chosen): select(expert_runs, seed=chosen).pivot_table(
        "value", "method", "objective", sort=False
    )
    for chosen in (pilot.first, pilot.repeat)
}
means = pd.concat(means, names=["seeds"])
caption = "Those means over the instances, in time units."
chapter.table(means, "care-experts-means", caption, formats=dict.fromkeys(means, ",.1f"), folded=True)

# %%
among_experts = pilot.table("care-experts-summary", expert_runs, "CARE/WT and its experts.")

# %% [markdown]
# Ranks hide the size of a difference, so this book adds paired comparisons.

# %%
pairs = {f"against {name}": ("CARE/WT", name) for name in study.names("experts") if name != "CARE/WT"}
tests = analysis.compare(analysis.score(select(expert_runs, seed=pilot.repeat)), pairs=pairs)
ablation.show(chapter, tests, "care-against-experts", "CARE/WT against each of its experts alone.")
chapter.finding("experts", f"Against its own experts on {instances}, {ablation.sentence(tests, 'CARE/WT')}")

# %% [markdown]
# ## In the whole field
#
# The pilot then adds CARE/WT to the field of the {doc}`scalar chapter <scalar>`, this time averaging tied
# ranks. The study's HC-COIN is read as CNE-COIN.

# %%
runs = chapter.runs(field, pilot_grid, "scalar", seeds=pilot.seeds)
in_field = pilot.table("pilot-field", runs, "The field with CARE/WT, in order of mean rank.", folded=True)
figure = plots.panels(in_field, plots.ranking, height=3, metric="rank", spread="range")
caption = (
    f"Mean rank over {prose.count(len(pilot.repeat), 'seed')}. Any bar spans the seeds' own means, and any "
    "black stroke is the study's one-seed value."
)
chapter.figure(figure, "care-field", caption, "For each objective, the methods in order of mean rank.")

# %% [markdown]
# The study calls a method robust if the mean of its ranks on the separate objectives is low. In the table,
# the column with the objectives' joined name holds that mean; it is not a Pareto run.

# %%
robustness = pilot.table("pilot-robustness", runs, "Mean rank across the objectives.")
overall = select(robustness, objective="+".join(runs["objective"].unique()))
ranks, place = analysis.standings(overall, "rank"), analysis.standings(overall, "place")["CARE/WT"]
rival = ranks.drop("CARE/WT").index[0]
chapter.macro("carePlace", place, ".0f")

# %%
fitted = runs["instance"].isin(expand_instances("ta001-005")).any()
caveat = (
    " CARE's unstated settings were fitted on ta001-005, so this is no independent test." if fitted else ""
)
chapter.finding(
    "headline",
    f"On the pilot's instances ({instances}, {prose.count(len(pilot.repeat), 'seed')}), CARE/WT is "
    f"{prose.ordinal(place)} of {len(ranks)} methods by mean rank across objectives: {ranks['CARE/WT']:.2f}, "
    f"against {ranks[rival]:.2f} for the best other method, {prose.text(rival)}.{caveat}",
)

# %%
scores = analysis.scalar_scores(select(runs, seed=pilot.repeat), ties="average")
by_seed = scores.pivot_table("rank", "seed", "method").round(9)
firsts = (by_seed["CARE/WT"] == by_seed.min(axis=1)).sum()
chapter.finding(
    "robustness",
    f"Judged on one seed, as in the study's pilot, CARE/WT has the best or joint best mean rank on "
    f"{instances} for {firsts} of the {prose.count(len(by_seed), 'seed')} that we ran.",
)

# %% [markdown]
# ## Limits
#
# A place among close means on a few instances is weak evidence; the {doc}`claims chapter <claims>` tests the
# study's statements about CARE. Whether adapting the shares does better than fixing them is the subject of
# the {doc}`chapter of CARE ablations <care-ablations>`.
