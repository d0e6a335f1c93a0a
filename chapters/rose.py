# %% [markdown]
# # ROSE: relative order
#
# An edge model knows which job follows which, and a position model knows where each job stands. Neither can
# say that one job belongs about three places after another, wherever the pair may be. ROSE learns that. This
# chapter explains its three samplers and recomputes the study's three ROSE tables.

# %% tags=["parameters"]
methods = [
    "COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN",
    "EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT", "ROSE/WT", "GM-EDA", "RK-EDA", "PL-EDA",
]  # fmt: skip
objectives = ["makespan", "flow_time", "idle_time"]
objective_sets = [
    "makespan+flow_time", "makespan+idle_time", "flow_time+idle_time", "makespan+flow_time+idle_time",
]  # fmt: skip
strata_instances = "ta001-030"
instances = "ta021-030"
seeds = "42,2026-2029"
template_survival = "carried_score"
survivor_archives = ["COIN/WT", "NB-COIN/WT"]
population = 100
generations = 400
settings = {}

# %%
import numpy as np
import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import select, study
from permeda.ranges import parse_seeds
from permeda.report import Chapter, diagrams, plots, prose

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "rose", methods=methods, objectives=objectives, objective_sets=objective_sets,
    strata_instances=strata_instances, instances=instances, seeds=seeds, template_survival=template_survival,
    survivor_archives=survivor_archives, **budget, settings=settings,
)  # fmt: skip
named = [permeda.method(name).name for name in methods]
wide_field = study.configure(dict.fromkeys([*named, *permeda.ROSES]), settings)
field = [method for method in wide_field if method.name in [*named, "ROSE/WT"]]

# %% [markdown]
# ## What ROSE learns
#
# The *signed displacement* of job $j$ from a reference job $r$ is
#
# $$d(r, j) = \mathrm{pos}(j) - \mathrm{pos}(r).$$
#
# Its sign says which job comes first, and its size how far apart they stand. In each generation ROSE takes
# the best tenth of the population and records the mean $\mu_{rj}$, deviation $\sigma_{rj}$, minimum and
# maximum of $d$ for every ordered pair. It also counts how often job $j$ stands at position $p$, $c_{jp}$.
#
# For an example small enough to read, we run each variant for two generations on the first seven jobs of
# ta001, minimising flow time.

# %%
shop = permeda.FlowShop(permeda.load("ta001").times[:7])


def learn(name):
    """The model after two generations, and the ten orders that it last learned from."""
    search = permeda.start(shop, name, "flow_time", seed=parse_seeds(seeds)[0], generations=3)
    for _ in range(2):
        orders = search.ask().copy()
        flow_times = shop.evaluate(orders)[:, 1]
        search.tell(flow_times)
    return search.models[0], orders[np.argsort(flow_times, kind="stable")[:10]]


model, best_orders = learn("ROSE/WO")
learned = model.distances
figure, (left, right) = plots.subplots(1, 2, height=2.9)
labels = {"rows": "Reference job r", "columns": "Job j", "annotate": ".1f"}
plots.heatmap(learned["mean"], left, label="Mean displacement (positions)", **labels)
plots.heatmap(
    learned["deviation"], right, label="Deviation (positions)", color=plots.style("ROSE").color, **labels
)
chapter.figure(
    figure, "rose-statistics", "The displacements that ROSE has learned on the seven-job example.",
    alt="Two matrices over pairs of jobs: the mean signed displacement and its standard deviation.",
)  # fmt: skip

r, j = np.unravel_index(learned["mean"].argmax(), learned["mean"].shape)
positions = best_orders.argsort(axis=1)
chapter.say(
    f"Take jobs $r = {r + 1}$ and $j = {j + 1}$. In the ten best orders their displacements are "
    f"${', '.join(map(str, positions[:, j] - positions[:, r]))}$. The model holds a mean of "
    f"{learned['mean'][r, j]:.1f}, a deviation of {learned['deviation'][r, j]:.1f} and a range from "
    f"${learned['lowest'][r, j]:.0f}$ to ${learned['highest'][r, j]:.0f}$."
)

# %% [markdown]
# ## Three ways to place a job
#
# Jobs are placed in random order. Each draws one of the free positions, with weight
#
# $$w(p) = (c_{jp} + 1)^{0.25}\;\mathrm{rel}(p)^{0.75}.$$
#
# The relational term looks at a window of the last one to five jobs placed, and is 1 while there are none.
# The study gives neither the window nor the exponents; they follow the COIN author's public library
# {cite:p}`coinlibrary`. The variants differ only in $\mathrm{rel}$.
#
# **ROSE** lets every job $r$ in the window predict a position, $\mathrm{pos}(r) + \mu_{rj}$. With $t$ the
# mean prediction and $s$ the mean deviation, at least 1, $\mathrm{rel}(p) = e^{-|p - t|/s}$.

