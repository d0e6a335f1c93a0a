# %% [markdown]
# # CARE: three experts, one population
#
# Edges, positions and relative order each capture something about a good schedule, and which matters most is
# not known beforehand. CARE runs EHBSA, NHBSA and ROSE side by side, and gives more of the next generation to
# the expert whose offspring rank best. Does the mixture match its best member?
#
# The study's evidence is a pilot: five instances and one seed. We recompute each table at that protocol, and
# then repeat it on more seeds. Our random streams differ from the study's, so one seed's digits cannot match.
# The useful question is whether a reported value lies within our seed-to-seed range.

# %% tags=["parameters"]
methods = [
    "COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN",
    "EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT", "ROSE/WT", "GM-EDA", "RK-EDA", "PL-EDA",
]  # fmt: skip
objectives = ["makespan", "flow_time", "idle_time"]
instances = "ta001-005"
example_instances = "ta004"
pilot_seeds = "42"
seeds = "42,2026-2034"
population = 100
generations = 400
settings = {}

# %%
import numpy as np
import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import select, study
from permeda.report import Chapter, diagrams, evidence, plots, prose

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "care", methods=methods, objectives=objectives, instances=instances, example_instances=example_instances,
    pilot_seeds=pilot_seeds, seeds=seeds, **budget, settings=settings,
)  # fmt: skip
pilot = evidence.Pilot(chapter, pilot_seeds, seeds)
four = ["CARE/WT", "EHBSA/WT", "NHBSA/WT", "ROSE/WT"]
field = list(dict.fromkeys([*(permeda.method(name).name for name in methods), *four]))
chosen = {method.name: method for method in study.configure([*field, "CARE/WO"], settings)}

# %% [markdown]
# ## The controller
#
# Each expert fills its own block of the $N$ offspring and learns from that block alone. After every
# generation the controller takes four steps.
#
# 1. **Rank** all the offspring, from $r_i = 0$ for the best to 1 for the worst. Ties are averaged.
# 2. **Score** expert $k$ by its utility, $u_k = 1 - \operatorname{mean}_{i \in k} r_i$.
# 3. **Smooth** that into a credit, $c_k \leftarrow 0.8\,c_k + 0.2\,u_k$.
# 4. **Allocate** the share $w_k = 0.1 + 0.7\,e^{c_k/0.25} / \sum_l e^{c_l/0.25}$, rounded to whole offspring.
#
# The floor of a tenth keeps every expert learning. In CARE/WO the experts draw whole orders. In CARE/WT each
# refills the holes in a parent, and the child replaces that parent only if it is better.

# %%
chapter.figure(
    diagrams.care_loop(), "care-loop", "One generation of CARE.",
    alt="Three experts fill one population, and a controller turns their offspring's ranks into new shares.",
)  # fmt: skip

# %% [markdown]
# The table follows one such step in a real run of CARE/WT on makespan.

# %%
example = chapter.runs(
    [chosen[name] for name in four], example_instances, ["makespan"], pilot.first[0], **budget
)
example = example[example["instance"] == example["instance"].iloc[0]]
where = f"{prose.text(example['instance'].iloc[0])}, seed {pilot.first[0]}"
care = example["result"].iloc[0]
share, utility, credit = (care.traces[name].astype(float) for name in ("share", "utility", "credit"))
experts = list(care.generators[: share.shape[1]])
floor, temperature = (chosen["CARE/WT"].settings[name] for name in ("least_share", "temperature"))


def allocate(credits):
    weights = np.exp(credits / temperature)
    return floor + (1 - len(credits) * floor) * weights / weights.sum()


now = min(20, generations - 1)
if now >= 2:
    step = {
        "Expert": experts,
        "Offspring": np.rint(share[now - 1] * population),
        "Mean rank r": 1 - utility[now - 1],
        "Utility u": utility[now - 1],
        "Credit before": credit[now - 2],
        "Credit after": credit[now - 1],
        "Share w": allocate(credit[now - 1]),
        "Next offspring": np.rint(share[now] * population),
    }
    chapter.table(pd.DataFrame(step), "care-step", f"The controller in generation {now}, on {where}.")

# %% [markdown]
# The whole of that run is below, with the three experts each running alone on the same budget.

