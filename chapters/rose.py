# %% [markdown]
# # ROSE: relative order
#
# An edge model knows which job follows which, and a position model knows where each job stands. Neither can
# say that one job belongs about three places after another, wherever the pair may be. ROSE learns that. This
# chapter explains its three samplers and recomputes the study's three ROSE tables.

# %% tags=["parameters"]
field = "main"
wide_field = "wide"
strata_grid = "strata"
grid = "large"
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import numpy as np
import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import select
from permeda.analysis.summary import with_places
from permeda.models.model import selected
from permeda.plain import rose
from permeda.ranges import parse_seeds
from permeda.report import Chapter, ablation, diagrams, listing, plots, prose

chapter = Chapter()
study = chapter.study

# %% [markdown]
# ## What ROSE learns
#
# The *signed displacement* of job $j$ from a reference job $r$ is
#
# $$d(r, j) = \mathrm{pos}(j) - \mathrm{pos}(r).$$
#
# Its sign says which job comes first, and its size how far apart they stand. In each generation ROSE takes
# the best orders and records the mean $\mu_{rj}$, deviation $\sigma_{rj}$, minimum and maximum of $d$ for
# every ordered pair. It also counts how often job $j$ stands at position $p$, $c_{jp}$.
#
# For an example small enough to read, we run each variant for two generations on the first seven jobs of
# ta001, minimising flow time.

# %%
shop = permeda.FlowShop(permeda.load("ta001").times[:7])
seed = parse_seeds(study.grid(grid).seeds)[0]


def learn(name):
    """The model after two generations, and the orders that it last learned from."""
    search = permeda.start(shop, study.method(name), "flow_time", seed=seed)
    for _ in range(2):
        orders = search.ask().copy()
        flow_times = shop.evaluate(orders)[:, 1]
        search.tell(flow_times)
    model = search.models[0]
    return model, orders[
        np.argsort(flow_times, kind="stable")[: selected(model.selection_share, len(orders))]
    ]


model, best_orders = learn("ROSE/WO")
mean, deviation = model.distances["mean"], model.distances["deviation"]
figure, (left, right) = plots.subplots(1, 2, height=2.9)
labels = {"rows": "Reference job r", "columns": "Job j", "annotate": ".1f"}
plots.heatmap(mean, left, label="Mean displacement (positions)", **labels)
plots.heatmap(deviation, right, label="Deviation (positions)", color=plots.style("ROSE").color, **labels)
alt = "Two matrices over pairs of jobs: the mean signed displacement and its standard deviation."
chapter.figure(figure, "rose-statistics", "What ROSE has learned on the seven-job example.", alt)

# %%
r, j = np.unravel_index(mean.argmax(), mean.shape)
positions = best_orders.argsort(axis=1)
chapter.say(
    f"Take jobs $r = {r + 1}$ and $j = {j + 1}$. In the {prose.count(len(best_orders), 'best order')} their "
    f"displacements are {prose.names(positions[:, j] - positions[:, r])}. The model holds a mean of "
    f"{mean[r, j]:.1f} and a deviation of {deviation[r, j]:.1f}."
)

# %% [markdown]
# ## Three ways to place a job
#
# Jobs are placed in random order. Each draws one of the free positions, with weight
#
# $$w(p) = (c_{jp} + 1)^{a}\;\mathrm{rel}(p)^{b}.$$
#
# The relational term looks at a window of the last $L$ jobs placed, and is 1 while there are none. The study
# gives neither the window nor the exponents; our defaults follow the COIN author's public library
# {cite:p}`coinlibrary`.

# %%
used = study.method("ROSE/WT").settings
chapter.say(
    f"Here ROSE/WT learns from the best {used['selection_share']:.0%} of its population, with "
    f"$a = {used['position_power']:g}$, $b = {used['relation_power']:g}$ and $L$ drawn from 1 to "
    f"{used['window']} for each job. The plain Python below draws one order, and the tests hold the fast "
    "kernel to it. `places[k, j]` is the position of job `j` in the `k`-th best order, `longest` is the "
    "largest $L$, and `template` is an order with holes."
)
chapter.say(listing(rose.sample, rose.draw_position))

