# %% [markdown]
# # Three objectives
#
# In a permutation flow shop, $n$ jobs visit $m$ machines in the same sequence, and every machine takes the
# jobs in one order $\pi$. The order is the only decision. This chapter defines three ways to judge it, and
# asks how far they disagree.

# %% tags=["parameters"]
solver = "NB-COIN/WT"
grid = "follow-up"
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml
random_orders = 1000

# %%
from itertools import combinations

import numpy as np
import pandas as pd

import permeda
from permeda import analysis
from permeda.ranges import parse_seeds
from permeda.report import Chapter, plots, prose

chapter = Chapter()
study = chapter.study
OBJECTIVES = ["makespan", "flow_time", "idle_time"]
PAIRS = list(combinations(OBJECTIVES, 2))
shops = {shop.name: shop for shop in study.grid(grid).problems}
shop, seed = study.grid(grid).problems[0], parse_seeds(study.grid(grid).seeds)[0]

# %% [markdown]
# ## Definitions
#
# Let $p_{j,k}$ be the time that job $j$ needs on machine $k$. A job starts once it has left the previous
# machine and this one is free, and it may wait between machines. So the job at position $i$ leaves machine
# $k$ at
#
# $$C_{i,k} = \max(C_{i-1,k},\, C_{i,k-1}) + p_{\pi_i,k},$$
#
# with $C_{0,k} = C_{i,0} = 0$. All three objectives are minimised.
#
# **Makespan** is the moment at which the last job leaves the shop:
#
# $$C_{\max} = C_{n,m}.$$
#
# **Flow time** adds up the moments at which the jobs leave, so a delay at the front is paid for many times:
#
# $$F = \sum_{i=1}^{n} C_{i,m}.$$
#
# **Idle time** adds up each machine's gaps between its first start, $S_{1,k}$, and its last finish:
#
# $$I = \sum_{k=1}^{m} \Big( C_{n,k} - S_{1,k} - \sum_{j=1}^{n} p_{j,k} \Big).$$
#
# One schedule of four jobs on three machines shows all three.

# %%
toy = permeda.FlowShop([[2, 4, 2], [5, 2, 3], [3, 5, 2], [4, 3, 4]])
figure, axes = plots.subplots(3, 1, width="single", height=3.9, sharex=True)
for ax, objective in zip(axes, OBJECTIVES, strict=True):
    plots.gantt(toy, range(toy.jobs), ax, highlight=objective).label_outer()
    ax.locator_params(axis="x", integer=True, steps=[5])
chapter.figure(
    figure,
    "objectives-definitions",
    "One schedule, measured three ways. Makespan is the dashed line, flow time the sum of the times at the "
    "triangles, and idle time the total length of the hatched gaps.",
    alt="Three copies of a Gantt chart of four jobs on three machines, each marking one objective.",
)

# %% [markdown]
# The study's instances are those of {cite:t}`taillard1993`, whose times run from 1 to 99. It uses the
# first thirty. All have 20 jobs: ta001-010 on 5 machines, ta011-020 on 10, and ta021-030 on 20.
#
# ## Equal makespan, unequal schedules
#
# The study starts from the remark that makespan can hide differences in flow time. To see how large they
# can be, we keep every order that one makespan run evaluates. Among those that tie on the lowest shared
# makespan, we draw the two furthest apart in flow time.

# %%
search = permeda.start(shop, study.method(solver), "makespan", seed, study.population, study.generations)
batches = []
while not search.done:
    batches.append(search.ask())
    search.tell(shop.evaluate(batches[-1])[:, :1])
orders = np.unique(np.concatenate(batches), axis=0)
seen = pd.DataFrame(shop.evaluate(orders), columns=OBJECTIVES)
shared = seen[seen.duplicated("makespan", keep=False)]

# %%
if shared.empty:
    chapter.say(f"On {prose.text(shop.name)}, this run found no two orders with the same makespan.")
else:
    makespan = shared["makespan"].min()
    tied = shared.loc[shared["makespan"] == makespan, "flow_time"].sort_values()
    figure, axes = plots.subplots(2, 1, height=min(1.4 + 0.45 * shop.machines, 8), sharex=True)
    for ax, row in zip(axes, tied.index[[0, -1]], strict=True):
        plots.gantt(shop, orders[row], ax, highlight="flow_time").label_outer()
        ax.set_title(f"Makespan {makespan:,.10g}, flow time {tied[row]:,.10g}")
    chapter.figure(
        figure,
        "objectives-equal-makespan",
        f"Two schedules of {prose.text(shop.name)} with one makespan, found by {prose.text(solver)} on "
        f"seed {seed}. Numbers are jobs, and triangles mark when each leaves the shop.",
        alt="Two Gantt charts that end at the same time, with each job's completion marked.",
    )
    chapter.finding(
        "headline",
        f"On {prose.text(shop.name)}, one run met {len(tied):,} different orders with makespan "
        f"{makespan:,.10g}; their flow times differ by up to {tied.max() / tied.min() - 1:.1%}.",
    )

