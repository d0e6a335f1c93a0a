# %% [markdown]
# # The comparators
#
# The study sets COIN against two other kinds of EDA. Histogram methods count the same edges and positions,
# but in good orders only, and start afresh in each generation. Ranking models keep just a number or two for
# each job. All are our reading of the study, and differ from what their authors published: the
# {doc}`baselines chapter <baselines>` runs the originals.

# %% tags=["parameters"]
grid = "pilot"  # the models are those of one run, on its first instance and first seed
seeds = None  # such as "7"; None keeps those of parameters/study.yml
objective = "flow_time"

# %%
import pandas as pd

from permeda.plain import matrices, rankings
from permeda.ranges import parse_seeds
from permeda.report import Chapter, diagrams, listing, prose, provenance

chapter = Chapter()
study = chapter.study
shop, seed = study.grid(grid).problems[0], parse_seeds(study.grid(grid).seeds)[0]
HISTOGRAMS, RANKINGS = ["EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT"], ["GM-EDA", "RK-EDA", "PL-EDA"]
methods = {name: study.method(name) for name in HISTOGRAMS + RANKINGS}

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
# where a small bias $B$ keeps unseen choices possible. Both fill an order from left to right, without a
# template (/WO) or with one (/WT). Their roulettes and templates are {doc}`COIN's <coin>`, and EHBSA draws
# its first job uniformly.

# %%
chapter.say(listing(matrices.edge_histogram, matrices.position_histogram))

# %% [markdown]
# The diagrams show models learned in three generations on the first eight jobs of ta001. Bars are the
# chances for the slot marked "?", and a cross is a job already used.

# %%
toy = diagrams.small_shop()
small = {name: diagrams.learn(toy, each, objective, seed, generations=3) for name, each in methods.items()}
captions = {
    "EHBSA/WO": "EHBSA/WO starts anywhere, and follows the edges counted in good orders.",
    "EHBSA/WT": "EHBSA/WT keeps part of a parent, and fills each hole from its left neighbour's counts.",
    "NHBSA/WO": "NHBSA/WO fills each position from the jobs that good orders put there.",
    "NHBSA/WT": "NHBSA/WT keeps part of a parent, and fills the holes from left to right.",
}
for name, caption in captions.items():
    parent = small[name].orders[0] if methods[name].template else None
    figure = diagrams.sampler(small[name].models[0], name, parent)
    alt = f"An order of eight jobs part built by {name}, above bars for the chance of each free job."
    chapter.figure(figure, f"comparators-{name.lower().replace('/', '-')}", caption, alt)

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
caption = "GM-EDA draws its first job. Each step along the consensus multiplies the chance by $q_1$ again."
alt = "A consensus order of eight jobs, under bars that fall geometrically from left to right."
chapter.figure(diagrams.mallows(small["GM-EDA"].models[0]), "comparators-gm-eda", caption, alt)

# %% [markdown]
# **RK-EDA** {cite:p}`ayodele2016` rescales positions to run from 0 to 1, and takes each job's mean $\mu_j$
# and standard deviation $\sigma_j$ in the best orders. A new order sorts the jobs by random keys
#
# $$x_j \sim \mathcal{N}(\mu_j, \sigma_j^2).$$

# %%
chapter.say(listing(rankings.random_keys))
caption = "RK-EDA draws one key (a dot) from each job's curve. Jobs whose curves overlap can change places."
alt = "Eight normal curves, each with a drawn key and an arrow to its job's place in the new order."
chapter.figure(diagrams.random_keys(small["RK-EDA"].models[0]), "comparators-rk-eda", caption, alt)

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
caption = "PL-EDA uses the same worths at every position, shared among the jobs that are left."
alt = "Two rows of bars over eight jobs: the chances at the first draw and at the second."
chapter.figure(diagrams.plackett_luce(small["PL-EDA"].models[0]), "comparators-pl-eda", caption, alt)

# %% [markdown]
# ## One full run
#
# A histogram is a portrait of the present population. Jobs are sorted by each run's best order, so a
# population made of that one order would show a single diagonal line.

# %%
budget = {"population": study.population, "generations": study.generations}
searches = {name: diagrams.learn(shop, each, objective, seed, **budget) for name, each in methods.items()}
run = f"{prose.text(shop.name)} ({prose.objective(objective)}, {study.generations} generations, seed {seed})"
figure = diagrams.matrices({name: searches[name] for name in HISTOGRAMS})
alt = "Heat maps of two edge histograms in green and two position histograms in orange."
chapter.figure(figure, "comparators-matrices", f"Final histograms on {run}. Each row sums to 1.", alt)

best = pd.Series({name: search.result().values[0, 0] for name, search in searches.items()})
chapter.finding(
    "headline",
    f"In one run each on {run}, the comparators' best values range from {best.min():,.10g} to "
    f"{best.max():,.10g}.",
)

# %% [markdown]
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
