# %% [markdown]
# # CARE+: learning which move to try
#
# The study's EDAs (the *field*) redraw half an order or more at each step, while {doc}`annealing <baselines>`
# changes one job at a time and learns nothing. CARE+ joins the two: it anneals, and a learned model picks
# each move. It sees only objective values, and is the default method of `permeda.solve`.

# %% tags=["parameters"]
field = "main"
rival_field = "rivals"
published_field = "published"
grid = "strata"
follow_up_grid = "follow-up"
large_grid = "many-jobs"
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml
other_problems = 12  # of each kind
# These two come from benchmarks/tune.py.
tuned_annealing = {
    "makespan": {"insertion_share": 0.68, "first_temperature": 0.0023, "last_temperature": 0.002},
    "flow_time": {"insertion_share": 0.6, "first_temperature": 0.0022, "last_temperature": 0.00093},
    "idle_time": {"insertion_share": 0.59, "first_temperature": 0.038, "last_temperature": 0.0062},
}
tuned_uniform = {
    "first_lineages": 2,
    "last_lineages": 5,
    "first_acceptance": 0.016,
    "last_acceptance": 0.0034,
    "longest_block": 2,
    "least_share": 0.094,
}

# %%
import numpy as np
import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import select
from permeda.analysis.ablation import arms
from permeda.analysis.comparison import usual_metric
from permeda.ranges import parse_seeds
from permeda.report import Chapter, ablation, plots, prose, rivals

chapter = Chapter()
study = chapter.study
care_plus = study.method("CARE+")
names = [name for name in study.names(field) if name != "CARE+"]
everyone = list(dict.fromkeys([*names, "CARE+", *study.names(rival_field), *study.names(published_field)]))


# %%
def contest(grid, objectives):
    """Everyone's scores, with annealing under the settings that were tuned for each objective."""
    runs = [chapter.runs(rivals.affordable(chapter, everyone, grid), grid, objectives)]
    for objective in objectives:
        annealing = permeda.method("SA", "SA tuned", arm="tuned", **tuned_annealing[objective])
        runs.append(study.runs([annealing], grid, [objective]))
        chapter.keep(runs[-1])
    return analysis.score(pd.concat(runs, ignore_index=True))


scores = contest(grid, list(tuned_annealing))
large = contest(large_grid, ["makespan", "flow_time"])

# %%
makespan, flow_time = select(scores, objective="makespan"), select(scores, objective="flow_time")
headline = f"CARE+ is this book's extension. {rivals.standing(makespan, 'CARE+', names)}"
for _, rows in select(large, objective="makespan").groupby("jobs"):
    better = prose.names(rivals.ahead(rivals.means(rows), "CARE+"), none="no method")
    headline += f" On larger shops ({rivals.scope(rows)}), CARE+ trails {better} on makespan."
chapter.finding("headline", headline)
chapter.macro("carePlusMakespanGap", rivals.means(makespan)["CARE+"], ".2f")
chapter.macro("carePlusFlowTimeGap", rivals.means(flow_time)["CARE+"], ".2f")

# %% [markdown]
# ## Design
#
# **Lineages.** Several orders anneal side by side, and the worst die as the run goes on. A move that costs
# $d$ is accepted with probability $e^{-d/T}$, where $T$ adjusts itself to let a planned share of them pass.
#
# **Experts.** Four experts insert a job, shift a short block, swap two jobs or reverse a segment.
# {doc}`CARE's controller <care>` shares the evaluations by the improvement that each brings.
#
# **Model.** The expert draws a few random moves, and only the one with the highest score is evaluated:
#
# $$
# s = \sum_{\text{made}} E_{ab} - \sum_{\text{broken}} E_{ab}
#   + \sum_{\text{taken}} P_{jp} - \sum_{\text{left}} P_{jp} + S_{pq} + R_{jk}.
# $$
#
# $E$ weighs edges and $P$ placements, as in COIN. $S$ weighs the two positions that the move spans and $R$
# the two jobs that stand there; each expert has its own $S$ and $R$. A move to a known order is drawn again.
#
# **Reward and punishment.** The move earns $y = 1$ if it costs little or gains, $y = 0$ if it costs more,
# and a little if it changes nothing. Each weight that counted for it moves by a rate times
# $y - 1/(1 + e^{-s})$, and each that counted against it moves the other way: online logistic regression.
#
# **Tuning.** `benchmarks/tune.py` ran 80 Optuna trials on 24 generated shops of 20 jobs that the book does
# not use, then 16 for larger shops and 24 for several objectives. Annealing (*SA tuned*) got the same 80
# trials and its own settings for each objective, but not the effort that went into designing CARE+.
#
# ## One objective
#
# The field was not tuned, so tuned annealing is the fairer test.

# %%
gaps = rivals.table(chapter, scores, "care-plus-scalar", "CARE+ and its rivals on one objective.")
tests = analysis.compare(scores, pairs=[("CARE+", "SA tuned")])
chapter.table(tests, "care-plus-annealing", "CARE+ minus tuned annealing.", folded=True)
chapter.finding("scalar", ablation.sentence(tests, "Against tuned annealing, CARE+"))


# %%
def progress(rows, ax):
    shown = select(rows, method=["CARE+", "SA tuned", rivals.best(rivals.means(rows), names)])
    plots.convergence(analysis.curves(shown, usual_metric(rows["objective"].iloc[0])), ax=ax, log=True)


