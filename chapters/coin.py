# %% [markdown]
# # The COIN family
#
# The coincidence algorithm, COIN {cite:p}`wattanapornprom2013`, learns from bad orders as well as good ones.
# The study runs eight variants. They share one learning rule, and differ in what they count and in how they
# build an order from it.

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

# %% [markdown]
# ## What there is to learn
#
# An **edge model** is a matrix $E$, where $E_{a,j}$ weighs job $j$ directly after job $a$. A **position
# model** (the study's node model) is a matrix $P$, where $P_{i,j}$ weighs job $j$ at position $i$. Every row
# starts uniform and sums to 1. A third reading, by distances, belongs to {doc}`ROSE <rose>`.

# %%
alt = "The order 3, 1, 5, 2, 4 three times, marking an edge, a position and a distance of two."
chapter.figure(diagrams.representations(), "coin-representations", "What one order says about job 5.", alt)

# %% [markdown]
# ## Reward and punishment
#
# Each generation samples a population and ranks it: on several objectives, by Pareto depth and then by
# crowding distance. The best orders form a good group, and the worst a bad group.

# %%
caption = "One generation of COIN. A feature that is as common in bad orders as in good ones cancels out."
alt = "A ranked population whose good end rewards, and whose bad end punishes, one matrix of weights."
chapter.figure(diagrams.reward_and_punishment(), "coin-learning", caption, alt)

# %% [markdown]
# Let $D_{r,j}$ be the number of good orders that use cell $(r, j)$, less the number of bad ones. With $c$
# cells in a row ($n$ for positions, $n - 1$ for edges) and a learning rate $k$, either matrix $W$ moves by
#
# $$W_{r,j} \leftarrow W_{r,j} + \frac{k}{c} D_{r,j} - \frac{k}{c^2} \sum_{l} D_{r,l}.$$
#
# Weights are then raised to a small floor, so that no choice becomes impossible, and each row is scaled to
# sum to 1. The code beside each equation is plain NumPy, and the tests hold the compiled kernels to it.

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
# Each diagram stops a sampler at the slot marked "?". Bars are the chances of each job, as learned in 15
# generations on the first eight jobs of ta001. A cross is a job already used, and blue marks a parent's jobs.
#
# ### By edges: COIN and SNE-COIN
#
# **COIN** draws its first job uniformly and the rest by $\Pr_E$. It also counts the edge from the last job
# back to the first, so it learns a cycle and not where to cut it. **SNE-COIN** learns where to start: it is
# `by_edges` with `start = P[0]`.


# %%
def show(name, caption):
    method = study.method(name)
    search = diagrams.learn(diagrams.small_shop(), method, objective, seed, generations=15)
    figure = diagrams.sampler(search.models[0], name, search.orders[0] if method.template else None)
    alt = f"An order of eight jobs part built by {name}, above bars for the chance of each free job."
    chapter.figure(figure, f"coin-sampler-{name.lower().replace('/', '-')}", caption, alt)


show("COIN", "COIN starts anywhere, and each job's row of edges picks the next.")
show("SNE-COIN", "SNE-COIN learns where to start, then follows edges.")

# %% [markdown]
# ### By positions: NB-COIN and CNB-COIN
#
# Both fill each position by $\Pr_P$. **NB-COIN** visits the positions in a fresh random order. **CNB-COIN**
# goes from left to right, so the front has the first choice: `by_positions` with `visits = holes(template)`.

# %%
chapter.say(listing(plain.by_positions_at_random))
show("NB-COIN", "NB-COIN fills positions in random order, each from its own row.")
show("CNB-COIN", "CNB-COIN fills positions from left to right.")

# %% [markdown]
# ### With a template: COIN/WT and NB-COIN/WT
#
# Under /WT, each member of the population is the parent of one child: some of its positions, chosen at
# random, are emptied and refilled. The child replaces its parent only if it is strictly better (see the
# {doc}`Pareto chapter <pareto>` for several objectives), and the model learns from the survivors.
#
# **COIN/WT** fills the holes from left to right by $\Pr_E$; a hole at the front follows the last job if that
# was kept, and is otherwise drawn uniformly. **NB-COIN/WT** fills them with NB-COIN's own code.

