# %% [markdown]
# # The comparators
#
# The study sets COIN against two other kinds of EDA. Histogram methods count the same edges and positions,
# but in good orders only, and start afresh in each generation. Ranking models keep just a number or two for
# each job. The field's last member, ROSE/WT, has {doc}`its own chapter <rose>`.

# %% tags=["parameters"]
grid = "pilot"  # the models are those of one run, on its first instance and first seed
seeds = None  # such as "7"; None keeps those of parameters/study.yml
objective = "flow_time"

# %%
import numpy as np
import pandas as pd

from permeda.plain import matrices, rankings
from permeda.ranges import parse_seeds
from permeda.report import Chapter, diagrams, listing, plots, prose, provenance

chapter = Chapter()
study = chapter.study
shop, seed = study.grid(grid).problems[0], parse_seeds(study.grid(grid).seeds)[0]
HISTOGRAMS, RANKINGS = ["EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT"], ["GM-EDA", "RK-EDA", "PL-EDA"]
methods = {name: study.method(name) for name in HISTOGRAMS + RANKINGS}

# %%
budget = {"population": study.population, "generations": study.generations}
searches = {name: diagrams.learn(shop, each, objective, seed, **budget) for name, each in methods.items()}
run = (
    f"after {prose.count(study.generations, 'generation')} on {prose.text(shop.name)}, minimising "
    f"{prose.objective(objective)}, with seed {seed}"
)

# %% [markdown]
# ## Histograms
#
# Let $S$ be the best orders of the population. The edge histogram of **EHBSA** {cite:p}`tsutsui2002` and the
# position histogram of **NHBSA** {cite:p}`tsutsui2006` are
#
# $$E_{a,j} = \#\{\pi \in S : j \text{ right after } a\} + \frac{|S|\,B}{n-1},$$
#
# $$P_{i,j} = \#\{\pi \in S : \pi_i = j\} + \frac{|S|\,B}{n},$$
#
# where a small bias $B$ keeps unseen choices possible. Both fill an order from left to right, by the same
# roulettes as {doc}`COIN <coin>`. EHBSA draws its first job uniformly. Each runs without a template (/WO) and
# with one (/WT), and templates work as they do for COIN.
#
# As there, the tests hold the compiled kernels to the plain code shown.

# %%
chapter.say(listing(matrices.edge_histogram, matrices.position_histogram))
chapter.say(listing(matrices.by_edges, matrices.by_positions))

# %% [markdown]
# The diagrams show models learned in three generations on the first eight jobs of ta001. Bars are the
# chances for the slot marked "?", and a cross is a job already used.

# %%
small = {
    name: diagrams.learn(diagrams.small_shop(), each, objective, seed, generations=3)
    for name, each in methods.items()
}
captions = [
    "EHBSA/WO starts anywhere, and follows the edges counted in good orders.",
    "EHBSA/WT keeps part of a parent, and fills each hole from its left neighbour's counts.",
    "NHBSA/WO fills each position from the jobs that good orders put there.",
    "NHBSA/WT keeps part of a parent, and fills the holes from left to right.",
]
for name, caption in zip(HISTOGRAMS, captions, strict=True):
    parent = small[name].orders[0] if methods[name].template else None
    chapter.figure(
        diagrams.sampler(small[name].models[0], name, parent),
        f"comparators-{name.lower().replace('/', '-')}",
        caption,
        alt=f"An order of eight jobs part built by {name}, above bars for the chance of each free job.",
    )

# %% [markdown]
# A histogram has no memory, so it is a portrait of the present population. Below, jobs are sorted by each
# run's best order: a population made of that one order would show a single diagonal line.

# %%
chapter.figure(
    diagrams.matrices({name: searches[name] for name in HISTOGRAMS}),
    "comparators-matrices",
    f"The histograms {run}. Each row is scaled to sum to 1.",
    alt="Heat maps of two edge histograms in green and two position histograms in orange.",
)
peaks = {
    name: matrix.max(axis=1).mean()
    for name in HISTOGRAMS
    for matrix in diagrams.whole_matrices(searches[name]).values()
}
shares = ", ".join(f"{peak:.0%} in {name}" for name, peak in peaks.items())
chapter.finding("histograms", f"On average, a row's likeliest job holds this much of its weight: {shares}.")

# %% [markdown]
# ## Ranking models
#
# These three describe which jobs come early and which late. None takes a template.
#
# **GM-EDA** {cite:p}`ceberio2014` fits a generalised Mallows model. Its consensus sorts the jobs by their
# mean position in $S$. Position $i$ skips $V_i$ of the consensus's remaining jobs and takes the next, with
#
# $$\Pr(V_i = v) \propto q_i^{\,v}, \qquad v = 0, \dots, n - i.$$
#
# Each $q_i$ is fitted so that $V_i$ has the mean observed in $S$. Near 0 it copies the consensus, and near 1
# it ignores it.

# %%
chapter.say(listing(rankings.mallows))
chapter.figure(
    diagrams.mallows(small["GM-EDA"].models[0]),
    "comparators-gm-eda",
    "GM-EDA draws its first job. Each step along the consensus multiplies the chance by $q_1$ again.",
    alt="A consensus order of eight jobs, under bars that fall geometrically from left to right.",
)

