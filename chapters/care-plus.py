# %% [markdown]
# # CARE+: learning which move to try
#
# :::{note}
# CARE+ is this book's extension. It is not part of the study.
# :::
#
# The study asks whether feedback from a population can choose the right representation. Its methods redraw
# half an order or more at each step, while {doc}`annealing <baselines>` changes one job at a time and learns
# nothing. CARE+ joins the two: it anneals, and a model of edges, placements and pairs picks each move. It
# sees only objective values, and every evaluation counts. It is the default method of `permeda.solve`.

# %% tags=["parameters"]
field = "main"
rival_field = "rivals"
published_field = "published"
grid = "strata"
follow_up_grid = "follow-up"
large_grid = "many-jobs"
pymoo_grid = "pymoo"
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

# %% [markdown]
# ## Design
#
# **Lineages.** Several orders anneal side by side. Their number falls geometrically through the run, and the
# worst dies each time. A move that costs $d$ is accepted with probability $e^{-d/T}$. No temperature is set:
# $T$ adjusts itself until a planned share of the worse moves gets through, so the objective needs
# no known scale.
#
# **Experts.** Four experts each make one kind of move: insert a job elsewhere, shift a short block, swap two
# jobs, or reverse a segment. {doc}`CARE's controller <care>` shares the evaluations among them. An expert's
# utility is the improvement that it brings per evaluation, in place of a mean rank.
#
# **Model.** The expert draws a few random moves, and only the one with the highest score is evaluated:
#
# $$
# s = \sum_{\text{made}} E_{ab} - \sum_{\text{broken}} E_{ab}
#   + \sum_{\text{taken}} P_{jp} - \sum_{\text{left}} P_{jp} + S_{pq} + R_{jk}.
# $$
#
# $E$ weighs edges and $P$ placements, as in COIN. $S$ weighs the two positions that the move spans and $R$
# the two jobs that stand there; each expert has its own $S$ and $R$. Scoring a move costs no evaluation.
#
# **Reward and punishment.** The move earns $y = 1$ if it costs little or gains, $y = 0$ if it costs more,
# and a little if it changes nothing. Each weight that counted for it then moves by a rate times
# $y - 1/(1 + e^{-s})$, and each that counted against it moves the other way. This is COIN's idea, applied to
# single moves as online logistic regression.
#
# **Memory.** A hash table remembers the orders evaluated, and a repeat is drawn again.
#
# **Several objectives.** Each lineage follows a weighted sum. Now and then, and more often late in the run,
# one takes new weights and restarts from a random point of the archive.
#
# ## Tuning
#
# `benchmarks/tune.py` holds the protocol. Optuna ran 80 trials on 24 generated shops of 20 jobs, on all three
# objectives. None is a Taillard instance, and the seeds appear nowhere in this book. The frozen settings are
# the medians of the best eight trials. Two short searches then set the pace of cooling on larger shops (16
# trials) and the restarts on several objectives (24 trials). The {doc}`manual <manual/methods>` lists them.
#
# Annealing (*SA tuned*) got the same 80 trials on the same shops, and one advantage: settings of its own
# for each objective. The design of CARE+ was also explored on generated shops, an effort that annealing did
# not get.
#
# ## One objective
#
# CARE+ meets the study's methods ("the field"), tuned annealing, and the rivals of the
# {doc}`baselines chapter <baselines>`. Where an instance has no best-known value, the table measures from the
# best run on the same instance and seed: in percent (RPD), or for idle time in time units (excess).


# %%
def contest(grid, objectives):
    """Everyone's scores, with annealing under the settings that were tuned for each objective."""
    runs = [chapter.runs(rivals.affordable(chapter, everyone, grid), grid, objectives)]
    for objective in objectives:
        annealing = permeda.method("SA", "SA tuned", arm="tuned", **tuned_annealing[objective])
        runs.append(study.runs([annealing], grid, [objective]))
        chapter.keep(runs[-1])
    return analysis.score(pd.concat(runs, ignore_index=True))


def standing(rows):
    """Where CARE+ stands on one objective, with every method that does better."""
    mean = rivals.means(rows)
    better = rivals.ahead(mean, "CARE+")
    verdict = (
        f"has a worse mean than {prose.names(better)}" if better else "has the best mean of all methods run"
    )
    numbers = rivals.quote(mean, ["CARE+", "SA tuned", rivals.best(mean, names)])
    objective = prose.objective(rows["objective"].iloc[0])
    return f"On {objective} ({rivals.scope(rows)}), CARE+ {verdict}: {numbers}, the best of the field."


scores = contest(grid, list(tuned_annealing))
gaps = rivals.table(chapter, scores, "care-plus-scalar", "CARE+ and its rivals on one objective.")

# %%
tests = rivals.duels(scores, ["CARE+"], names)
for objective, rows in scores.groupby("objective", sort=False):
    chapter.say(f"{standing(rows)} CARE+ {rivals.record(select(tests, objective=objective))}.")

makespan, flow_time = select(scores, objective="makespan"), select(scores, objective="flow_time")
chapter.macro("carePlusMakespanGap", rivals.means(makespan)["CARE+"], ".2f")
chapter.macro("carePlusFlowTimeGap", rivals.means(flow_time)["CARE+"], ".2f")

# %% [markdown]
# The field was not tuned, so tuned annealing is the fairer test.

