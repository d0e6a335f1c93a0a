# %% [markdown]
# # The COIN family
#
# The coincidence algorithm, COIN {cite:p}`wattanapornprom2013`, learns from bad orders as well as good ones.
# The study runs eight variants. They share one learning rule, and differ in what they count and in how they
# build an order from it. This chapter defines each, and shows what it learns.

# %% tags=["parameters"]
grid = "pilot"  # the models are those of one run, on its first instance and first seed
seeds = None  # such as "7"; None keeps those of parameters/study.yml
objective = "flow_time"

# %%
import pandas as pd

from permeda.plain import matrices as plain
from permeda.ranges import parse_seeds
from permeda.report import Chapter, diagrams, listing, prose, provenance

chapter = Chapter()
study = chapter.study
shop, seed = study.grid(grid).problems[0], parse_seeds(study.grid(grid).seeds)[0]
names = ["COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN"]
methods = {name: study.method(name) for name in names}

# %% [markdown]
# ## What there is to learn
#
# A good order can be read in three ways. COIN's variants use the first two; the third belongs to
# {doc}`ROSE <rose>`. The colours hold in every diagram of the book, with blue for jobs kept from a parent.

# %%
chapter.figure(
    diagrams.representations(),
    "coin-representations",
    "Three things that one order says about job 5.",
    alt="The order 3, 1, 5, 2, 4 three times, marking an edge, a position and a distance of two.",
)

# %% [markdown]
# An **edge model** is a matrix $E$, where $E_{a,j}$ weighs job $j$ directly after job $a$. A **position
# model**, which the study calls a node model, is a matrix $P$, where $P_{i,j}$ weighs job $j$ at position
# $i$. Every row starts uniform and sums to 1.
#
# ## Reward and punishment
#
# Each generation samples a population, evaluates it and ranks it. The first is uniformly random. On several
# objectives the ranking is by Pareto depth, then by crowding distance. The best orders form a good group,
# and the worst a bad group.

# %%
chapter.figure(
    diagrams.reward_and_punishment(),
    "coin-learning",
    "One generation of COIN. A feature that is as common in bad orders as in good ones cancels out.",
    alt="A ranked population whose good end rewards, and whose bad end punishes, one matrix of weights.",
)

# %% [markdown]
# Let $D_{r,j}$ be the number of good orders that use cell $(r, j)$, less the number of bad ones. With $c$
# cells in a row ($n$ for positions, $n - 1$ for edges) and a learning rate $k$, either matrix $W$ moves by
#
# $$W_{r,j} \leftarrow W_{r,j} + \frac{k}{c} D_{r,j} - \frac{k}{c^2} \sum_{l} D_{r,l}.$$
#
# Weights are then raised to a small floor, so that no choice becomes impossible, and each row is scaled to
# sum to 1. A {doc}`later chapter <punishment>` asks what the bad group contributes.
#
# The code beside each equation is plain NumPy. Runs use compiled kernels instead, which the tests hold to
# these very lines: to the same weights, and to the exact distribution of the orders that they draw.

# %%
chapter.say(listing(plain.count_positions, plain.count_edges, plain.coin_update))

# %% [markdown]
# ## Eight samplers
#
# Every draw is a roulette over the set $U$ of jobs not yet used. Position $i$ is filled by edge or by
# position:
#
# $$\Pr\nolimits_E(\pi_i = j) = \frac{E_{\pi_{i-1},j}}{\sum_{u \in U} E_{\pi_{i-1},u}},$$
#
# $$\Pr\nolimits_P(\pi_i = j) = \frac{P_{i,j}}{\sum_{u \in U} P_{i,u}}.$$
#
# A sampler fills the holes of a template. Without a parent, every position is a hole.

# %%
chapter.say(listing(plain.draw_job, plain.by_edges, plain.by_positions))

# %% [markdown]
# Each diagram stops a sampler at the slot marked "?". Its bars are the chances of each job, from the weights
# that the method has learned after 15 generations on the first eight jobs of ta001. A cross is a job already
# used. Text and code describe the default samplers; the last table marks any setting that was changed.
#
# ### By edges: COIN and SNE-COIN
#
# **COIN** draws its first job uniformly and the rest by $\Pr_E$, from left to right. It also counts the edge
# from the last job back to the first, so it learns a cycle and not where to cut it. It is
# `by_edges` with equal weights for `start`.


# %%
def show(name, caption):
    search = diagrams.learn(diagrams.small_shop(), methods[name], objective, seed, generations=15)
    parent = search.orders[0] if methods[name].template else None
    chapter.figure(
        diagrams.sampler(search.models[0], name, parent),
        f"coin-sampler-{name.lower().replace('/', '-')}",
        caption,
        alt=f"An order of eight jobs part built by {name}, above bars for the chance of each free job.",
    )


show("COIN", "COIN starts anywhere, and each job's row of edges picks the next.")

# %% [markdown]
# **SNE-COIN** adds a start vector, learned as the first row of $P$ is. It draws the first job from that, and
# the rest by $\Pr_E$: it is `by_edges` with `start = P[0]`.

# %%
show("SNE-COIN", "SNE-COIN learns where to start, then follows edges.")

# %% [markdown]
# ### By positions: NB-COIN and CNB-COIN
#
# **NB-COIN** visits the positions in a fresh random order, and fills each by $\Pr_P$. Whichever position
# comes last must take the job that is left.

# %%
chapter.say(listing(plain.by_positions_at_random))
show("NB-COIN", "NB-COIN fills positions in random order, each from its own row.")

# %% [markdown]
# **CNB-COIN** uses the same model from left to right, so the front of the order always has the first choice.
# It is `by_positions` with `visits = holes(template)`.

# %%
show("CNB-COIN", "CNB-COIN fills positions from left to right.")