# %% [markdown]
# **RK-EDA** {cite:p}`ayodele2016` rescales positions to run from 0 to 1, and takes each job's mean $\mu_j$
# and standard deviation $\sigma_j$ in the best orders. A new order sorts the jobs by random keys
#
# $$x_j \sim \mathcal{N}(\mu_j, \sigma_j^2).$$

# %%
chapter.say(listing(rankings.random_keys))
chapter.figure(
    diagrams.random_keys(small["RK-EDA"].models[0]),
    "comparators-rk-eda",
    "RK-EDA draws one key (a dot) from each job's curve. Jobs whose curves overlap can change places.",
    alt="Eight normal curves, each with a drawn key and an arrow to its job's place in the new order.",
)

# %% [markdown]
# **PL-EDA** {cite:p}`ceberio2013` gives each job a worth $w_j$, and fills positions from left to right from
# the unused jobs $U$:
#
# $$\Pr(\pi_i = j) = \frac{w_j}{\sum_{u \in U} w_u}.$$
#
# Here $w_j$ is $n$ less the job's mean position in $S$, counted from 0. No worth can then exceed $n$ times
# another, so the model can never settle on one order. We use this form because it matches the study's
# values; the published one estimates the worths by maximum likelihood.

# %%
chapter.say(listing(rankings.plackett_luce))
chapter.figure(
    diagrams.plackett_luce(small["PL-EDA"].models[0]),
    "comparators-pl-eda",
    "PL-EDA uses the same worths at every position, shared among the jobs that are left.",
    alt="Two rows of bars over eight jobs: the chances at the first draw and at the second.",
)

# %% [markdown]
# At the end of a full run, the three models look like this.

# %%
mallows, keys, worths = (searches[name].models[0] for name in RANKINGS)
places, by_key = np.arange(1, shop.jobs + 1), np.argsort(keys.means)
figure, axes = plots.subplots(1, 3, height=2.3)
axes[0].bar(places[:-1], mallows.q[:-1], color=plots.style("GM-EDA").color)
axes[0].set(title="GM-EDA", xlabel="Position", ylabel="Spread $q$", ylim=(0, 1))
axes[1].errorbar(
    places, keys.means[by_key], keys.deviations[by_key], fmt=".", color=plots.style("RK-EDA").color
)
axes[1].set(title="RK-EDA", xlabel="Jobs, by mean key", ylabel="Key")
axes[2].bar(places, np.sort(worths.worths)[::-1], color=plots.style("PL-EDA").color)
axes[2].set(title="PL-EDA", xlabel="Jobs, by worth", ylabel="Worth")
for ax in axes:
    ax.locator_params(axis="x", integer=True, nbins=5)
chapter.figure(
    figure,
    "comparators-rankings",
    f"The ranking models {run}. RK-EDA's bars reach one standard deviation each way.",
    alt="Three panels: GM-EDA's spread by position, RK-EDA's keys by job, and PL-EDA's worths by job.",
)

# %%
distinct = {name: len(np.unique(searches[name].orders, axis=0)) for name in RANKINGS}
chapter.say(
    f"PL-EDA's greatest worth is {worths.worths.max() / worths.worths.min():.1f} times its least. The number "
    f"of different orders in the last population of {len(searches['GM-EDA'].orders):,} is "
    f"{prose.names(f'{count:,} for {name}' for name, count in distinct.items())}."
)
values = pd.Series({name: search.result().values[0, 0] for name, search in searches.items()})
chapter.finding(
    "headline",
    f"In one run each on {prose.text(shop.name)}, the comparators' best {prose.objective(objective)} ranges "
    f"from {values.min():,.10g} to {values.max():,.10g}.",
)

# %% [markdown]
# One run ranks nothing: the {doc}`scalar chapter <scalar>` compares the methods properly.
#
# ## Settings, and where they come from
#
# The table gives the values in use, by their names in `parameters/study.yml`. The study states GM-EDA's
# consensus and fit of $q$, and that RK-EDA has a deviation for each job (S). PL-EDA's worth is fitted (F).
# Several objectives are ranked as for COIN (I).

# %%
selection = "Share of the population in S"
fitted = {"selection_share": (selection, "F")}
settings = provenance.table(
    study,
    ("Histograms", HISTOGRAMS, {"selection_share": (selection, "S"), "bias": ("B", "P")}),
    ("EHBSA", ["EHBSA/WO", "EHBSA/WT"], {"closing_edge": ("Last job to first is counted", "L")}),
    ("NHBSA", ["NHBSA/WO", "NHBSA/WT"], {"fill_order": ("Order of filling", "L")}),
    ("/WT", ["EHBSA/WT", "NHBSA/WT"], {"hole_share": ("Share of a parent emptied", "S")}),
    ("GM-EDA", ["GM-EDA"], fitted | {"least_q": ("Bound on q", "F"), "most_q": ("Bound on q", "F")}),
    ("RK-EDA", ["RK-EDA"], fitted | {"least_deviation": ("Floor under a deviation", "F")}),
    ("PL-EDA", ["PL-EDA"], fitted),
)
chapter.table(settings, "comparators-settings", f"The comparators' settings in use. {provenance.TAGS}")

# %% [markdown]
# These are our reading of the study's comparators, and each differs from the algorithm that its authors
# published. A result against them says little about the originals, so a {doc}`later chapter <baselines>` runs
# those too.