chapter.figure(
    plots.panels(scores, progress),
    "care-plus-convergence",
    "The best so far of CARE+, tuned annealing and the field's leader, measured from their final best.",
    alt="Convergence curves of three methods, in a panel for each objective.",
)


# %%
def shares(rows, ax):
    percent = 100 * np.mean([result.traces["share"] for result in rows["result"]], axis=0)
    experts = rows["result"].iloc[0].generators[:-1]
    greys = ["#3d3d3d", "#777777", "#ababab", "#dddddd"]
    ax.stackplot(np.arange(1, len(percent) + 1), percent.T, labels=experts, colors=greys)
    ax.set(xlabel="Generation", ylabel="Share of evaluations (%)", ylim=(0, 100))


chapter.figure(
    plots.panels(select(scores, method="CARE+"), shares),
    "care-plus-shares",
    f"The experts' mean shares in CARE+. A generation is {study.population} evaluations.",
    alt="Stacked areas that show the four experts' shares, in a panel for each objective.",
)

# %% [markdown]
# ## What each part contributes
#
# Each arm removes one part and leaves the rest as tuned; a second uniform arm was tuned afresh with the same
# 80 trials. The four kinds of evidence overlap, so removing one at a time can understate them all.

# %%
CHANGES = {
    "uniform moves": {"candidates": 1},
    "uniform moves, retuned": {"candidates": 1, **tuned_uniform},
    "no edges": {"edge_rate": 0},
    "no placements": {"placement_rate": 0},
    "no spans": {"span_rate": 0},
    "no pairs": {"pair_rate": 0},
    "equal shares": {"least_share": 0.25},
    "one lineage": {"first_lineages": 1, "last_lineages": 1},
    "no worse moves": {"first_acceptance": 1e-9, "last_acceptance": 1e-9},
    "repeats allowed": {"skip_repeats": False},
}
variants, pairs = arms([care_plus], CHANGES)
arm_scores = analysis.score(chapter.runs(variants, follow_up_grid, "scalar"))
parts = analysis.compare(arm_scores, pairs=dict(zip(CHANGES, pairs.values(), strict=True)))
ablation.show(chapter, parts, "care-plus-ablation", "Each arm minus the whole of CARE+.")

retuned = select(parts, label="uniform moves, retuned")
chapter.finding("learning", ablation.sentence(retuned, "Without its learned model, but retuned, CARE+"))

# %% [markdown]
# ## Several objectives
#
# Each lineage follows a weighted sum, and now and then restarts from the archive with new weights. The field
# runs without the survival rule {doc}`declared for the study <pareto>`.

# %%
fronts = analysis.score(chapter.runs([*names, "CARE+"], follow_up_grid, "pareto"))
front_tests = rivals.against_best(fronts, ["CARE+"], names)
chapter.table(front_tests, "care-plus-pareto", "CARE+ minus the best of the field, in hypervolume.")
chapter.finding("pareto", ablation.sentence(front_tests, "Against the best of the field, CARE+"))

variants, pairs = arms([care_plus], {"no restarts": {"first_jump": 1e-9, "last_jump": 1e-9}})
restarts = analysis.compare(analysis.score(chapter.runs(variants, follow_up_grid, "pair")), pairs=pairs)
chapter.say(ablation.sentence(restarts, "Dropping the restarts from the archive"))

# %% [markdown]
# ## Larger shops
#
# The model has more weights to learn from the same budget. Annealing keeps the settings tuned on 20 jobs.

# %%
large_gaps = rivals.table(chapter, large, "care-plus-large", "CARE+ and its rivals on the larger shops.")

# %% [markdown]
# ## Other problems
#
# Two problems played no part in the tuning: tours of 30 random points in a square (TSP), and assignments of
# 20 facilities with random flows to random sites (QAP).


# %%
def distances(rng, count):
    points = rng.random((count, 2))
    return np.rint(1000 * np.linalg.norm(points - points[:, None], axis=2))


def tsp(number):
    lengths = distances(np.random.default_rng([1, number]), 30)

    def tour(orders):
        return lengths[orders, np.roll(orders, 1, axis=1)].sum(axis=1)

    return permeda.Problem(tour, 30, ["TSP"], f"tsp-{number}", vectorized=True)


def qap(number):
    rng = np.random.default_rng([2, number])
    lengths, flows = distances(rng, 20), rng.integers(0, 10, (20, 20)) * (rng.random((20, 20)) < 0.5)

    def cost(orders):
        return (flows * lengths[orders[:, :, None], orders[:, None, :]]).sum(axis=(1, 2))

    return permeda.Problem(cost, 20, ["QAP"], f"qap-{number}", vectorized=True)


# %%
numbers = range(1, other_problems + 1)
# An objective in Python is slow, so each problem gets one seed.
seed = parse_seeds(study.grid(follow_up_grid).seeds)[0]
runs = [chapter.runs([*names, "CARE+"], list(map(make, numbers)), seeds=seed) for make in (tsp, qap)]
others = analysis.score(pd.concat(runs, ignore_index=True))
other_tests = rivals.against_best(others, ["CARE+"], names)
chapter.table(other_tests, "care-plus-other", "CARE+ minus the best of the field, on one seed.")
chapter.finding("other", ablation.sentence(other_tests, "Against the best of the field, CARE+"))

# %% [markdown]
# ## Limits
#
# Every comparison counts evaluations, not {doc}`time <manual/speed>`, and a method that exploits the flow
# shop's structure makes far more of them in a second. CARE+ is a learned local search: unlike an EDA's, its
# model is never sampled for a whole order.