# %% [markdown]
# ### With a template: COIN/WT and NB-COIN/WT
#
# Under /WT, each member of the population is the parent of one child. A share of its positions, chosen at
# random, is emptied and refilled from the jobs removed. The child replaces its parent only if it is
# strictly better, and the model learns from the survivors. A template therefore brings two changes at once:
# smaller steps, and a population that never gets worse.
#
# **COIN/WT** fills the holes from left to right by $\Pr_E$. A hole at the front takes the last job as its
# neighbour if that job was kept, and is otherwise drawn uniformly.

# %%
chapter.say(listing(plain.by_edges_on_a_cycle))
show("COIN/WT", "COIN/WT keeps part of a parent, and fills each hole from its left neighbour's edges.")

# %% [markdown]
# **NB-COIN/WT** fills the holes in random order by $\Pr_P$, with NB-COIN's own code.

# %%
show("NB-COIN/WT", "NB-COIN/WT keeps part of a parent, and fills each hole from its position's row.")

# %% [markdown]
# On several objectives, the study does not say when a child is better. The {doc}`Pareto chapter <pareto>`
# shows what turns on it.
#
# ### Hybrids: HNE-COIN and CNE-COIN
#
# Both learn $P$ and $E$ together. **HNE-COIN** draws a whole draft as NB-COIN would. It keeps the first
# position and a random selection of others, and refills the rest by $\Pr_E$.

# %%
chapter.say(listing(plain.by_draft, plain.keep_part))
show("HNE-COIN", "HNE-COIN drafts an order by positions, and redraws part of it by edges.")

# %% [markdown]
# **CNE-COIN** draws its first job by $\Pr_P$. At each later position a fair coin picks the model:
#
# $$\Pr = \tfrac12 \Pr\nolimits_P + \tfrac12 \Pr\nolimits_E.$$

# %%
chapter.say(listing(plain.by_either))
show("CNE-COIN", "CNE-COIN tosses a coin between the position's row and the previous job's row.")

# %% [markdown]
# ```{admonition} Where the hybrids depart from the study's prose
# The study gives HNE-COIN part of a *parent*; here the kept jobs come from a fresh draft, and no child
# competes with a parent. It describes CNE-COIN as a *chain*, positions first and edges after; here the two
# are blended at every step. Both forms follow the public library of COIN's author {cite:p}`coinlibrary`,
# and were preferred because they agree with the study's printed values. A comparison of these two methods
# is therefore no test of chaining against blending. We read the study's HC-COIN as CNE-COIN.
# ```
#
# ## What they learn
#
# These are the matrices at the end of one run of each variant. Jobs are sorted by the best order that the
# run found, so a model that has settled on that order shows a single diagonal line.

# %%
budget = {"population": study.population, "generations": study.generations}
searches = {name: diagrams.learn(shop, each, objective, seed, **budget) for name, each in methods.items()}
chapter.figure(
    diagrams.matrices(searches),
    "coin-matrices",
    f"Weights after {prose.count(study.generations, 'generation')} on {prose.text(shop.name)}, minimising "
    f"{prose.objective(objective)}, with seed {seed}. SNE-COIN's start vector is not shown.",
    alt="A heat map of each variant's position matrix in orange or edge matrix in green.",
)

# %%
peaks = pd.DataFrame(
    {"name": name, "kind": kind, "peak": matrix.max(axis=1).mean()}
    for name, search in searches.items()
    for kind, matrix in diagrams.whole_matrices(search).items()
).sort_values("peak")
means = peaks.groupby("kind")["peak"].mean()
loosest, *_, firmest = peaks.itertuples()
chapter.finding(
    "headline",
    f"After one run of each COIN variant on {prose.text(shop.name)}, a row's likeliest job holds on average "
    f"{means['positions']:.0%} of the weight in position matrices and {means['edges']:.0%} in edge matrices.",
)
chapter.say(
    f"A uniform row would give it about {1 / shop.jobs:.0%}. The share runs from {loosest.peak:.0%}, in "
    f"{loosest.name}'s {loosest.kind}, to {firmest.peak:.0%}, in {firmest.name}'s {firmest.kind}. A decided "
    "model need not be a good one, and one run ranks nothing: the {doc}`scalar chapter <scalar>` does that."
)

# %% [markdown]
# ## Settings, and where they come from
#
# The study leaves most settings out. The table gives the values in use, by their names in
# `parameters/study.yml`. Five rules complete it. The update is the published one (P). Without a template,
# offspring replace the whole population, with no elite (P, L). With one, holes are scattered (S), and only a
# strictly better child survives (S, L). CNE-COIN's coin is fair (L). Several objectives are ranked by Pareto
# depth, then by crowding (S).

# %%
sources = {
    "learning_rate": ("k", "F"),
    "good_share": ("Size of the good group", "F"),
    "bad_share": ("Size of the bad group", "F"),
    "floor": ("Share of a uniform weight", "F"),
    "closing_edge": ("Last job to first is counted", "L"),
}
templates = {"hole_share": ("Share of a parent emptied", "S")}
draft = {"least_kept": ("Percent of the draft", "L"), "most_kept": ("Percent of the draft", "L")}
settings = provenance.table(
    study,
    ("All", names, sources),
    ("/WT", ["COIN/WT", "NB-COIN/WT"], templates),
    ("HNE-COIN", ["HNE-COIN"], draft),
)
chapter.table(settings, "coin-settings", f"The COIN family's settings in use. {provenance.TAGS}")

# %% [markdown]
# The published COIN uses groups of 25% and $k = 0.05$. Because our defaults were fitted on ta001-010, the
# fair test of this replication is ta011-030. The {doc}`sensitivity chapter <sensitivity>` tries other values.
