# %% [markdown]
# # EX-COIN: specialists for the ends of the front
#
# A Pareto learner spreads its effort along the front, and may neglect the ends. EX-COIN gives part of each
# generation to two specialists, one for makespan and one for flow time. Do they repay the offspring that they
# take? The study asks this in six pilots, each on five instances and one seed. As in the
# {doc}`CARE chapter <care>`, we recompute each at its own protocol and then repeat it on more seeds.

# %% tags=["parameters"]
table_methods = {
    "ex-pilot": ["MO NB-COIN", "MO SNE-COIN", "EX-NB-COIN 34:33:33", "Dual-SNE"],
    "ex-ratio": ["MO NB-COIN", "EX-NB-COIN 10:10:80", "EX-NB-COIN 20:20:60", "EX-NB-COIN 34:33:33"],
    "ex-nhbsa-wo": [
        "MO NB-COIN", "EX-NB-COIN 10:10:80", "MO NHBSA/WO", "EX-NHBSA/WO 10:10:80", "EX-NHBSA/WO 20:20:60",
    ],
    "ex-nhbsa-wt": ["MO NHBSA/WT", "EX-NHBSA/WT 10:10:80", "EX-NHBSA/WT 20:20:60"],
    "ex-nb-wt": [
        "MO NB-COIN/WT", "EX-NB-COIN/WT 10:10:80", "EX-NB-COIN/WT 20:20:60", "EX-NB-COIN/WT 33:33:34",
    ],
}  # fmt: skip
instances = "ta001-005"
pilot_seeds = "42"
seeds = "42,2026-2034"
template_survival = "carried_score"
survivor_archives = [
    "NB-COIN/WT", "EX-NHBSA/WT 10:10:80", "EX-NHBSA/WT 20:20:60",
    "EX-NB-COIN/WT 10:10:80", "EX-NB-COIN/WT 20:20:60", "EX-NB-COIN/WT 33:33:34",
]  # fmt: skip
population = 100
generations = 400
settings = {}

# %%
import pandas as pd

from permeda import analysis
from permeda.analysis import select, study
from permeda.report import Chapter, diagrams, evidence, plots, prose
from permeda.report.escaping import plot_text

chapter = Chapter(
    "ex-coin", **table_methods, instances=instances, pilot_seeds=pilot_seeds, seeds=seeds,
    template_survival=template_survival, survivor_archives=survivor_archives, population=population,
    generations=generations, settings=settings,
)  # fmt: skip
pilot = evidence.Pilot(chapter, pilot_seeds, seeds)
names = [name for listed in table_methods.values() for name in listed]
configured = dict(zip(names, study.configure(names, settings), strict=True))


def run(table, generations=2 * generations, as_read=True, seeds=pilot.seeds):
    methods = [configured[name] for name in table_methods[table]]
    if as_read:
        methods = study.with_survival(methods, template_survival, survivor_archives)
    return chapter.runs(methods, instances, ["makespan+flow_time"], seeds, population, generations)


def verdict(summary):
    measures = {"distance": "convergence", "share on the front": "nd_ratio", "spread": "spread"}
    return evidence.by_leader({words: prose.leads(summary, m) for words, m in measures.items()}, "by")


# %% [markdown]
# ## Two ways to specialise
#
# **EX-COIN** keeps three copies of one model. A fixed quota $a : b : c$ divides the offspring between the
# makespan specialist, the flow-time specialist and the Pareto learner. Without templates, all three learn
# from the whole mixed population, each ranking it in its own way. With templates, survival and learning stay
# inside each block. All blocks feed one archive. The prefix MO names the plain Pareto learner, a quota of
# 0:0:100.

# %%
chapter.figure(
    diagrams.ex_coin("34:33:33"), "ex-mechanism", "One generation of EX-COIN without templates.",
    alt="Two specialists and a Pareto learner fill blocks of one population, which feeds one archive.",
)  # fmt: skip

# %% [markdown]
# **Dual-SNE** divides time instead. A makespan model fills the odd generations and a flow-time model the even
# ones. Both learn from every generation, and there is no Pareto learner.

# %%
chapter.figure(
    diagrams.dual_sne(), "ex-dual-sne", "Dual-SNE's two models take turns.",
    alt="A makespan model and a flow-time model fill alternate generations and share an archive.",
)  # fmt: skip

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
short_runs = run("ex-pilot", generations)
first = pilot.table(
    "ex-pilot", short_runs, f"Specialists against Pareto learners, after {generations} generations.",
    metrics=["convergence", "spread", "nd_ratio", "archive"],
)  # fmt: skip
chapter.finding("pilot", f"After {generations} generations, {verdict(first)}.")

