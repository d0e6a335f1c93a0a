# %% [markdown]
# # Several objectives at once
#
# A method that converges slowly on one objective may keep the variety that a Pareto front needs. The study
# tests this by running its field on each pair of objectives and on all three. This chapter recomputes its two
# Pareto tables, and then asks how much they owe to a rule that the study does not state.
#
# A run returns its archive of non-dominated orders. On each instance, objectives are scaled to 0..1 over
# every archive in the table. *Hypervolume* is the volume that an archive dominates, up to a reference point
# of 1.1, and higher is better. *IGD+* is the mean distance by which it falls short of the instance's pooled
# front, and lower is better. The bounds and the reference point are our inference. The significance tests
# are this book's, as in the {doc}`scalar chapter <scalar>`.

# %% tags=["parameters"]
methods = [
    "COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN",
    "EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT", "ROSE/WT", "GM-EDA", "RK-EDA", "PL-EDA",
]  # fmt: skip
objective_sets = [
    "makespan+flow_time", "makespan+idle_time", "flow_time+idle_time", "makespan+flow_time+idle_time",
]  # fmt: skip
instances = "ta001-020"
seeds = "42,2026-2034"
case_methods = [
    "COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN",
    "EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT",
]  # fmt: skip
case_instances = "ta022"
case_seeds = "2026-2030"
template_survival = "carried_score"
survivor_archives = ["COIN/WT", "NB-COIN/WT"]
population = 100
generations = 400
settings = {}

# %%
import pandas as pd

from permeda import analysis
from permeda.analysis import select, study
from permeda.report import Chapter, evidence, plots, prose

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "pareto", methods=methods, objective_sets=objective_sets, instances=instances, seeds=seeds,
    case_methods=case_methods, case_instances=case_instances, case_seeds=case_seeds,
    template_survival=template_survival, survivor_archives=survivor_archives, **budget, settings=settings,
)  # fmt: skip
everyone = study.configure([*methods, *case_methods], settings)
field, case_field = everyone[: len(methods)], everyone[len(methods) :]


def as_read(chosen):
    return study.with_survival(chosen, template_survival, survivor_archives)


# %% [markdown]
# ## When does a child replace its parent?
#
# A template method (/WT) keeps a child only if it is better than its parent. On several objectives the study
# does not say what *better* means, so we show two answers.
#
# - **The study's reading.** Each child gets a score among its own generation, Pareto depth plus
#   $1/(2 + \text{crowding})$, and replaces its parent if that is below the score that the parent got in *its*
#   generation (`carried_score`). COIN/WT and NB-COIN/WT also archive only the survivors.
# - **The library's defaults.** A child replaces a parent that it dominates, and every evaluated order is
#   offered to the archive.
#
# The first is an inference. We chose it from ten candidates for its agreement with the printed tables, and
# have not seen the study's code. The agreement of the template rows below is therefore fitted, not a test.
#
# ## The field under the study's reading

# %%
runs = chapter.runs(as_read(field), instances, objective_sets, seeds=seeds, **budget)
goals = list(runs["objective"].unique())
summary = chapter.reported(
    "pareto-ten-seeds", runs, "The field under the study's reading, in order of mean hypervolume."
)


# %%
def say_leads(scores):
    lines = [
        f"- **{prose.heading(goal)}**: {evidence.lead(select(scores, objective=goal), 'hv')}."
        for goal in goals
    ]
    chapter.say("\n".join(["By mean hypervolume:", "", *lines]))


say_leads(analysis.pareto_scores(runs))

# %% [markdown]
# An indicator compresses a front to one number. The fronts themselves, on the last of the instances, show
# what the leading methods found over all their seeds.

