# %% [markdown]
# # EX-COIN: specialists for the ends of the front
#
# A Pareto learner spreads its effort along the front, and may neglect the ends. EX-COIN gives part of each
# generation to two specialists, one for makespan and one for flow time. Do they repay the offspring that they
# take? The study asks this in six one-seed pilots, repeated on more seeds as for {doc}`CARE <care>`.

# %% tags=["parameters"]
pilot_grid = "pilot"
repeat_grid = "repeat"  # its seeds, on the pilot's instances
longer = 2  # the budget of all but the first table, as a multiple of the study's
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import pandas as pd

from permeda import analysis
from permeda.analysis import select
from permeda.report import Chapter, diagrams, evidence, plots, prose

chapter = Chapter()
study = chapter.study
pilot = evidence.Pilot(chapter, study.grid(pilot_grid).seeds, study.grid(repeat_grid).seeds)


def run(field, budget=longer, as_studied=True, seeds=pilot.seeds):
    return chapter.runs(field, pilot_grid, "pair", seeds=seeds, as_studied=as_studied, budget=budget)


# %% [markdown]
# ## Two ways to specialise
#
# **EX-COIN** keeps three copies of one model. A fixed quota $a : b : c$ divides the offspring between the
# makespan specialist, the flow-time specialist and the Pareto learner. Without templates, all three learn
# from the whole mixed population, each ranking it in its own way. With templates, survival and learning stay
# inside each block. All blocks feed one archive. The prefix MO names the plain Pareto learner, 0:0:100.
#
# **Dual-SNE** divides time instead. A makespan model fills the odd generations and a flow-time model the even
# ones. Both learn from every generation, and there is no Pareto learner.

# %%
alt = "Two specialists and a Pareto learner fill blocks of one population, which feeds one archive."
chapter.figure(diagrams.ex_coin("34:33:33"), "ex-mechanism", "A generation of EX-COIN, no templates.", alt)
alt = "A makespan model and a flow-time model fill alternate generations and share an archive."
chapter.figure(diagrams.dual_sne(), "ex-dual-sne", "Dual-SNE's two models take turns.", alt)

# %% [markdown]
# ## The measures
#
# For each instance and seed, the archives in a table are pooled and scaled to the unit square. *Distance to
# front*, the study's convergence, is the mean distance from an archive's points to the pooled front. *Share
# on front* is the part of the archive that lies on it. *Spread* is Deb's $\Delta$, which is lower for even
# spacing that reaches the ends. The study gives no formulas; these follow the COIN author's library
# {cite:p}`coinlibrary`. Each table has its own pool, so **values do not compare between tables**.
#
# ## A first pilot

# %%
short_runs = run("ex-pilot", budget=1)
caption = f"Specialists against Pareto learners, after {study.generations} generations."
first = pilot.table("ex-pilot", short_runs, caption, metrics=["convergence", "spread", "nd_ratio", "archive"])

shown = select(short_runs, seed=pilot.first[0], instance=short_runs["instance"].unique()[:6])
figure = plots.panels(shown, plots.fronts, by="instance")
alt = "For each instance, the fronts of flow time against makespan found by the first pilot's methods."
chapter.figure(figure, "ex-fronts", f"The final archives on seed {pilot.first[0]}, in time units.", alt)

# %% [markdown]
# ## A longer budget
#
# Specialists might only need longer. Here the runs of both budgets share one pooled front, and the number in
# a heading is the generations. All later tables use the longer budget.

# %%
long_runs = run("ex-pilot")
both = pd.concat([short_runs, long_runs], ignore_index=True)
budgets = pilot.table("ex-budget", both, "The same methods at two budgets.")

# %% [markdown]
# ## Smaller quotas
#
# If two thirds of the offspring are too many to give away, a fifth may not be. The study varies the quota on
# NB-COIN, and then tries the same idea on NHBSA/WO.

# %%
ratio_runs, histogram_runs = run("ex-ratio"), run("ex-nhbsa-wo")
ratio = pilot.table("ex-ratio", ratio_runs, "Quotas on NB-COIN.")
histogram = pilot.table("ex-nhbsa-wo", histogram_runs, "Quotas on NHBSA/WO, beside NB-COIN.")

# %% [markdown]
# ## With templates
#
# The rule for replacing a parent binds the Pareto learner, but not a specialist, which compares by its own
# objective. So each table is shown under both rules of the {doc}`Pareto chapter <pareto>`.

# %%
read, defaults = [], []
for table, model in {"ex-nhbsa-wt": "NHBSA/WT", "ex-nb-wt": "NB-COIN/WT"}.items():
    read.append(pilot.table(table, run(table), f"Quotas on {model}, under the study's reading."))
    default_runs = run(table, as_studied=False, seeds=pilot.repeat)
    caption = f"Quotas on {model}, under the library's defaults."
    defaults.append(chapter.reported(table, default_runs, caption, "defaults", folded=True))

# %% [markdown]
# ## What the pilots show
#
# These counts compare means, and distance rewards a small archive whatever it leaves uncovered. The
# {doc}`EX ablations <ex-ablations>` test the differences, on hypervolume too.


# %%
def nearer(summaries):
    """How many quotas are nearer the front than their own Pareto learner, within one table."""
    gains = {}
    for summary in summaries:
        distance = analysis.standings(summary, "convergence")
        methods = study.field(list(distance.index))
        plain = {each.base: distance[each.name] for each in methods if each.family != "EX"}
        for each in methods:
            if each.family == "EX" and each.base in plain:
                gains.setdefault(each.name, distance[each.name] < plain[each.base])
    return f"{sum(gains.values())} of {len(gains)}"


scope = f"{prose.text(analysis.span(long_runs['instance']))}; {prose.count(len(pilot.repeat), 'seed')}"
chapter.finding(
    "headline",
    f"Specialists bring the archive nearer the front for {nearer([ratio, histogram])} quotas without "
    f"templates. With templates they do so for {nearer(read)} under the replacement rule declared for the "
    f"study, and for {nearer(defaults)} under the library's defaults (means, not tests; {scope}).",
)
