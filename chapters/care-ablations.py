# %% [markdown]
# # What does CARE's controller add?
#
# CARE divides a population among three experts, and moves the shares towards whichever has lately done best.
# The study's pilot ({doc}`care`) has one seed, five instances and no control, so it cannot say whether that
# controller matters. This chapter runs the missing controls. The headings give their numbers among the
# study's 18 planned experiments.
#
# Each comparison is an arm minus its baseline on the same instances and seeds. Seeds are averaged within an
# instance, and the instances are the sample. Anything learned or tuned beforehand uses generated instances
# and seeds that appear in no test.

# %% tags=["parameters"]
objectives = ["makespan", "flow_time"]
instances = "ta001-030"
seeds = "42,2026"
population = 100
generations = 400
settings = {}
tuning_machines = [5, 10, 20]
tuning_streams = "9001-9002"
least_shares = [0.02, 0.1, 0.25]
temperatures = [0.05, 0.25, 1]
steadiness_instances = "ta001-010"
steadiness_seeds = "42,2026-2034"
objective_sets = [
    "makespan+flow_time", "makespan+idle_time", "flow_time+idle_time", "makespan+flow_time+idle_time",
]  # fmt: skip

# %%
from itertools import product

import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import ablation, study
from permeda.report import Chapter, plots, prose
from permeda.report.ablation import mean_change, sentence, show, tally

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "care-ablations", objectives=objectives, instances=instances, seeds=seeds, **budget, settings=settings,
    tuning_machines=tuning_machines, tuning_streams=tuning_streams, steadiness_instances=steadiness_instances,
    steadiness_seeds=steadiness_seeds,
)  # fmt: skip
care_wt, care_wo, *experts = study.configure(
    ["CARE/WT", "CARE/WO", "EHBSA/WT", "NHBSA/WT", "ROSE/WT"], settings
)
cares, shops = [care_wt, care_wo], ablation.tuning_shops(tuning_machines)


def ablate(changes):
    arms, pairs = ablation.arms(cares, changes)
    scores = ablation.score(chapter.runs(arms, instances, objectives, seeds, **budget))
    return scores, ablation.contrasts(scores, pairs)


# %% [markdown]
# ## Isolated or shared learning (P04, P05)
#
# In the study's CARE each expert learns only from its own offspring. That isolated form is the baseline
# throughout. Under shared learning, all three learn from the best of the whole population.

# %%
_, shared = ablate({"shared": {"learning": "shared"}})
show(chapter, shared, "care-ablations-learning", "Shared learning against isolated learning.", plot=False)
chapter.finding("P05", sentence(shared, "Against isolated learning, shared learning"))

# %% [markdown]
# ## Adaptive or fixed shares (P06)
#
# If the controller earns its place, it should beat shares that never move. One control gives each expert a
# third. The other is frozen from the start at the ratio that the controller reaches on the tuning instances,
# averaged over the last tenth of a run.

# %%
learned = chapter.runs(cares, shops, objectives, tuning_streams, **budget)
late = analysis.traces(learned, "share").query(f"generation > {0.9 * generations}")
ratios = (100 * late.pivot_table("value", ["objective", "method"], "generator", sort=False)).round()
chapter.table(ratios, "care-ablations-ratios", "The frozen shares, in percent of the population.")


def against_fixed(objective):
    arms, pairs = [], {}
    for care in cares:
        frozen = tuple(ratios.loc[objective, care.name])
        more, paired = ablation.arms([care], {"thirds": {"shares": "1:1:1"}, "frozen": {"shares": frozen}})
        arms, pairs = arms + more, pairs | paired
    return ablation.contrasts(
        ablation.score(chapter.runs(arms, instances, [objective], seeds, **budget)), pairs
    )


fixed = ablation.one_family(*map(against_fixed, objectives))
show(chapter, fixed, "care-ablations-fixed", "Fixed shares against the adaptive controller.")
chapter.finding("P06", sentence(fixed, "Against the controller, a fixed ratio"))

# %% [markdown]
# ## Other kinds of credit (P07)
#
# The study credits an expert with the mean *rank* of its offspring, which may favour one that converges
# early. It names three alternatives without defining them, so the definitions are this book's. *Improvement*
# is an expert's largest gain over a parent. *Novelty* is how rare its offspring's placements are among the
# parents. *Hybrid* is the mean of all three.

# %%
CREDITS = ["improvement", "novelty", "hybrid"]
credited, credit = ablate({name: {"credit": name} for name in CREDITS})
show(chapter, credit, "care-ablations-credit", "Each kind of credit against credit by rank.")
chapter.finding("P07", sentence(credit, "Against credit by rank, another kind"))

# %% [markdown]
# The shares show what each kind of credit does to the allocation.

# %%
shares = analysis.traces(analysis.select(credited, objective=objectives[0]), "share")
figure, axes = plots.subplots(2, 4, height=3.6, sharex=True, sharey=True)
for row, care in zip(axes, cares, strict=True):
    for ax, name in zip(row, ["", *CREDITS], strict=True):
        plots.convergence(analysis.select(shares, method=f"{care.name}, {name}" if name else care.name), ax)
        ax.set(title=f"{care.name}, {name or care.settings['credit']}", ylabel="Share", ylim=(0, 0.85))
        ax.title.set_size(8)
        ax.label_outer()
