# %% [markdown]
# # What does CARE's controller add?
#
# CARE divides a population among three experts, and its controller moves the shares towards whichever has
# lately done best. The study's pilot ({doc}`care`) has one seed, five instances and no control, so it cannot
# say whether that controller matters. This chapter runs the missing controls. The headings give their numbers
# among the study's 18 planned experiments.
#
# Each comparison is a changed method (an *arm*) minus its baseline, on the same shops and seed. RPD is
# the percentage above the best value found. Whatever is learned or tuned beforehand uses the tuning grid.

# %% tags=["parameters"]
grid = "follow-up"
tuning_grid = "tuning"
steadiness_grid = "steadiness"
objectives = ["makespan", "flow_time"]
objective_sets = "pareto"
least_shares = [0.02, 0.1, 0.25]
temperatures = [0.05, 0.25, 1]
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
from itertools import product

import permeda
from permeda import analysis
from permeda.analysis import ablation
from permeda.analysis.metrics import describe
from permeda.report import Chapter, plots, prose
from permeda.report.ablation import sentence, show
from permeda.report.variants import ablate, measured

chapter = Chapter()
study = chapter.study

# %% [markdown]
# ## Isolated or shared learning (P04, P05)
#
# In the study's CARE each expert learns only from its own offspring. Under shared learning, all three learn
# from the best of the whole population.

# %%
_, shared = ablate(chapter, "cares", {"shared": {"learning": "shared"}}, grid, objectives)
show(chapter, shared, "care-ablations-learning", "Shared learning against isolated learning.", plot=False)
chapter.finding("P05", sentence(shared, "Against isolated learning, shared learning"))

# %% [markdown]
# ## Adaptive or fixed shares (P06)
#
# If the controller earns its place, it should beat shares that never move. One control gives each expert a
# third. The other is frozen from the start at the ratio that the controller reaches on the tuning instances,
# averaged over the last tenth of a run.

# %%
learned = analysis.traces(chapter.runs("cares", tuning_grid, objectives), "share")
late = learned[learned["generation"] > 0.9 * study.generations]
ratios = (100 * late.pivot_table("value", ["objective", "method"], "generator", sort=False)).round()
chapter.table(ratios, "care-ablations-ratios", "The frozen shares, in percent of the population.")

# %%
fixed = []
for (objective, care), ratio in ratios.iterrows():
    changes = {"thirds": {"shares": "1:1:1"}, "frozen": {"shares": tuple(ratio)}}
    _, tests = ablate(chapter, [care], changes, grid, [objective])
    fixed.append(tests)
fixed = ablation.one_family(*fixed)
show(chapter, fixed, "care-ablations-fixed", "Fixed shares against the adaptive controller.")
thirds, frozen = (fixed[fixed["arm"] == arm] for arm in changes)
chapter.finding("headline", measured(thirds, "Against CARE's controller, giving each expert a fixed third"))
chapter.finding("P06", measured(frozen, "Against the controller, its own final ratio, frozen,"))

# %% [markdown]
# ## Other kinds of credit (P07)
#
# The study credits an expert with the mean *rank* of its offspring, which may favour one that converges
# early. It names three alternatives without defining them, so the definitions are this book's. *Improvement*
# is an expert's largest gain over a parent. *Novelty* is how rare its offspring's placements are among the
# parents. *Hybrid* is the mean of all three.

# %%
changes = {kind: {"credit": kind} for kind in ("improvement", "novelty", "hybrid")}
credited, credit = ablate(chapter, "cares", changes, grid, objectives)
show(chapter, credit, "care-ablations-credit", "Each kind of credit against CARE's own.")
chapter.finding("P07", sentence(credit, "Against CARE's own credit, another kind"))

# %% [markdown]
# The shares show what each kind of credit does to the allocation. Whether credit by rank favours an early
# converger is claim <a href="claims.html#claim-C17">C17</a>.

# %%
shares = analysis.traces(analysis.select(credited, objective=objectives[0]), "share")
figure = plots.panels(shares, plots.convergence, by="method", columns=4, height=1.7)
for ax in figure.axes:
    ax.set_ylim(0, 1)
    ax.label_outer()
