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
methods = [
    "COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN",
    "EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT", "ROSE/WT", "GM-EDA", "RK-EDA", "PL-EDA",
]  # fmt: skip
instances = "ta001-030"
seeds = "42,2026-2034"
ablation_instances = "ta001-030"
ablation_seeds = "42,2026-2027"
pareto_instances = "ta001-020"
pareto_seeds = "42,2026-2027"
nsga_instances = "ta011"
nsga_seeds = "42"
large_instances = "ta031-032,ta041-042,ta051-052,ta061-062,ta071-072,ta081-082"
large_seeds = "42"
other_problems = 12
other_seeds = "42"
population = 100
generations = 400
settings = {}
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
from permeda.analysis import ablation, select, study
from permeda.report import Chapter, plots, prose
from permeda.report.ablation import show, tally

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "care-plus", methods=methods, instances=instances, seeds=seeds, ablation_instances=ablation_instances,
    ablation_seeds=ablation_seeds, pareto_instances=pareto_instances, pareto_seeds=pareto_seeds,
    nsga_instances=nsga_instances, nsga_seeds=nsga_seeds, large_instances=large_instances,
    large_seeds=large_seeds, other_problems=other_problems, other_seeds=other_seeds, **budget,
    settings=settings, tuned_annealing=tuned_annealing, tuned_uniform=tuned_uniform,
)  # fmt: skip
OBJECTIVES = ["makespan", "flow_time", "idle_time"]
configured = {each.name: each for each in study.configure([*methods, "CARE+"], settings)}
care_plus = configured.pop("CARE+")
field, names = list(configured.values()), list(configured)
the_field = f"the field's {prose.count(len(field), 'method')}"


def scalar_runs(instances, objectives, seeds):
    """The field, CARE+, and annealing under the settings that were tuned for each objective."""
    runs = [chapter.runs([*field, care_plus], instances, objectives, seeds, **budget)]
    for objective in objectives:
        annealing = permeda.method("SA", "SA tuned", **tuned_annealing[objective])
        runs.append(permeda.experiment(annealing, instances, objective, seeds, **budget))
        chapter.keep(runs[-1])
    return ablation.score(pd.concat(runs, ignore_index=True))


def measure(rows):
    return (
        "best_known_gap"
        if rows["best_known_gap"].notna().all()
        else ablation.usual_metric(rows["objective"].iloc[0])
    )


def against_field(scores, metric=None):
    return ablation.contrasts(scores, [("CARE+", name) for name in names], metric=metric)


def scoreboard(scores, id, caption):
    """CARE+, tuned annealing and the best of the field on each objective."""
    rows = []
    for objective, part in scores.groupby("objective", sort=False):
        mean = part.groupby("method")[measure(part)].mean()
        unit = "time units" if measure(part) == "excess" else "%"
        best = mean[names].idxmin()
        rows.append((objective, unit, mean["CARE+"], mean["SA tuned"], mean[best], best))
    board = pd.DataFrame(
        rows, columns=["objective", "unit", "CARE+", "SA tuned", "Best of field", "which is"]
    )
    chapter.table(board, id, caption, formats=dict.fromkeys(board.columns[2:5], ".3f"))
    return board.set_index("objective")


def where(flags):
    return prose.names(map(prose.objective, flags.index[flags]), none="no objective")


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
# Annealing got the same 80 trials on the same shops, and one advantage: settings of its own for each
# objective. The design of CARE+ was also explored on generated shops, an effort that annealing did not get.
#
# ## One objective
#
# The table gives the gap to the best-known value. Idle time has none, so it is given as the excess over the
# best run on the same instance and seed.