# %%
annealing_tests = analysis.compare(scores, pairs=[("CARE+", "SA tuned")])
ablation.show(chapter, annealing_tests, "care-plus-annealing", "CARE+ minus tuned annealing.", plot=False)
chapter.finding("scalar", ablation.sentence(annealing_tests, "Against tuned annealing, CARE+"))

# %% [markdown]
# The curves show when each method makes its progress, and the shares show where the controller spends the
# budget.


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
# Each arm removes one part and leaves the rest as tuned. That is hard on uniform proposals, which suit a
# different pace of cooling, so a second uniform arm was tuned afresh with the same 80 trials.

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

# %%
retuned = select(parts, label="uniform moves, retuned")
chapter.finding(
    "learning", ablation.sentence(retuned, "Dropping the learned model from CARE+, even with retuning,")
)
chapter.say(ablation.sentence(parts[~parts["label"].str.startswith("uniform")], "Removing another part"))

# %% [markdown]
# The four kinds of evidence overlap, so removing one at a time can understate them all.
#
# ## Several objectives
#
# The field runs here without the survival rule that we infer the study used (see {doc}`pareto`).


# %%
def front_table(fronts, others, id, caption):
    """CARE+ beside the one of `others` that has the best mean hypervolume, on each objective set."""
    shown = [
        select(rows, method=["CARE+", rivals.best(rivals.means(rows), others)])
        for _, rows in fronts.groupby("objective", sort=False)
    ]
    table = pd.concat(shown).groupby(["objective", "method"], sort=False)[["hv", "igd_plus"]].mean()
    chapter.table(table, id, f"{caption} Higher hypervolume and lower IGD+ are better.")


fronts = analysis.score(chapter.runs([*names, "CARE+"], follow_up_grid, "pareto"))
front_table(fronts, names, "care-plus-pareto", "CARE+ and the field's leader on each objective set.")
front_tests = rivals.duels(fronts, ["CARE+"], names)
records = [
    f"On {prose.objective(objective)}, it {rivals.record(rows)}."
    for objective, rows in front_tests.groupby("objective", sort=False)
]
chapter.finding("pareto", f"CARE+ is compared by hypervolume ({rivals.scope(fronts)}). {' '.join(records)}")

# %%
variants, pairs = arms([care_plus], {"no restarts": {"first_jump": 1e-9, "last_jump": 1e-9}})
restarts = analysis.compare(analysis.score(chapter.runs(variants, follow_up_grid, "pair")), pairs=pairs)
chapter.say(ablation.sentence(restarts, "Dropping the restarts from the archive"))

# %% [markdown]
# A run of pymoo's NSGA-II costs as much time as a hundred or more of these, so it gets a grid of its own.

# %%
few = analysis.score(chapter.runs(list(dict.fromkeys([*names, "CARE+", "NSGA-II"])), pymoo_grid, "pair"))
front_table(few, ["NSGA-II"], "care-plus-nsga", "CARE+ and NSGA-II, scored together with the field.")
chapter.finding(
    "nsga",
    f"""On {prose.objective(few["objective"].iloc[0])},
    {rivals.quote(rivals.means(few), ["CARE+", "NSGA-II"])} ({rivals.scope(few)}).""",
)

# %% [markdown]
# ## Larger shops
#
# The budget stays the same, so the model has more weights to learn from no more evidence. Annealing keeps the
# settings tuned on 20 jobs, and a colder schedule may suit it better here.

# %%
large = contest(large_grid, ["makespan", "flow_time"])
large_gaps = rivals.table(chapter, large, "care-plus-large", "CARE+ and its rivals on the larger shops.")
chapter.finding("large", "\n\n".join(standing(rows) for _, rows in large.groupby(["jobs", "objective"])))

# %% [markdown]
# ## Other problems
#
# Nothing in CARE+ knows about flow shops. Two problems that played no part in its tuning test that: tours of
# 30 random points in a square (TSP), and assignments of 20 facilities with random flows to random sites
# (QAP).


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
summary = analysis.summarise(others, "rpd", place="rpd")
chapter.table(summary, "care-plus-other", "Mean percent above the best run on the same problem.", folded=True)

# %%
other_tests = rivals.duels(others, ["CARE+"], names)
verdicts = []
for kind, rows in others.groupby("objective", sort=False):
    mean = rivals.means(rows)
    verdicts.append(
        f"""On the {kind} ({prose.count(other_problems, "instance")}, one seed), CARE+
        {rivals.record(select(other_tests, objective=kind))}:
        {rivals.quote(mean, ["CARE+", rivals.best(mean, names)])}, the best of the field."""
    )
chapter.finding("other", " ".join(verdicts))

# %% [markdown]
# ## What this supports

# %%
beaten_by = [
    f"On larger shops ({rivals.scope(rows)}), its mean makespan is worse than that of "
    f"{prose.names(rivals.ahead(rivals.means(rows), 'CARE+'), none='no other method')}."
    for _, rows in select(large, objective="makespan").groupby("jobs")
]
chapter.finding("headline", f"CARE+ is this book's extension. {standing(makespan)} {' '.join(beaten_by)}")

# %% [markdown]
# ## Limits
#
# CARE+ was tuned and the field was not, so annealing and the retuned uniform arm are the fairer yardsticks.
# Every comparison counts evaluations, and a method that exploits the flow shop's structure makes far more of
# them in the same time. CARE+ is a learned local search: its model weighs moves, and unlike an EDA's it is
# never sampled for a whole order. Its {doc}`time per run <manual/speed>` is measured apart from this chapter.