# %%
figure, (top, bottom) = plots.subplots(2, 1, height=4.6, sharex=True, height_ratios=[3, 2])
plots.legend(plots.convergence(analysis.curves(example, "value"), top))
plots.legend(plots.convergence(analysis.traces(select(example, method="CARE/WT"), "share"), bottom))
top.set(title="", xlabel="", ylabel="Best makespan so far")
bottom.set(title="", ylabel="CARE/WT's shares", ylim=(0, None))
chapter.figure(
    figure, "care-convergence", f"Makespan on {where}, in time units, and CARE/WT's allocation under it.",
    alt="Best makespan by generation for CARE and its experts, above the experts' shares within CARE.",
)  # fmt: skip
quarter = max(generations // 4, 1)
early = share[:quarter].mean(axis=0)
finals = [f"{row.method} at {row.value:,.10g}" for row in example.itertuples()]
chapter.say(
    f"Up to generation {quarter}, the experts' mean shares are "
    f"{prose.names(f'{part:.0%} for {name}' for name, part in zip(experts, early, strict=True))}. "
    f"The runs end with {prose.names(finals)}. One run shows the mechanism, but cannot rank the methods."
)

# %% [markdown]
# ## Who gets the offspring?
#
# The next table averages each expert's share over generations and instances. *Least* and *most* are over the
# objectives. The study gives its shares only in passing, as round numbers, so this protocol is our inference.

# %%
runs = chapter.runs(list(chosen.values()), instances, objectives, seeds=pilot.seeds, **budget)
repeats = select(runs, seed=pilot.repeat)
goals = list(runs["objective"].unique())
allocation = pilot.table(
    "care-allocation", select(runs, method=["CARE/WO", "CARE/WT"]), "Each expert's share of the offspring."
)

# %%
clauses = []
for name in ("CARE/WO", "CARE/WT"):
    means = {e: analysis.standings(allocation, f"share_{e.lower()}")[name] for e in experts}
    clauses.append(f"{name} gives {prose.names(f'{part:.0f}% to {e}' for e, part in means.items())}")
chapter.finding("allocation", f"{'; '.join(clauses)}.")
lead = population / 2 / (population - 1)
ceiling = allocate(np.array([lead] + [0] * (len(experts) - 1)))[0]
chapter.say(
    f"These shares should be read against the controller's reach. An expert whose every child beats all the "
    f"others leads them in utility by only {lead:.3f}. Against equal rivals that earns a share of "
    f"{ceiling:.1%}, where the floor alone would allow {1 - (len(experts) - 1) * floor:.0%}. A mean near "
    f"{ceiling:.0%} therefore signals one expert's dominance, not a balance."
)

# %% [markdown]
# ## Against its own experts
#
# The study compares CARE/WT with each expert alone, instance by instance, and then summarises. In its
# summary, ranks are dense: tied methods share a rank and the next follows without a gap. *Gap* is the
# percentage above the best of the four, or the plain difference where that best is zero.

# %%
four_runs = select(runs, method=four)
pilot.table("care-experts", four_runs, "Best value found on each instance, in time units.", folded=True)
among_four = pilot.table("care-experts-summary", four_runs, "CARE/WT and its experts.")

# %%
led = [goal for goal in goals if "CARE/WT" in analysis.leaders(among_four, "rank", objective=goal)]
lines = []
for goal in goals:
    ranks = analysis.standings(among_four, "rank", objective=goal)
    rival = ranks.drop("CARE/WT").index[0]
    verb = prose.verb(ranks["CARE/WT"], ranks[rival], "rank", ("is ahead of", "is level with", "is behind"))
    lines.append(
        f"- **{prose.heading(goal)}**: CARE/WT ({ranks['CARE/WT']:.2f}) {verb} {rival} ({ranks[rival]:.2f})."
    )
chapter.say("\n".join(["By mean rank, against the best of its experts:", "", *lines]))

# %% [markdown]
# ## In the whole field
#
# The pilot then adds CARE/WT to the field of the {doc}`scalar chapter <scalar>`, this time averaging tied
# ranks. The study's HC-COIN is read as CNE-COIN.

# %%
field_runs = select(runs, method=field)
in_field = pilot.table(
    "pilot-field", field_runs, "The field with CARE/WT, in order of mean rank.", folded=True
)
figure, panels = plots.subplots(1, len(goals), height=3, squeeze=False)
for goal, ax in zip(goals, panels.flat, strict=True):
    plots.ranking(select(in_field, objective=goal), "rank", ax, spread="range").set_title(prose.heading(goal))
chapter.figure(
    figure, "care-field",
    f"Mean rank over {prose.count(len(pilot.repeat), 'seed')}. A bar spans the seeds' own means, and a black "
    "stroke is the study's one-seed value, if comparable.",
    alt="For each objective, the methods in order of mean rank, with their seed-to-seed ranges.",
)  # fmt: skip

# %% [markdown]
# The study calls a method robust if the mean of its ranks on the separate objectives is low. In the table,
# the column with the objectives' joined name holds that mean; it is not a Pareto run.

# %%
robustness = pilot.table("pilot-robustness", field_runs, "Mean rank across the objectives.")

# %%
overall = {"objective": "+".join(goals)}
places = analysis.standings(robustness, "place", **overall)
scores = analysis.scalar_scores(select(repeats, method=field), ties="average")
by_seed = scores.groupby(["seed", "method"])["rank"].mean().round(9).unstack()
firsts = (by_seed["CARE/WT"] == by_seed.min(axis=1)).sum()
chapter.finding(
    "headline",
    f"Over {prose.count(len(pilot.repeat), 'seed')}, CARE/WT is {prose.ordinal(places['CARE/WT'])} of "
    f"{len(places)} methods by mean rank across objectives, and level with or ahead of its best expert on "
    f"{len(led)} of {prose.count(len(goals), 'objective')}.",
)
chapter.finding(
    "robustness",
    f"Across objectives {prose.leads(robustness, 'rank', **overall)}. Taken one seed at a time, as in the "
    f"pilot, CARE/WT is first or joint first on {firsts} of {prose.count(len(by_seed), 'seed')}.",
)
chapter.macro("carePlace", places["CARE/WT"], ".0f")

# %% [markdown]
# ## Limits
#
# The pilot's five instances are too few for a Wilcoxon test to reach 0.05, so this chapter makes none; the
# {doc}`claims chapter <claims>` tests its statements on more. The five are also those on which CARE's
# unstated settings were fitted, so agreement here is not independent evidence. Whether adapting the shares
# does better than fixing them is the subject of the {doc}`chapter of CARE ablations <care-ablations>`.