plots.legend(figure)
chapter.figure(
    figure,
    "care-ablations-shares",
    f"Each expert's mean share of the population on {prose.objective(objectives[0])}, by kind of credit.",
    alt="Three experts' shares against generation, for two CARE variants and four kinds of credit.",
)

# %% [markdown]
# ## CARE/WO with tuned quotas (P02)
#
# The study expects CARE/WO to need better quotas before it can be judged. Two settings shape them: the floor
# under each share, and the temperature that turns credit into shares. The pair with the least mean RPD on
# the tuning instances goes forward to the benchmark.

# %%
grid = {
    f"floor {floor}, temperature {heat}": {"least_share": floor, "temperature": heat}
    for floor, heat in product(least_shares, temperatures)
}
trials = [permeda.method(care_wo, label, **change) for label, change in grid.items()]
tuning = analysis.scalar_scores(chapter.runs(trials, shops, objectives, tuning_streams, **budget))
trial_means = tuning.groupby("method", sort=False)["rpd"].mean()
chosen = trial_means.idxmin()
chapter.table(
    pd.DataFrame(
        trial_means.to_numpy().reshape(len(least_shares), -1),
        index=pd.Index(map(str, least_shares), name="floor"),
        columns=[f"Temperature {heat}" for heat in temperatures],
    ),
    "care-ablations-tuning",
    "CARE/WO's mean RPD (%) on the tuning instances, over the objectives.",
)
tuned = permeda.method(care_wo, "CARE/WO, tuned", **grid[chosen])
rerun = ablation.score(chapter.runs([tuned, *cares], instances, objectives, seeds, **budget))
retest = ablation.contrasts(rerun, {f"Tuned vs {care.name}": (tuned.name, care.name) for care in cares[::-1]})
show(chapter, retest, "care-ablations-tuned", "Tuned CARE/WO against both untuned variants.", plot=False)
chapter.finding(
    "P02",
    f"""Tuning picks {chosen}. Against its untuned self, CARE/WO is then
    {tally(retest[retest["b"] == care_wo.name])}. Against CARE/WT it is
    {tally(retest[retest["b"] == care_wt.name])}.""",
)

# %% [markdown]
# ## Is CARE steadier than ROSE alone? (P03)
#
# A portfolio might be worth having even if its mean were no better, provided that it varied less. Steadiness
# is the standard deviation of RPD between seeds, on each instance.

# %%
analysis.define_metric("deviation", "Deviation of RPD", better="lower")
duel = {"CARE/WT vs ROSE/WT": (care_wt.name, experts[-1].name)}
repeats = analysis.scalar_scores(
    chapter.runs([care_wt, experts[-1]], steadiness_instances, objectives, steadiness_seeds, **budget)
)
tests = [ablation.contrasts(repeats, duel)]
if repeats["seed"].nunique() > 1:
    deviations = repeats.groupby(["objective", "instance", "method"], sort=False)["rpd"].std()
    tests.append(ablation.contrasts(deviations.reset_index(name="deviation"), duel, metric="deviation"))
steady = ablation.one_family(*tests)
show(
    chapter,
    steady,
    "care-ablations-steadiness",
    "CARE/WT against ROSE/WT, in mean and in spread.",
    plot=False,
)
spread = steady[steady["metric"] == "deviation"]
chapter.finding(
    "P03",
    f"Against ROSE/WT, the mean of CARE/WT is {tally(steady.drop(spread.index))}. "
    + (f"Its steadiness is {tally(spread)}." if len(spread) else "One seed cannot show steadiness."),
)

# %% [markdown]
# ## CARE on several objectives (P08)
#
# On several objectives the controller ranks offspring by Pareto depth and crowding, and is otherwise
# unchanged. CARE/WT meets each of its experts run alone, all under the library's survival rule.

# %%
fronts = analysis.pareto_scores(chapter.runs([care_wt, *experts], instances, objective_sets, seeds, **budget))
pairs = {f"vs {expert.name}": (care_wt.name, expert.name) for expert in experts}
volume, distance = (ablation.contrasts(fronts, pairs, metric=metric) for metric in ("hv", "igd_plus"))
show(chapter, volume, "care-ablations-hypervolume", "CARE/WT against each expert, by hypervolume.")
show(chapter, distance, "care-ablations-igd", "The same comparisons by IGD+.", plot=False)
ahead = (volume["outcome"] == "better").groupby(volume["objective"]).all().sum()
chapter.finding(
    "P08",
    f"""Against its experts, CARE/WT's hypervolume is {tally(volume)}. Its IGD+ is
    {tally(distance)}. It
    beats all three by hypervolume on {ahead} of {prose.count(len(objective_sets), "objective set")}.""",
)

# %% [markdown]
# ## What this supports

# %%
thirds = fixed["label"].str.endswith("thirds")
chapter.finding(
    "headline",
    f"""Against CARE's controller, equal thirds average {mean_change(fixed[thirds])} and its learned ratio,
    frozen, {mean_change(fixed[~thirds])} (lower is better); {(fixed["winner"] != "").sum()} of
    {len(fixed)} comparisons reach significance.""",
)

# %% [markdown]
# Seeds are few here, and an undecided comparison is not evidence of no effect: its interval shows how large
# an effect could remain. The frozen ratio is one for all instances, and a ratio learned on each instance
# might do better. The tuning grid is coarse. {doc}`care-plus` asks what a different design can achieve.