# %%
chapter.say(listing(plain.by_edges_on_a_cycle))
show("COIN/WT", "COIN/WT keeps part of a parent, and fills each hole from its left neighbour's edges.")
show("NB-COIN/WT", "NB-COIN/WT keeps part of a parent, and fills each hole from its position's row.")

# %% [markdown]
# ### Hybrids: HNE-COIN and CNE-COIN
#
# Both learn $P$ and $E$ together. **HNE-COIN** draws a whole draft as NB-COIN would. It keeps the first
# position and a random selection of others, and refills the rest by $\Pr_E$.
# **CNE-COIN** draws its first job by $\Pr_P$. At each later position a fair coin picks the model:
#
# $$\Pr = \tfrac12 \Pr\nolimits_P + \tfrac12 \Pr\nolimits_E.$$

# %%
chapter.say(listing(plain.by_draft, plain.keep_part, plain.by_either))
show("HNE-COIN", "HNE-COIN drafts an order by positions, and redraws part of it by edges.")
show("CNE-COIN", "CNE-COIN tosses a coin between the position's row and the previous job's row.")

# %% [markdown]
# ```{admonition} Where the hybrids depart from the study's prose
# The study gives HNE-COIN part of a *parent*, not of a draft, and describes CNE-COIN as a *chain*, positions
# first and edges after. Our forms follow the library of COIN's author {cite:p}`coinlibrary`, and were chosen
# because they agree with the study's printed values. We read the study's HC-COIN as CNE-COIN.
# ```
#
# ## What they learn
#
# Jobs are sorted by each run's best order, so a model that has settled on it shows a single diagonal line.

# %%
budget = {"population": study.population, "generations": study.generations}
searches = {name: diagrams.learn(shop, study.method(name), objective, seed, **budget) for name in names}
run = f"{prose.text(shop.name)} ({prose.objective(objective)}, {study.generations} generations, seed {seed})"
caption = f"Final weights on {run}. SNE-COIN's start vector is not shown."
alt = "A heat map of each variant's position matrix in orange or edge matrix in green."
chapter.figure(diagrams.matrices(searches), "coin-matrices", caption, alt)

# %%
matrices = [diagrams.whole_matrices(search) for search in searches.values()]
peaks = pd.DataFrame({kind: weights.max(axis=1).mean() for kind, weights in own.items()} for own in matrices)
chapter.finding(
    "headline",
    f"After one run of each COIN variant on {run}, a row's likeliest job holds on average "
    f"{peaks['positions'].mean():.0%} of the weight in position matrices and {peaks['edges'].mean():.0%} in "
    f"edge matrices. A uniform row would give it about {1 / shop.jobs:.0%}.",
)

# %% [markdown]
# ## Settings, and where they come from
#
# The text above describes the defaults; the table gives the values in use, by their names in
# `parameters/study.yml`. The update is the published one (P), though that uses groups of 25% and $k = 0.05$.
# Without a template, offspring replace the whole population, with no elite (P, L). Scattered holes, strict
# survival and the Pareto ranking are the study's (S), and the fair coin is the library's (L).

# %%
sources = {
    "learning_rate": ("k", "F"),
    "good_share": ("Size of the good group", "F"),
    "bad_share": ("Size of the bad group", "F"),
    "floor": ("Share of a uniform weight", "F"),
    "closing_edge": ("Last job to first is counted", "L"),
}
templates = ("/WT", ["COIN/WT", "NB-COIN/WT"], {"hole_share": ("Share of a parent emptied", "S")})
draft = {"least_kept": ("Percent of the draft", "L"), "most_kept": ("Percent of the draft", "L")}
settings = provenance.table(study, ("All", names, sources), templates, ("HNE-COIN", ["HNE-COIN"], draft))
chapter.table(settings, "coin-settings", f"The COIN family's settings in use. {provenance.TAGS}")