# %%
ALT = "A partly filled order, and the weight of each free position for the next job under {}."
chapter.figure(
    diagrams.rose("mean", model), "rose-mean", "ROSE places a job of the example.", alt=ALT.format("ROSE")
)

# %% [markdown]
# **SR-ROSE** consults a single reference from the window. It draws a displacement $d$ from a normal with
# that pair's mean and deviation, cut to the observed range, and aims at $t = \mathrm{pos}(r) + d$.

# %%
chapter.figure(
    diagrams.rose("range", learn("SR-ROSE/WO")[0]), "rose-range",
    "SR-ROSE places a job, from the statistics of its own run. The draw shown is one deviation above the "
    "mean, or the observed maximum if that is less.", alt=ALT.format("SR-ROSE"),
)  # fmt: skip

# %% [markdown]
# **SH-ROSE** also takes one reference, but keeps each pair's whole histogram $h_{rj}$, so that
# $\mathrm{rel}(p) = h_{rj}(p - \mathrm{pos}(r)) + 1$. It can represent two separate good distances, at the
# price of $O(n^3)$ counts filled from the same few orders.

# %%
chapter.figure(
    diagrams.rose("histogram", learn("SH-ROSE/WO")[0]), "rose-histogram",
    "SH-ROSE places a job, from the histograms of its own run.", alt=ALT.format("SH-ROSE"),
)  # fmt: skip

# %% [markdown]
# Each variant runs without a template (/WO), placing every job, or with one (/WT). A template keeps half of a
# parent's jobs where they are, as the first references, and the child replaces the parent only if better.
#
# ## ROSE/WT in the field
#
# The study follows ROSE/WT through Taillard's groups of ten instances, with 5, 10 and 20 machines. RPD, wins
# and places are within the field of the {doc}`scalar chapter <scalar>`.

# %%
strata_runs = chapter.runs(field, strata_instances, objectives, seeds=seeds, **budget)
goals = list(strata_runs["objective"].unique())
strata = chapter.reported(
    "rose-strata", strata_runs, "ROSE/WT in each group of instances.", metrics=["place", "rpd", "win"]
)
groups = list(strata["instance"].unique())
lines = []
for goal in goals:
    places = select(strata, objective=goal, metric="place").set_index("instance")["value"]
    where = ", ".join(f"{prose.ordinal(places[group])} on {prose.text(group)}" for group in groups)
    lines.append(f"- **{prose.heading(goal)}**: {where}.")
chapter.say("\n".join([f"Among {prose.count(len(field), 'method')}, its places by RPD are:", "", *lines]))

# %%
if "idle_time" in goals:
    idle = analysis.scalar_scores(select(strata_runs, objective="idle_time"))
    place = {
        metric: prose.ordinal(
            analysis.standings(analysis.summarise(idle, metric, place=metric), "place")["ROSE/WT"]
        )
        for metric in ("rpd", "excess", "rank")
    }
    chapter.finding(
        "idle",
        f"On idle time over {prose.text(analysis.span(idle['instance']))}, ROSE/WT is {place['rpd']} by RPD, "
        f"{place['excess']} by absolute excess and {place['rank']} by mean rank.",
    )

# %% [markdown]
# ## The sampler or the template?
#
# Adding the other five variants gives the study's field of 21. It prints only the variants' places, and
# states neither the instances nor the statistic behind them. We infer ta021-030, and place by mean RPD.

# %%
runs = chapter.runs(wide_field, instances, objectives, seeds=seeds, **budget)
variants = chapter.reported(
    "rose-variants", runs, "The wider field on each objective, in order of mean RPD.", folded=True
)


def family_table(summary, id, caption, metrics):
    chapter.table(select(summary, method=permeda.ROSES, metric=metrics), id, caption)


family_table(variants, "rose-family", "The six variants' places in that field.", ["place"])

# %% [markdown]
# Places hide the size of a difference, so this book adds paired tests: each template against its absence,
# and each single-reference sampler against ROSE's own.