# %%
scores = scalar_runs(instances, OBJECTIVES, seeds)
board = scoreboard(scores, "care-plus-scalar", "Mean results on one objective; lower is better.")
field_tests, annealing_tests = against_field(scores), ablation.contrasts(scores, [("CARE+", "SA tuned")])
chapter.finding(
    "headline",
    f"CARE+, this book's extension, has a mean makespan gap of {board.loc['makespan', 'CARE+']:.2f}%, "
    f"against {board.loc['makespan', 'SA tuned']:.2f}% for tuned annealing and "
    f"{board.loc['makespan', 'Best of field']:.2f}% for the best of the study's methods.",
)
chapter.finding(
    "scalar",
    f"Against {the_field}, CARE+ is {tally(field_tests)}. Its mean is at most half the field's best on "
    f"{where(board['CARE+'] <= board['Best of field'] / 2)}, and below that of tuned annealing on "
    f"{where(board['CARE+'] < board['SA tuned'])}. Against annealing it is {tally(annealing_tests)}.",
)
show(chapter, annealing_tests, "care-plus-annealing", "CARE+ minus tuned annealing.", plot=False)
for name, objective in ("Makespan", "makespan"), ("FlowTime", "flow_time"):
    chapter.macro(f"carePlus{name}Gap", board.loc[objective, "CARE+"], ".2f")

# %% [markdown]
# The curves show when each method makes its progress, and the shares show where the controller spends the
# budget.

# %%
figure, (top, bottom) = plots.subplots(2, 3, height=4.6, sharex=True)
for above, below, objective in zip(top, bottom, OBJECTIVES, strict=True):
    shown = select(
        scores, objective=objective, method=["CARE+", "SA tuned", board.loc[objective, "which is"]]
    )
    plots.convergence(analysis.curves(shown, ablation.usual_metric(objective)), ax=above, log=True)
    above.set(title=prose.heading(objective), xlabel="")
    results = select(shown, method="CARE+")["result"]
    shares = 100 * np.mean([result.traces["share"] for result in results], axis=0)
    colours = ["#3d3d3d", "#777777", "#ababab", "#dddddd"]
    below.stackplot(
        np.arange(1, generations + 1), shares.T, labels=results.iloc[0].generators[:-1], colors=colours
    )
    below.set(xlabel=f"Evaluations / {population}", ylim=(0, 100))
