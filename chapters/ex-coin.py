# %% [markdown]
# # EX-COIN: specialists for the ends of the front
#
# A Pareto learner spreads its effort along the front, and may neglect the ends. EX-COIN gives part of each
# generation to two specialists, one for makespan and one for flow time. Do they repay the offspring that they
# take? The study asks this in six pilots, each on five instances and one seed. As in the
# {doc}`CARE chapter <care>`, one seed's digits cannot match ours, so each table names the seeds behind it.

# %% tags=["parameters"]
pilot_grid = "pilot"
repeat_grid = "repeat"  # its seeds, on the pilot's instances
longer = 2  # the budget of all but the first table, as a multiple of the study's
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import pandas as pd

from permeda import analysis
from permeda.analysis import select
from permeda.analysis.ablation import one_family
from permeda.report import Chapter, ablation, diagrams, evidence, plots, prose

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
# inside each block. All blocks feed one archive. The prefix MO names the plain Pareto learner, a quota of
# 0:0:100.

# %%
alt = "Two specialists and a Pareto learner fill blocks of one population, which feeds one archive."
chapter.figure(
    diagrams.ex_coin("34:33:33"), "ex-mechanism", "One generation of EX-COIN without templates.", alt
)

# %% [markdown]
# **Dual-SNE** divides time instead. A makespan model fills the odd generations and a flow-time model the even
# ones. Both learn from every generation, and there is no Pareto learner.

# %%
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
#
# The first table sets both designs against the Pareto learners that they are built from.

# %%
short_runs = run("ex-pilot", budget=1)
where = f"{prose.text(analysis.span(short_runs['instance']))} ({prose.count(len(pilot.repeat), 'seed')})"
caption = f"Specialists against Pareto learners, after {study.generations} generations."
first = pilot.table("ex-pilot", short_runs, caption, metrics=["convergence", "spread", "nd_ratio", "archive"])
chapter.finding(
    "pilot",
    f"After {study.generations} generations on {where}, {prose.leads(first, 'convergence')} by mean distance "
    f"to the front, and {prose.leads(first, 'spread')} by spread.",
)

# %%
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
generations = long_runs["generations"].max()
chapter.say(
    f"After {generations} generations, {prose.leads(budgets, f'convergence_{generations}')} by distance."
)

# %% [markdown]
# ## Smaller quotas
#
# If two thirds of the offspring are too many to give away, a fifth may not be. The study varies the quota on
# NB-COIN, and then tries the same idea on NHBSA/WO.

# %%
ratio_runs, histogram_runs = run("ex-ratio"), run("ex-nhbsa-wo")
summaries = {
    "NB-COIN": pilot.table("ex-ratio", ratio_runs, "Quotas on NB-COIN."),
    "NHBSA/WO and NB-COIN": pilot.table("ex-nhbsa-wo", histogram_runs, "Quotas on NHBSA/WO, beside NB-COIN."),
}

# %% [markdown]
# An archive remembers which model found each point, so this book can also ask what the specialists supply.

# %%
points = [
    {"method": row.method, "model": prose.heading(row.result.generators[source])}
    for row in select(ratio_runs, seed=pilot.repeat, family="EX").itertuples()
    for source in row.result.sources
]
origins = pd.DataFrame(points).groupby("method")["model"].value_counts(normalize=True).unstack(fill_value=0)
caption = "The share of the final archives' points that each model found."
chapter.table(origins, "ex-origins", caption, formats=dict.fromkeys(origins, ".0%"))

# %% [markdown]
# ## With templates
#
# A template method builds each child from part of a parent, and needs a rule for when the child replaces it.
# *The study's reading* is the rule that we infer the study used; the {doc}`Pareto chapter <pareto>` explains
# it. It can handicap the Pareto learner but not a specialist, which compares by its own objective.
# Specialists could then look useful only because they escape the handicap. Each table is therefore followed
# by the same methods under the library's defaults.

# %%
read_runs, default_runs = [], []
for table, model in {"ex-nhbsa-wt": "NHBSA/WT", "ex-nb-wt": "NB-COIN/WT"}.items():
    read_runs.append(run(table))
    read = pilot.table(table, read_runs[-1], f"Quotas on {model}, under the study's reading.")
    default_runs.append(run(table, as_studied=False, seeds=pilot.repeat))
    caption = f"Quotas on {model}, under the library's defaults."
    defaults = chapter.reported(table, default_runs[-1], caption, "defaults")
    summaries |= {f"{model}, the study's reading": read, f"{model}, defaults": defaults}

# %% [markdown]
# ## What the pilots support
#
# The first figure gathers the quota tables.

# %%
distances = pd.concat(summaries, names=["table"]).reset_index("table")
figure = plots.panels(distances, plots.ranking, "table", 2, 1.5, metric="convergence", spread="range")
caption = (
    f"Mean distance to each table's own pooled front, on {where}. Any bar spans the seeds' own means, and "
    "any black stroke is the study's one-seed value."
)
chapter.figure(
    figure, "ex-distances", caption, "For each model, its quotas in order of distance to the front."
)

# %% [markdown]
# The second pairs each quota with its own Pareto learner, instance by instance.


# %%
def against_plain(tables, rule):
    """Each EX method against the plain method that it is made from, within its own table."""
    found = []
    for runs in tables:
        methods = runs[["method", "base", "family"]].drop_duplicates()
        pairs = methods.query("family == 'EX'").merge(methods.query("family != 'EX'"), on="base")
        pairs = pairs[["method_x", "method_y"]].to_numpy()
        scores = analysis.block_scores(select(runs, seed=pilot.repeat))
        found.append(analysis.compare(scores, "convergence", pairs))
    tests = pd.concat(found).drop_duplicates("a")
    return tests.assign(rule=rule, label=tests["a"] + f", {rule}")


tests = one_family(
    against_plain([ratio_runs, histogram_runs], "no template"),
    against_plain(read_runs, "study's reading"),
    against_plain(default_runs, "defaults"),
)
ablation.show(chapter, tests, "ex-against-plain", "What specialists change in the distance to the front.")

# %%
plain, read, defaults = (
    f"{(rows['difference'] < 0).sum()} of {len(rows)}" for _, rows in tests.groupby("rule", sort=False)
)
chapter.finding(
    "headline",
    f"On {where}, specialists bring the archive nearer the front, on average, for {plain} quotas tried "
    f"without templates. With templates they do so for {read} under the replacement rule that we infer the "
    f"study used, and for {defaults} under the library's defaults. After allowing for chance, the gain is "
    f"large enough to claim in {(tests['outcome'] == 'better').sum() or 'none'} of these cases.",
)

# %% [markdown]
# ## Limits
#
# A pilot has few instances, and archives of a few points make every measure noisy. Distance rewards a small
# archive that sits on the front, whatever it leaves uncovered. The template runs change the replacement
# policy as well as the sampler; the {doc}`chapter of EX ablations <ex-ablations>` separates the two. The
# first pilot's CSV also holds CPU times, which do not compare with the study's.
