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
import permeda
from permeda import analysis
from permeda.analysis import select
from permeda.analysis.summary import with_places
from permeda.plain import rose
from permeda.ranges import parse_seeds
from permeda.report import Chapter, diagrams, leads, listing, plots, prose

chapter = Chapter()
study = chapter.study

# %% [markdown]
# ## What ROSE learns
#
# The *signed displacement* of job $j$ from a reference job $r$ is
#
# $$d(r, j) = \mathrm{pos}(j) - \mathrm{pos}(r).$$
#
# In each generation ROSE takes the best orders and records the mean $\mu_{rj}$, deviation $\sigma_{rj}$,
# minimum and maximum of $d$ for every ordered pair. It also counts how often job $j$ stands at position $p$,
# $c_{jp}$. The figures show two generations on the first seven jobs of ta001, minimising flow time.

# %%
shop = permeda.FlowShop(permeda.load("ta001").times[:7])
seed = parse_seeds(study.grid(grid).seeds)[0]
models = {
    name: diagrams.learn(shop, study.method(f"{name}/WO"), "flow_time", seed, generations=2).models[0]
    for name in ("ROSE", "SR-ROSE", "SH-ROSE")
}
mean, deviation = models["ROSE"].distances["mean"], models["ROSE"].distances["deviation"]
figure, (left, right) = plots.subplots(1, 2, height=2.9)
labels = {"rows": "Reference job r", "columns": "Job j", "annotate": ".1f"}
plots.heatmap(mean, left, label="Mean displacement (positions)", **labels)
plots.heatmap(deviation, right, label="Deviation (positions)", color=plots.style("ROSE").color, **labels)
alt = "Two matrices over pairs of jobs: the mean signed displacement and its standard deviation."
chapter.figure(figure, "rose-statistics", "What ROSE has learned on the seven-job example.", alt)

# %% [markdown]
# ## Three ways to place a job
#
# Jobs are placed in random order. Each draws one of the free positions, with weight
#
# $$w(p) = (c_{jp} + 1)^{a}\;\mathrm{rel}(p)^{b}.$$
#
# The relational term looks at a window of the last $L$ jobs placed, and is 1 while there are none. The study
# gives neither the window nor the exponents; our defaults follow the COIN author's public library
# {cite:p}`coinlibrary`. In the code, `places[k, j]` is the position of job `j` in the `k`-th best order,
# `longest` is the largest $L$, and `template` is an order with holes.

# %%
used = study.method("ROSE/WT").settings
chapter.say(
    f"Here ROSE/WT learns from the best {used['selection_share']:.0%} of its population, with $L$ from 1 to "
    f"{used['window']}, $a = {used['position_power']:g}$ and $b = {used['relation_power']:g}$."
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
chapter.figure(diagrams.rose("mean", models["ROSE"]), "rose-mean", "ROSE places a job.", alt)

# %% [markdown]
# **SR-ROSE** consults a single reference $r$, picked at random from the window. It draws a displacement $d$
# from that pair's normal, cut to the range observed in the best orders:
#
# $$\mathrm{rel}(p) = e^{-|p - \mathrm{pos}(r) - d|/s}, \qquad
# d \sim \mathcal{N}(\mu_{rj}, \sigma_{rj}^2) \text{ on } [d^{\min}_{rj}, d^{\max}_{rj}], \qquad
# s = \max(1, \sigma_{rj}).$$

# %%
chapter.say(listing(rose.by_range))
caption = "SR-ROSE places a job. The draw shown is one deviation above the mean, or the maximum if less."
chapter.figure(diagrams.rose("range", models["SR-ROSE"]), "rose-range", caption, alt)

# %% [markdown]
# **SH-ROSE** also takes one reference, but keeps each pair's whole histogram $h_{rj}$ of displacements,
# so it can represent two separate good distances:
#
# $$\mathrm{rel}(p) = h_{rj}\bigl(p - \mathrm{pos}(r)\bigr) + 1.$$

# %%
chapter.say(listing(rose.by_histogram))
chapter.figure(diagrams.rose("histogram", models["SH-ROSE"]), "rose-histogram", "SH-ROSE places a job.", alt)

# %% [markdown]
# Each variant runs without a template (/WO) or {doc}`with one <coin>` (/WT), whose kept jobs are the first
# references.
#
# ## ROSE/WT in the field
#
# The study follows ROSE/WT as the number of machines grows. RPD, wins and places are within the field of
# the {doc}`scalar chapter <scalar>`, which also explains why idle time needs more measures than RPD.

# %%
methods = list(dict.fromkeys([*study.names(field), "ROSE/WT"]))
strata_runs = chapter.runs(methods, strata_grid, "scalar")
caption = f"ROSE/WT among {prose.count(len(methods), 'method')}, in each group of instances."
strata = chapter.reported("rose-strata", strata_runs, caption, metrics=["place", "rpd", "win"])

# %%
if "idle_time" in study.objectives("scalar"):
    idle = analysis.score(select(strata_runs, objective="idle_time"))
    by_rpd, by_excess, by_rank = (
        leads.best_place(analysis.summarise(idle, metric, place=metric), ["ROSE/WT"])
        for metric in ("rpd", "excess", "rank")
    )
    chapter.finding(
        "idle",
        f"On idle time, ROSE/WT is {by_rpd} by mean percentage above the best (RPD), {by_excess} by the same "
        f"gap in time units and {by_rank} by mean rank ({leads.scope(idle)}).",
    )

# %% [markdown]
# ## The six variants
#
# The study adds the other five variants to the field, and prints only their places. We infer that it used
# ta021-030 and mean RPD. The {doc}`ROSE ablations <rose-ablations>` measure what each part contributes.

# %%
wide = list(dict.fromkeys([*study.names(wide_field), *study.names("roses")]))
runs = chapter.runs(wide, grid, "scalar")
caption = "The wider field, by mean RPD. The note under the table concerns only the ROSE variants."
variants = chapter.reported("rose-variants", runs, caption)
with_template = leads.best_place(variants, [f"{name}/WT" for name in models])
without = leads.best_place(variants, [f"{name}/WO" for name in models])
chapter.finding(
    "headline",
    f"The best ROSE variant that keeps part of a parent (a template) comes {with_template}, and the best "
    f"that draws whole orders {without} (by mean RPD on each objective; {leads.scope(runs)}).",
)

# %% [markdown]
# ## On several objectives
#
# The study places the wider field by the mean distance from a run's archive to the front pooled from all
# methods; the protocol is our inference. A single good point scores perfectly on that, so we add hypervolume
# and IGD+. The {doc}`Pareto chapter <pareto>` explains the two rules for replacing a parent.

# %%
read_runs = chapter.runs(wide, grid, "pareto", as_studied=True)
read = chapter.reported("rose-pareto", read_runs, "By distance, under the study's reading.", folded=True)
default_runs = chapter.runs(wide, grid, "pareto")
defaults = chapter.reported("rose-pareto", default_runs, "Under the defaults.", "defaults", folded=True)

as_read, by_default = (
    leads.best_place(with_places(select(table, metric="hv"), "hv"), ["ROSE/WT"]) for table in (read, defaults)
)
chapter.finding(
    "pareto",
    f"On several objectives, ROSE/WT is {as_read} under the replacement rule declared for the study, and "
    f"{by_default} under the library's defaults (by hypervolume on each set; {leads.scope(read_runs)}).",
)