# %%
shown = runs["instance"].iloc[-1]
rows = -(-len(goals) // 2)
figure, panels = plots.subplots(rows, min(len(goals), 2), height=0.6 + 2.7 * rows, squeeze=False)
for goal, ax in zip(goals, panels.flat, strict=False):
    best = analysis.standings(summary, "hv", objective=goal).index[:5]
    plots.fronts(select(runs, objective=goal, instance=shown, method=best), ax)
    ax.set_title(prose.heading(goal))
for ax in panels.flat[len(goals) :]:
    ax.remove()
plots.legend(figure)
chapter.figure(
    figure, "pareto-fronts",
    f"Union fronts on {prose.text(shown)} of up to five methods with the highest mean hypervolume, in time "
    "units. With three objectives, a larger and more solid point is better on the third.",
    alt="For each set of objectives, the non-dominated points of the leading methods.",
)  # fmt: skip

# %% [markdown]
# ## The same field under the library's defaults
#
# This comparison is the book's. The study's reading handicaps a template method twice. It compares scores
# from different generations, so a parent that once was an extreme point is never replaced; and an archive of
# survivors forgets non-dominated orders that were evaluated. Methods without a template make the same runs
# under both rules.

# %%
default_runs = chapter.runs(field, instances, objective_sets, seeds=seeds, **budget)
defaults = chapter.reported(
    "pareto-ten-seeds", default_runs, "The field under the library's defaults.", "defaults", folded=True
)
say_leads(analysis.pareto_scores(default_runs))

# %%
changed = [plain.name for plain, read in zip(field, as_read(field), strict=True) if plain != read]
if changed:
    again = select(default_runs, method=changed)
    both = analysis.pareto_scores(pd.concat([runs, again.assign(method=again["method"] + ", defaults")]))
    effects = []
    for goal in goals:
        scores = select(both, objective=goal)
        means = scores.groupby("method")["hv"].mean()
        tests = analysis.pairwise(scores, "hv", pairs=[(f"{name}, defaults", name) for name in changed])
        places = [analysis.standings(table, "place", objective=goal) for table in (summary, defaults)]
        effects += [
            (goal, test.b, places[0][test.b], places[1][test.b], means[test.b], means[test.a], test.p_holm)
            for test in tests.itertuples()
        ]
    columns = ["Place, reading", "Place, defaults", "HV, reading", "HV, defaults"]
    effects = pd.DataFrame(effects, columns=["objective", "method", *columns, "p_holm"])
    chapter.table(
        effects.assign(objective=effects["objective"].map(prose.briefly)), "pareto-survival",
        "The template methods under both rules. Places are within each rule's own field. Hypervolumes (HV) "
        "are on bounds common to both, and tests of their difference are corrected within each set.",
    )  # fmt: skip
    gain = effects["HV, defaults"] - effects["HV, reading"]
    clear = effects["p_holm"] < 0.05
    chapter.finding(
        "survival",
        f"Of {prose.count(len(effects), 'pairing')} of a template method and an objective set, the defaults "
        f"give significantly higher hypervolume than the study's reading in {(clear & (gain > 0)).sum()} and "
        f"significantly lower in {(clear & (gain < 0)).sum()}. The mean change is {gain.mean():+.3f}.",
    )
    chapter.macro("survivalGain", gain.mean(), ".3f")


def led_by_templates(table):
    return sum(any("/WT" in name for name in analysis.leaders(table, "hv", objective=goal)) for goal in goals)


chapter.finding(
    "headline",
    f"A template method has the highest hypervolume on {led_by_templates(summary)} of "
    f"{prose.count(len(goals), 'objective set')} under the survival rule inferred from the study, and on "
    f"{led_by_templates(defaults)} under the library's defaults.",
)

# %%
figure, panels = plots.subplots(rows, min(len(goals), 2), height=0.3 + 2.6 * rows, squeeze=False)
for goal, ax in zip(goals, panels.flat, strict=False):
    plots.ranking(select(summary, objective=goal), "hv", ax)
    order = list(analysis.standings(summary, "hv", objective=goal).index)
    moved = analysis.standings(defaults, "hv", objective=goal)[changed]
    ax.plot(
        moved, [*map(order.index, changed)], "o", color="black", mfc="none", ms=6, label="Under the defaults"
    )
    ax.set_title(prose.heading(goal))
for ax in panels.flat[len(goals) :]:
    ax.remove()
plots.legend(figure)
chapter.figure(
    figure, "pareto-readings",
    "Mean hypervolume under the study's reading, with 95% intervals over seeds. A ring is a template "
    "method's value in the field under the defaults.",
    alt="Rankings by hypervolume for each objective set, with reported values and those under the defaults.",
)  # fmt: skip

# %% [markdown]
# ## A case study
#
# The study looks closely at one 20-machine instance, ta022, with the COIN and histogram methods only. Here a
# method's archives are merged over its seeds, and the merged front is scored. That leaves one number for each
# method, with no interval, and one lucky seed can decide it.

# %%
case_grid = {"instances": case_instances, "objectives": ["makespan+flow_time"], "seeds": case_seeds, **budget}
case_runs = chapter.runs(as_read(case_field), **case_grid)
case = chapter.reported("ta022-case", case_runs, "Union fronts under the study's reading.")
case_default_runs = chapter.runs(case_field, **case_grid)
case_defaults = chapter.reported(
    "ta022-case", case_default_runs, "Union fronts under the library's defaults.", "defaults", folded=True
)

# %%
shown = case_runs["instance"].iloc[0]
figure, panels = plots.subplots(1, 2, height=3.4, sharex=True, sharey=True)
arms = {
    "The study's reading": (case_runs, case),
    "The library's defaults": (case_default_runs, case_defaults),
}
for (title, (arm, table)), ax in zip(arms.items(), panels, strict=True):
    best = analysis.standings(table, "hv", instance=shown).index[:5]
    plots.fronts(select(arm, instance=shown, method=best), ax).set_title(title)
plots.legend(figure)
chapter.figure(
    figure, "pareto-case-fronts",
    f"Union fronts on {prose.text(shown)} of up to five methods with the highest hypervolume, in time units.",
    alt="Fronts of flow time against makespan for the leading methods, under each survival rule.",
)  # fmt: skip
chapter.finding(
    "case",
    f"By the hypervolume of union fronts on {prose.text(shown)}, {prose.leads(case, 'hv', instance=shown)} "
    f"under the study's reading, and {prose.leads(case_defaults, 'hv', instance=shown)} under the defaults.",
)

# %% [markdown]
# ## Limits
#
# Both indicators are relative to the runs scored together, so values from different tables do not compare.
# The bounds include poor archives, which squeezes the differences between good ones. Any statement about
# templates on several objectives should name its survival rule. Whether punishment is what helps COIN here
# is tested in the {doc}`chapter on punishment <punishment>`.