# %%
one_seed = select(short_runs, seed=pilot.first[0])
shown = one_seed["instance"].unique()[:6]
figure, panels = plots.subplots(-(-len(shown) // 3), 3, height=0.5 + 2.2 * -(-len(shown) // 3))
for instance, ax in zip(shown, panels.flat, strict=False):
    plots.fronts(select(one_seed, instance=instance), ax).set_title(plot_text(instance))
for ax in panels.flat[len(shown) :]:
    ax.remove()
plots.legend(figure)
chapter.figure(
    figure, "ex-fronts", f"The final archives on seed {pilot.first[0]}, in time units.",
    alt="For each instance, the fronts of flow time against makespan found by the first pilot's methods.",
)  # fmt: skip

# %% [markdown]
# ## Twice the budget
#
# Specialists might only need longer. Here the runs of both budgets share one pooled front, and the number in
# a heading is the generations. All later tables use the longer budget.

# %%
both_budgets = pd.concat([short_runs, run("ex-pilot")], ignore_index=True)
budgets = pilot.table("ex-budget", both_budgets, "The same methods at two budgets.")
falls = analysis.standings(budgets, "improvement")
chapter.say(
    f"With the longer budget, {prose.leads(budgets, f'convergence_{2 * generations}')} by distance. The mean "
    f"distance falls for {(falls > 0).sum()} of {prose.count(len(table_methods['ex-pilot']), 'method')}."
)

# %% [markdown]
# ## Smaller quotas
#
# If two thirds of the offspring are too many to give away, a fifth may not be. The study varies the quota on
# NB-COIN, and then tries the same idea on NHBSA/WO.

# %%
ratio_runs = run("ex-ratio")
ratio = pilot.table("ex-ratio", ratio_runs, "Quotas on NB-COIN.")
chapter.say(f"Here {verdict(ratio)}.")
histogram = pilot.table("ex-nhbsa-wo", run("ex-nhbsa-wo"), "Quotas on NHBSA/WO, beside NB-COIN.")
chapter.say(f"Here {verdict(histogram)}.")

# %% [markdown]
# An archive remembers which model found each point, so this book can also ask what the specialists supply.

# %%
origins = pd.DataFrame(
    [
        (row.method, row.result.generators[source])
        for row in select(ratio_runs, seed=pilot.repeat).itertuples()
        for source in row.result.sources
        if "pareto" in row.result.generators
    ],
    columns=["method", "generator"],
)
if len(origins):
    found = pd.crosstab(origins["method"], origins["generator"], normalize="index")
    found = found.rename(columns=prose.heading)
    chapter.table(
        found, "ex-origins", "The share of the final archives' points that each model found.",
        formats=dict.fromkeys(found, ".0%"),
    )  # fmt: skip

# %% [markdown]
# ## With templates
#
# Template methods need a rule for when a child replaces its parent. The study's reading, which the
# {doc}`Pareto chapter <pareto>` explains, handicaps the Pareto learner but not a specialist, which compares
# by its own objective. Specialists could then look useful only because they escape the handicap. Each table
# is therefore followed by the same methods under the library's defaults.

# %%
templates = {}
for table, model in {"ex-nhbsa-wt": "NHBSA/WT", "ex-nb-wt": "NB-COIN/WT"}.items():
    read = pilot.table(table, run(table), f"Quotas on {model}, under the study's reading.")
    defaults = chapter.reported(
        table, run(table, as_read=False, seeds=pilot.repeat),
        f"Quotas on {model}, under the library's defaults.", "defaults",
    )  # fmt: skip
    templates[model] = read, defaults
    chapter.finding(
        table,
        f"On {model}, {prose.leads(read, 'convergence')} by distance under the study's reading, and "
        f"{prose.leads(defaults, 'convergence')} under the defaults.",
    )

# %% [markdown]
# ## What the pilots support
#
# The figure gathers the quota tables. Its bars show how far a single seed can move a result.

# %%
panels_of = {"NB-COIN": ratio, "NHBSA/WO and NB-COIN": histogram}
for model, (read, defaults) in templates.items():
    panels_of |= {f"{model}, the study's reading": read, f"{model}, defaults": defaults}
figure, panels = plots.subplots(3, 2, height=4.6)
for (title, summary), ax in zip(panels_of.items(), panels.flat, strict=True):
    plots.ranking(summary, "convergence", ax, spread="range").set_title(title, size=8)
chapter.figure(
    figure, "ex-distances",
    f"Mean distance to each table's own pooled front, over {prose.count(len(pilot.repeat), 'seed')}. "
    "A bar spans the seeds' own means, and a black stroke is the study's one-seed value, if comparable.",
    alt="For each model, its quotas in order of distance to the front, with seed-to-seed ranges.",
)  # fmt: skip


def helped(*summaries):
    """How many EX methods have a lower mean distance than their own plain model, and how many there are."""
    gains = {}
    for summary in summaries:
        distance = analysis.standings(summary, "convergence")
        for name in distance.index:
            plain = f"MO {name.removeprefix('EX-').split()[0]}"
            if name.startswith("EX-") and plain in distance:
                gains.setdefault(name, distance[name] < distance[plain])
    return f"{sum(gains.values())} of {len(gains)}"


under_reading, under_defaults = zip(*templates.values(), strict=True)
chapter.finding(
    "headline",
    f"Specialists lower the mean distance to the front in {helped(ratio, histogram)} configurations without "
    f"templates; with templates, in {helped(*under_reading)} under the study's reading and "
    f"{helped(*under_defaults)} under the library's defaults.",
)

# %% [markdown]
# ## Limits
#
# These are comparisons of means: five instances cannot support a significance test, and archives of a few
# points make every measure noisy. Distance rewards a small archive that sits on the front, whatever it leaves
# uncovered. The template runs change the replacement policy as well as the sampler; the
# {doc}`chapter of EX ablations <ex-ablations>` separates the two. The first pilot's CSV also holds CPU times,
# which do not compare with the study's.