# %% [markdown]
# The variants differ only in $\mathrm{rel}$. **ROSE** lets every job $r$ in the window $W$ predict a
# position, and aims at the mean prediction:
#
# $$\mathrm{rel}(p) = e^{-|p - t|/s}, \qquad
# t = \operatorname*{mean}_{r \in W}\,\bigl(\mathrm{pos}(r) + \mu_{rj}\bigr), \qquad
# s = \max\bigl(1, \operatorname*{mean}_{r \in W} \sigma_{rj}\bigr).$$

# %%
chapter.say(listing(rose.by_mean))
alt = "A partly filled order, and the weight of each free position for the next job."
chapter.figure(diagrams.rose("mean", model), "rose-mean", "ROSE places a job of the example.", alt)

# %% [markdown]
# **SR-ROSE** consults a single reference $r$, picked at random from the window. It draws a displacement $d$
# from that pair's normal, cut to the range observed in the best orders:
#
# $$\mathrm{rel}(p) = e^{-|p - \mathrm{pos}(r) - d|/s}, \qquad
# d \sim \mathcal{N}(\mu_{rj}, \sigma_{rj}^2) \text{ on } [d^{\min}_{rj}, d^{\max}_{rj}], \qquad
# s = \max(1, \sigma_{rj}).$$

# %%
chapter.say(listing(rose.by_range))
caption = (
    "SR-ROSE places a job, from the statistics of its own run. The draw shown is one deviation above the "
    "mean, or the observed maximum if that is less."
)
chapter.figure(diagrams.rose("range", learn("SR-ROSE/WO")[0]), "rose-range", caption, alt)

# %% [markdown]
# **SH-ROSE** also takes one reference, but keeps each pair's whole histogram $h_{rj}$ of displacements:
#
# $$\mathrm{rel}(p) = h_{rj}\bigl(p - \mathrm{pos}(r)\bigr) + 1.$$
#
# It can represent two separate good distances, at the price of $O(n^3)$ counts filled from the same few
# orders.

# %%
chapter.say(listing(rose.by_histogram))
caption = "SH-ROSE places a job, from the histograms of its own run."
chapter.figure(diagrams.rose("histogram", learn("SH-ROSE/WO")[0]), "rose-histogram", caption, alt)

# %% [markdown]
# Each variant runs without a template (/WO), placing every job, or with one (/WT). A template keeps some of a
# parent's jobs where they are, as the first references, and the child replaces the parent only if better.
#
# ## ROSE/WT in the field
#
# The study follows ROSE/WT through Taillard's groups of instances, as the number of machines grows. RPD is
# the percentage above the best value that any method of the {doc}`scalar chapter's <scalar>` field found on
# that instance and seed. Wins and places are within that field too.

# %%
methods = list(dict.fromkeys([*study.names(field), "ROSE/WT"]))
strata_runs = chapter.runs(methods, strata_grid, "scalar")
caption = f"ROSE/WT among {prose.count(len(methods), 'method')}, in each group of instances."
strata = chapter.reported("rose-strata", strata_runs, caption, metrics=["place", "rpd", "win"])

# %% [markdown]
# The best idle time is often near zero, where a percentage misleads. So we place the field in two more ways.

# %%
if "idle_time" in study.objectives("scalar"):
    idle = analysis.score(select(strata_runs, objective="idle_time"))
    place = {}
    for metric in ("rpd", "excess", "rank"):
        summary = analysis.summarise(idle, metric, place=metric)
        place[metric] = prose.ordinal(analysis.standings(summary, "place")["ROSE/WT"])
    chapter.finding(
        "idle",
        f"On idle time, ROSE/WT is {place['rpd']} of {len(methods)} methods by mean percentage above the "
        f"best (RPD), {place['excess']} by the same gap in time units and {place['rank']} by mean rank, over "
        f"{prose.text(analysis.span(idle['instance']))}.",
    )

# %% [markdown]
# ## The sampler or the template?
#
# The study then adds the other five variants to the field. It prints only the variants' places, and states
# neither the instances nor the statistic behind them. We infer that it used ta021-030 and mean RPD.

