# %% [markdown]
# # Three objectives
#
# In a permutation flow shop, $n$ jobs visit $m$ machines in the same sequence, and every machine takes the
# jobs in one order $\pi$. Makespan, flow time and idle time are three ways to judge that order. What does
# optimising one cost in the others?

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

# %%
runs = chapter.runs([solver], grid, OBJECTIVES)
values = [shops[run.instance].evaluate(run.result.orders[:1])[0] for run in runs.itertuples()]
values = pd.DataFrame(values, columns=OBJECTIVES, index=runs.index)
best = values.groupby([runs["instance"], runs["seed"]]).transform("min")
prices = 100 * (values / best - 1)
prices["idle_time"] = (values - best)["idle_time"]  # its best can be zero
prices = prices.groupby(runs["objective"].map(prose.heading).rename("Optimised for"), sort=False).mean()
prices.columns = ["Makespan (%)", "Flow time (%)", "Idle time (time units)"]

chapter.finding(
    "price",
    f"An order optimised for makespan gives away {prices.at['Makespan', 'Flow time (%)']:.1f}% in flow time, "
    f"and one optimised for flow time {prices.at['Flow time', 'Makespan (%)']:.1f}% in makespan (means for "
    f"{prose.text(solver)} over {prose.count(len(shops), 'instance')}).",
)
caption = "Mean excess over the best of the three orders found for the same instance and seed."
chapter.table(prices, "objectives-prices", caption, formats=dict.fromkeys(prices, ",.1f"))

# %% [markdown]
# ## Definitions
#
# Let $p_{j,k}$ be the time that job $j$ needs on machine $k$. A job starts once it has left the previous
# machine and this one is free, and it may wait between machines. So the job at position $i$ leaves machine
# $k$ at
#
# $$C_{i,k} = \max(C_{i-1,k},\, C_{i,k-1}) + p_{\pi_i,k},$$
#
# with $C_{0,k} = C_{i,0} = 0$. **Makespan** is when the last job leaves, **flow time** adds up when each
# leaves, and **idle time** adds up each machine's gaps after its first start, $S_{1,k}$. All are minimised:
#
# $$C_{\max} = C_{n,m}, \qquad F = \sum_{i=1}^{n} C_{i,m}, \qquad
# I = \sum_{k=1}^{m} \Big( C_{n,k} - S_{1,k} - \sum_{j=1}^{n} p_{j,k} \Big).$$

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
# The study uses the first thirty instances of {cite:t}`taillard1993`. All have 20 jobs, with times from 1 to
# 99: ta001-010 on 5 machines, ta011-020 on 10, and ta021-030 on 20.
#
# ## Equal makespan, unequal schedules
#
# The study remarks that makespan can hide differences in flow time. Of the orders that one makespan run
# evaluates, we take those that tie on the lowest shared makespan, and draw the two furthest apart.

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
if len(shared):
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
# ## How the objectives conflict
#
# Two objectives can agree on which orders are poor, and still disagree on which is best. So we look both
# among random orders and among the best that a search finds.

# %%
rng = np.random.default_rng(seed)
samples = {}
for name, each in shops.items():
    shuffled = [rng.permutation(each.jobs) for _ in range(random_orders)]
    samples[name] = pd.DataFrame(each.evaluate(np.array(shuffled)), columns=OBJECTIVES)
fronts = chapter.runs([solver], [shop], [f"{x}+{y}" for x, y in PAIRS], seeds=study.grid(grid).seeds)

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

# %%
matrices = [sample.corr("spearman") for sample in samples.values()]
correlations = pd.DataFrame(
    {f"{prose.heading(x)} and {prose.objective(y)}": [each.loc[x, y] for each in matrices] for x, y in PAIRS},
    index=pd.Index([each.machines for each in shops.values()], name="Machines"),
)
caption = f"Mean Spearman correlation over {random_orders:,} random orders; at 1, two objectives sort alike."
by_size = correlations.groupby("Machines").mean()
chapter.table(by_size, "objectives-correlations", caption, formats=dict.fromkeys(by_size, ".2f"))

# %% [markdown]
# ## Limits
#
# These orders are the best found, not proven optima, and a run that ignores an objective breaks its ties
# blindly, so part of each cost could be recovered for nothing. The {doc}`Pareto chapter <pareto>` searches
# for the true trade-offs.