# %% [markdown]
# That is one instance; the {doc}`claims chapter <claims>` tests the remark on many.
#
# ## How the objectives conflict
#
# This section is the book's own. Two objectives can agree on which orders are poor, and still disagree on
# which is best. So we look in two places: among random orders, and among the best that a search finds.

# %%
rng = np.random.default_rng(seed)
samples = {}
for name, each in shops.items():
    shuffled = [rng.permutation(each.jobs) for _ in range(random_orders)]
    samples[name] = pd.DataFrame(each.evaluate(np.array(shuffled)), columns=OBJECTIVES)
fronts = chapter.runs([solver], [shop], [f"{x}+{y}" for x, y in PAIRS], seeds=study.grid(grid).seeds)

# %%
figure, axes = plots.subplots(1, 3, height=2.7)
for ax, (x, y) in zip(axes, PAIRS, strict=True):
    cloud = samples[shop.name].head(300)
    ax.plot(cloud[x], cloud[y], ".", color="#aaaaaa", markersize=2.5, label="Random orders")
    plots.fronts(analysis.select(fronts, objective=f"{x}+{y}"), ax)
plots.legend(figure)
chapter.figure(
    figure,
    "objectives-conflict",
    f"Each pair of objectives on {prose.text(shop.name)}, in time units: random orders, and the "
    "non-dominated orders found by searching on that pair, pooled over the runs.",
    alt="Three scatter plots, each with a cloud of random orders and the front found by a search.",
)

# %% [markdown]
# A rank correlation near 1 means that two objectives sort random orders alike; near 0, that one says little
# about the other.

# %%
matrices = [sample.corr("spearman") for sample in samples.values()]
correlations = pd.DataFrame(
    {f"{prose.heading(x)} and {prose.objective(y)}": [each.loc[x, y] for each in matrices] for x, y in PAIRS},
    index=pd.Index([each.machines for each in shops.values()], name="Machines"),
)
chapter.table(
    correlations.groupby("Machines").mean(),
    "objectives-correlations",
    f"Spearman correlation between objectives over {random_orders:,} random orders, averaged over the "
    "instances with each number of machines.",
    formats=dict.fromkeys(correlations, ".2f"),
)
overall = correlations.mean().dropna().sort_values()
if len(overall) > 1:
    chapter.finding(
        "correlation",
        f"Among random orders, {overall.idxmax().lower()} agree most, with a mean correlation of "
        f"{overall.max():.2f} over {prose.count(len(shops), 'instance')}, and "
        f"{overall.idxmin().lower()} least, with {overall.min():.2f}.",
    )

# %% [markdown]
# The price of a conflict shows at the other end. We optimise each objective alone, and measure the order
# that results on all three.

# %%
runs = chapter.runs([solver], grid, OBJECTIVES)
values = [shops[run.instance].evaluate(run.result.orders[:1])[0] for run in runs.itertuples()]
values = pd.DataFrame(values, columns=OBJECTIVES, index=runs.index)
best = values.groupby([runs["instance"], runs["seed"]]).transform("min")
excess = values - best
prices = pd.DataFrame(
    {
        "Makespan (%)": 100 * excess["makespan"] / best["makespan"],
        "Flow time (%)": 100 * excess["flow_time"] / best["flow_time"],
        "Idle time (time units)": excess["idle_time"],
    }
)
prices = prices.groupby(runs["objective"].map(prose.heading).rename("Optimised for"), sort=False).mean()
chapter.table(
    prices,
    "objectives-prices",
    "Mean excess over the best of the three orders found for the same instance and seed. Idle time is in "
    "time units, since its best can be zero.",
    formats=dict.fromkeys(prices, ",.1f"),
)
late, slow = prices["Makespan (%)"], prices["Flow time (%)"]
chapter.finding(
    "price",
    f"An order optimised for makespan gives away {slow['Makespan']:.1f}% in flow time, and one optimised for "
    f"flow time {late['Flow time']:.1f}% in makespan. Optimising idle time alone costs "
    f"{late['Idle time']:.1f}% in makespan and {slow['Idle time']:.1f}% in flow time. These are means "
    f"for {prose.text(solver)} over {prose.count(len(shops), 'instance')}.",
)

# %% [markdown]
# ## Limits
#
# These orders are the best found, not proven optima, and a run that ignores an objective breaks its ties
# blindly. Part of each price could therefore be recovered for nothing; the {doc}`Pareto chapter <pareto>`
# searches for the true trade-offs. The study mentions blocking, but its definitions and printed values fit a
# shop with unlimited buffers, which is what this book computes.