# %%
wide = list(dict.fromkeys([*study.names(wide_field), *study.names("roses")]))
runs = chapter.runs(wide, grid, "scalar")
where = prose.text(analysis.span(runs["instance"]))
caption = (
    "The wider field on each objective, in order of mean RPD. Agreement with the study, and any best method "
    "named under the table, concern only the ROSE variants."
)
variants = chapter.reported("rose-variants", runs, caption, folded=True)
family = select(variants, method=study.names("roses"), metric="place")
chapter.table(family, "rose-family", f"The variants' places among {runs['method'].nunique()} methods.")

# %% [markdown]
# Places hide the size of a difference, so this book adds paired comparisons: each template against its
# absence, and each single-reference sampler against ROSE's own.

# %%
templates = [("ROSE/WT", "ROSE/WO"), ("SR-ROSE/WT", "SR-ROSE/WO"), ("SH-ROSE/WT", "SH-ROSE/WO")]
samplers = [("SR-ROSE/WT", "ROSE/WT"), ("SH-ROSE/WT", "ROSE/WT")]
tests = analysis.compare(analysis.score(runs), pairs=templates + samplers)
ablation.show(chapter, tests, "rose-effects", "What a template and the choice of sampler change.")

# %%
by_template = ablation.sentence(tests[tests["b"] != "ROSE/WT"], "keeping part of a parent (/WT)")
by_sampler = ablation.sentence(select(tests, b="ROSE/WT"), "a single reference (SR-ROSE/WT or SH-ROSE/WT)")
chapter.finding("headline", f"Compared with drawing whole orders on {where}, {by_template}")
chapter.finding("samplers", f"Against ROSE/WT on {where}, {by_sampler}")

# %% [markdown]
# ## On several objectives
#
# The study places the wider field by a proxy: the mean distance from a run's archive to the front pooled from
# all methods on that instance and seed. A single good point scores perfectly on it, so we add hypervolume and
# IGD+. The protocol is our inference, and so is *the study's reading*: its rule for when a template child
# replaces its parent, which the {doc}`Pareto chapter <pareto>` explains. We show the library's defaults too.

# %%
read_runs = chapter.runs(wide, grid, "pareto", as_studied=True)
caption = "The wider field under the study's reading, in order of distance."
read = chapter.reported("rose-pareto", read_runs, caption, folded=True)

default_runs = chapter.runs(wide, grid, "pareto")
caption = "The same under the library's defaults."
defaults = chapter.reported("rose-pareto", default_runs, caption, "defaults", folded=True)

# %%
rows = []
for rule, summary in {"Study's reading": read, "Defaults": defaults}.items():
    for metric, title in {
        "convergence": "By distance",
        "hv": "By hypervolume",
        "igd_plus": "By IGD+",
    }.items():
        placed = with_places(select(summary, metric=metric), metric)
        rows.append(select(placed, metric="place").assign(rule=rule, measure=title))
places = select(pd.concat(rows), method=["ROSE/WT", "SR-ROSE/WT", "SH-ROSE/WT"])
places = places.pivot_table("value", ["rule", "objective", "method"], "measure", sort=False).astype(int)
size = prose.count(read_runs["method"].nunique(), "method")
caption = f"Places of the template variants among {size}. The study orders them ROSE, SR-ROSE, SH-ROSE."
chapter.table(places, "rose-pareto-places", caption)

# %%
by_rule = places["By hypervolume"].xs("ROSE/WT", level="method").groupby("rule", sort=False)
as_read, by_default = (" to ".join(map(prose.ordinal, sorted({own.min(), own.max()}))) for _, own in by_rule)
chapter.finding(
    "pareto",
    f"On several objectives, ROSE/WT is {as_read} of {size} by hypervolume under the replacement rule that "
    f"we infer the study used, and {by_default} under the library's defaults (over {where} and "
    f"{prose.count(read_runs['objective'].nunique(), 'set')} of objectives).",
)

# %% [markdown]
# ## Limits
#
# The study's groups of instances differ in machines, not in jobs, so they say nothing about longer
# permutations. These tables also cannot tell whether ROSE gains from its relational term or from its position
# counts. The {doc}`chapter of ROSE ablations <rose-ablations>` switches the former off, and varies the
# selection share, the template and the budget.