bottom[0].set_ylabel("Share of evaluations (%)")
plots.legend(figure)
chapter.figure(
    figure,
    "care-plus-convergence",
    "Above: the best so far, measured from the final best of the three methods shown. Below: the experts' "
    "mean shares in CARE+.",
    alt="Convergence curves for each objective, over stacked areas that show the four experts' shares.",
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
arms, pairs = ablation.arms([care_plus], CHANGES)
arm_scores = ablation.score(chapter.runs(arms, ablation_instances, OBJECTIVES, ablation_seeds, **budget))
parts = ablation.contrasts(arm_scores, dict(zip(CHANGES, pairs.values(), strict=True)))
show(chapter, parts, "care-plus-ablation", "Each arm minus the whole of CARE+.")
fair = select(parts, label="uniform moves, retuned").set_index("objective")["outcome"]
chapter.finding(
    "learning",
    f"**Learning earns its place** on {where(fair == 'worse')}: there, uniform moves do significantly worse "
    "even when retuned."
    if (fair == "worse").any()
    else "**These runs do not show that learning adds anything:** retuned uniform moves are not "
    "significantly worse on any objective.",
)
missed = (parts["outcome"] == "worse").groupby(parts["label"], sort=False).any().iloc[2:]
for arms_named, verdict in (missed, "did significant harm"), (~missed, "did no detectable harm"):
    if arms_named.any():
        chapter.say(f"Of the other changes, these {verdict}: {'; '.join(missed.index[arms_named])}.")

# %% [markdown]
# The four kinds of evidence overlap, so removing one at a time can understate them all.
#
# ## Several objectives
#
# The field runs under the library's defaults here, which do not handicap its templates (see {doc}`pareto`).

# %%
SETS = [OBJECTIVES[:2], OBJECTIVES[::2], OBJECTIVES[1:], OBJECTIVES]


def front_board(scores, rivals, id, caption):
    means = scores.groupby(["objective", "method"], sort=False)[["hv", "igd_plus"]].mean()
    hv, igd = (means[metric].unstack(sort=False) for metric in means)
    board = pd.DataFrame(
        {
            "HV: CARE+": hv["CARE+"],
            "HV: best rival": hv[rivals].max(axis=1),
            "which is": hv[rivals].idxmax(axis=1),
            "IGD+: CARE+": igd["CARE+"],
            "IGD+: best rival": igd[rivals].min(axis=1),
        }
    )
    chapter.table(board, id, caption, formats=dict.fromkeys(board.columns.drop("which is"), ".3f"))
    higher = (board["HV: CARE+"] > board["HV: best rival"]).sum()
    halved = (board["IGD+: CARE+"] <= board["IGD+: best rival"] / 2).sum()
    sets = prose.count(len(board), "objective set")
    return f"the higher mean hypervolume on {higher} of {sets}, and at most half the IGD+ on {halved}"


fronts = analysis.pareto_scores(
    chapter.runs([*field, care_plus], pareto_instances, SETS, pareto_seeds, **budget)
)
standing = front_board(
    fronts,
    names,
    "care-plus-pareto",
    "Mean hypervolume (higher is better) and IGD+ (lower is better), against the field.",
)
chapter.finding(
    "pareto",
    f"Beside the best of the field, CARE+ has {standing}. "
    f"Against the whole field, its hypervolume is {tally(against_field(fronts))}.",
)
arms, pairs = ablation.arms([care_plus], {"no restarts": {"first_jump": 1e-9, "last_jump": 1e-9}})
restarts = ablation.contrasts(
    analysis.pareto_scores(chapter.runs(arms, pareto_instances, SETS[:1], pareto_seeds, **budget)), pairs
)
chapter.say(
    f"Without restarts from the archive, its hypervolume on makespan and flow time changes by "
    f"{restarts['difference'].iloc[0]:+.3f} ({prose.p_value(restarts['p'].iloc[0])})."
)

# %% [markdown]
# A run of pymoo's NSGA-II costs as much time as a hundred or more of these, so it gets a grid of its own.

# %%
few = chapter.runs([*field, care_plus, "NSGA-II"], nsga_instances, SETS, nsga_seeds, **budget)
standing = front_board(
    analysis.pareto_scores(few), ["NSGA-II"], "care-plus-nsga", "The same measures against NSGA-II."
)
chapter.finding("nsga", f"Beside NSGA-II, CARE+ has {standing}.")

# %% [markdown]
# ## Larger shops
#
# The budget stays the same, so the model has more weights to learn from no more evidence. Annealing keeps the
# settings tuned on 20 jobs, and a colder schedule may suit it better here.

# %%
large = scalar_runs(large_instances, OBJECTIVES[:2], large_seeds)
board = scoreboard(large, "care-plus-large", "Mean gaps on the larger shops; lower is better.")
chapter.finding(
    "large",
    f"On the larger shops, CARE+ has a lower mean gap than all the field on "
    f"{where(board['CARE+'] < board['Best of field'])}, and than annealing on "
    f"{where(board['CARE+'] < board['SA tuned'])}. Against the field it is {tally(against_field(large))}.",
)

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


numbers = range(1, other_problems + 1)
others = ablation.score(
    pd.concat(
        chapter.runs([*field, care_plus], list(map(make, numbers)), None, other_seeds, **budget)
        for make in (tsp, qap)
    )
)
summary = analysis.summarise(others, "rpd", place="rpd")
chapter.table(
    summary, "care-plus-other", "Mean percent above the best run on the same problem and seed.", folded=True
)
chapter.finding(
    "other",
    " ".join(
        f"On the {kind}, {prose.leads(summary, 'rpd', objective=kind)}. "
        f"CARE+ ends {mean['CARE+']:.2f}% above the best run, and "
        f"{prose.text(mean[names].idxmin())}, the best of the field, {mean[names].min():.2f}%."
        for kind in ("TSP", "QAP")
        for mean in [analysis.standings(summary, "rpd", objective=kind)]
    )
    + f" Against the field it is {tally(against_field(others))}.",
)

# %% [markdown]
# ## Limits
#
# CARE+ was tuned and the field was not, so annealing and the retuned uniform arm are the fairer yardsticks.
# Every comparison counts evaluations, and a method that exploits the flow shop's structure makes far more of
# them in the same time. CARE+ is a learned local search: its model weighs moves, and unlike an EDA's it is
# never sampled for a whole order. Its {doc}`time per run <manual/speed>` is measured apart from this chapter.