# %%
templates = [(f"{name}/WT", f"{name}/WO") for name in ("ROSE", "SR-ROSE", "SH-ROSE")]
samplers = [("ROSE/WT", "SR-ROSE/WT"), ("ROSE/WT", "SH-ROSE/WT")]
scores = analysis.scalar_scores(runs)
figure, panels = plots.subplots(1, len(goals), height=2.1, sharey=True, squeeze=False)
tests = []
for goal, ax in zip(goals, panels.flat, strict=True):
    tests.append(analysis.pairwise(select(scores, objective=goal), "rpd", pairs=templates + samplers))
    plots.forest(tests[-1], ax, xlabel="RPD difference").set_title(prose.heading(goal))
chapter.figure(
    figure, "rose-effects",
    "Mean paired differences, with 95% bootstrap intervals over instances. Left of zero favours the first "
    "method. A hollow marker is not significant after Holm's correction.",
    alt="For each objective, the effect on RPD of templates and of the choice of sampler.",
)  # fmt: skip
tests = pd.concat(tests)
by_template, by_sampler = (tests[tests["b"].str.endswith(suffix)] for suffix in ("/WO", "/WT"))


def won(rows, side):
    return (rows["winner"] == rows[side]).sum()


chapter.finding(
    "headline",
    f"A template significantly helps a ROSE variant in {won(by_template, 'a')} of {len(by_template)} scalar "
    f"comparisons and harms it in {won(by_template, 'b')}; ROSE/WT significantly beats its SR and SH "
    f"refinements in {won(by_sampler, 'a')} of {len(by_sampler)}, and loses {won(by_sampler, 'b')}.",
)

# %% [markdown]
# ## On several objectives
#
# The study places the wider field by a proxy: the mean distance from a run's archive to the pooled front of
# its block. A single good point scores perfectly on it, so we add hypervolume and IGD+ on bounds common to
# all the methods. The protocol is our inference, and so is the study's reading of template survival, which
# the {doc}`Pareto chapter <pareto>` explains. We show the library's defaults beside it.

# %%
grid = {"instances": instances, "objectives": objective_sets, "seeds": seeds, **budget}
read_runs = chapter.runs(study.with_survival(wide_field, template_survival, survivor_archives), **grid)
read = chapter.reported(
    "rose-pareto", read_runs, "The wider field under the study's reading, in order of distance.", folded=True
)
defaults = chapter.reported(
    "rose-pareto", chapter.runs(wide_field, **grid), "The same under the library's defaults.", "defaults",
    folded=True,
)  # fmt: skip

# %%
family = ["ROSE/WT", "SR-ROSE/WT", "SH-ROSE/WT"]
measures = {"convergence": "distance", "hv": "HV", "igd_plus": "IGD+"}
sets = list(read["objective"].unique())
places = pd.DataFrame(
    {
        f"{rule}: {title}": pd.concat(
            {
                goal: analysis.standings(table, metric, objective=goal)
                .rank(method="min", ascending=metric != "hv")
                .loc[family]
                for goal in sets
            },
            names=["objective"],
        )
        for rule, table in {"Reading": read, "Defaults": defaults}.items()
        for metric, title in measures.items()
    }
)
text = places.astype(int).astype(str)
both = {
    f"By {title}": text[f"Reading: {title}"] + " / " + text[f"Defaults: {title}"]
    for title in measures.values()
}
chapter.table(
    pd.DataFrame(both), "rose-pareto-places",
    f"Places of the three template variants among {len(wide_field)} methods, by distance, hypervolume (HV) "
    "and IGD+. Each cell gives the place under the study's reading, then under the defaults.",
)  # fmt: skip


def standing(column):
    low, high = places[column].xs("ROSE/WT", level="method").agg(["min", "max"])
    return prose.ordinal(low) + ("" if low == high else f" to {prose.ordinal(high)}")


ordered = places.groupby("objective").agg(lambda column: (column.diff().dropna() > 0).all()).sum()
chapter.finding(
    "pareto",
    f"Among {len(wide_field)} methods by hypervolume, ROSE/WT is {standing('Reading: HV')} under the study's "
    f"reading and {standing('Defaults: HV')} under the library's defaults.",
)
chapter.say(
    f"The study orders the family ROSE, SR-ROSE, SH-ROSE. Under its reading, that order holds here on "
    f"{ordered['Reading: distance']} of {prose.count(len(sets), 'objective set')} by distance and on "
    f"{ordered['Reading: HV']} by hypervolume. Under the defaults it holds on "
    f"{ordered['Defaults: distance']} and {ordered['Defaults: HV']}."
)

# %% [markdown]
# ## Limits
#
# The groups of instances differ in machines, not in jobs, so they say nothing about longer permutations.
# These tables also cannot tell whether ROSE gains from its relational term or from its position counts. The
# {doc}`chapter of ROSE ablations <rose-ablations>` switches the former off, and varies the selection share,
# the template and the budget.