chapter.figure(
    figure,
    "care-ablations-shares",
    f"Each expert's mean share of the population on {prose.objective(objectives[0])}, by kind of credit.",
    alt="Three experts' shares against generation, for each CARE variant and kind of credit.",
)

# %% [markdown]
# ## CARE/WO with tuned quotas (P02)
#
# The study expects CARE/WO to need better quotas before it can be judged. Two settings shape them: the floor
# under each share, and the temperature that turns credit into shares. The pair with the least mean RPD on
# the tuning instances goes forward to the test.

# %%
care = study.method("CARE/WO")
trials = {
    f"floor {floor}, temperature {heat}": {"least_share": floor, "temperature": heat}
    for floor, heat in product(least_shares, temperatures)
}
arms = [permeda.method(care, label, **change) for label, change in trials.items()]
tuning = analysis.score(chapter.runs(arms, tuning_grid, objectives))
means = tuning.groupby("method", sort=False)[["rpd"]].mean().rename_axis("setting")
chapter.table(means, "care-ablations-tuning", "CARE/WO on the tuning instances.", best={"rpd": "min"})

# %%
chosen = means["rpd"].idxmin()
tuned = permeda.method(care, "CARE/WO, tuned", arm="tuned", **trials[chosen])
scores = analysis.score(chapter.runs([tuned, "cares"], grid, objectives))
retest = analysis.compare(scores, pairs={name: (tuned.name, name) for name in study.names("cares")})
show(chapter, retest, "care-ablations-tuned", "Tuned CARE/WO against each untuned variant.", plot=False)
chapter.finding(
    "P02",
    f"""Tuning picks {chosen}.
    {sentence(retest[retest["b"] == "CARE/WO"], "Against its untuned self, CARE/WO")}
    {sentence(retest[retest["b"] == "CARE/WT"], "Against CARE/WT, it")}""",
)

# %% [markdown]
# ## Is CARE steadier than ROSE alone? (P03)
#
# A portfolio might be worth having even if its mean were no better, provided that it varied less. Steadiness
# is the standard deviation of RPD between seeds, on each instance, so this section alone runs several
# seeds. How the means compare is claim <a href="claims.html#claim-C16">C16</a>.

# %%
analysis.define_metric("deviation", "Deviation of RPD", better="lower")
repeats = analysis.score(chapter.runs(["CARE/WT", "ROSE/WT"], steadiness_grid, objectives))
said = "Steadiness cannot be measured on one seed."
if repeats["seed"].nunique() > 1:
    deviations = repeats.groupby(["objective", "instance", "method"], sort=False)["rpd"].std()
    deviations = deviations.reset_index(name="deviation")
    margin = describe("rpd").margin  # a deviation is in RPD points too
    steady = analysis.compare(deviations, "deviation", against="ROSE/WT", margin=margin)
    show(chapter, steady, "care-ablations-steadiness", "CARE/WT against ROSE/WT.", plot=False)
    said = sentence(steady, "Against ROSE/WT, the steadiness of CARE/WT")
chapter.finding("P03", said)

# %% [markdown]
# ## CARE on several objectives (P08)
#
# On several objectives the controller ranks offspring by Pareto depth and crowding, and is otherwise
# unchanged. CARE/WT meets each of its experts run alone, without the survival rule declared for the study.

# %%
fronts = analysis.score(chapter.runs("experts", grid, objective_sets))
pairs = {name: ("CARE/WT", name) for name in study.names("experts") if name != "CARE/WT"}
volume, distance = analysis.compare(fronts, "hv", pairs), analysis.compare(fronts, "igd_plus", pairs)
show(chapter, volume, "care-ablations-hypervolume", "CARE/WT against each expert, by hypervolume.")
show(chapter, distance, "care-ablations-igd", "The same comparisons by IGD+.", plot=False)
chapter.finding(
    "P08",
    "\n\n".join(
        sentence(rows, f"Against {prose.text(expert)} alone, CARE/WT's hypervolume")
        for expert, rows in volume.groupby("b", sort=False)
    ),
)

# %% [markdown]
# ## Limits
#
# An undecided comparison is not evidence of no effect: its interval shows how large an effect could remain.
# The frozen ratio and the tuned quotas are one choice for all instances, made on others, and a choice for
# each instance might do better. The study's own statements about CARE are judged in {doc}`claims`, and
# {doc}`care-plus` asks what a different design can achieve.
