# %% [markdown]
# # Several objectives at once
#
# A method that converges slowly on one objective may keep the variety that a Pareto front needs. The study
# tests this by running its field on each pair of objectives and on all three. This chapter recomputes its two
# Pareto tables, asks how much they owe to a rule that the study does not state, and runs three checks from
# its 18 planned experiments, which this book numbers P01 to P18.
#
# A run returns its archive of non-dominated orders. On each instance, objectives are scaled to 0..1 over
# every archive in the table. *Hypervolume* is the volume that an archive dominates, up to a reference point
# of 1.1, and higher is better. *IGD+* is the mean distance by which it falls short of the instance's pooled
# front, and lower is better. The bounds and the reference point are our inference. Each table has its own
# bounds, so **values do not compare between tables**.

# %% tags=["parameters"]
field = "main"
grid = "ten-seeds"
objectives = "pareto"
case_field = "case"
case_grid = "case"
wide_field = "wide"
wide_grid = "large"
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import select
from permeda.analysis.ablation import one_family
from permeda.report import Chapter, ablation, leads, plots, prose

chapter = Chapter()
study = chapter.study

# %% [markdown]
# ## When does a child replace its parent?
#
# A template method (/WT) copies part of a parent, and keeps the child only if it is better. On several
# objectives the study does not say what *better* means, so we show two answers.
#
# - **The study's reading** is whatever `template_survival` and `survivor_archives` hold in
#   `parameters/study.yml`.
# - **The library's defaults.** A child replaces a parent that it dominates (`dominance`), and every evaluated
#   order is offered to the archive.
#
# Under `carried_score`, a child's score is its Pareto depth plus $1/(2 + \text{crowding})$ in its own
# generation, and must be below the score that the parent got in *its* generation. A parent that once was an
# extreme point is then never replaced. Of ten candidate rules, this one best fits the printed tables, so
# agreement of the template rows under it is fitted, not a test.

# %%
as_read = [method for method in study.field(field, as_studied=True) if method.template]
rules = prose.names({method.settings["pareto_survival"] for method in as_read})
forgetful = [method.name for method in as_read if method.settings["archive_from"] == "survivors"]
chapter.say(
    f"On this page, the study's reading is the rule {rules}, with an archive of survivors for "
    f"{prose.names(forgetful, none='no method')}."
)

# %% [markdown]
# ## The field under the study's reading

# %%
runs = chapter.runs(field, grid, objectives, as_studied=True)
summary = chapter.reported("pareto-ten-seeds", runs, "Under the study's reading, by mean hypervolume.")
scores = analysis.score(runs)
chapter.say(leads.by_objective(scores, "hv"))

# %%
shown = runs["instance"].iloc[-1]
top_five = select(summary, metric="place").query("value <= 5")[["objective", "method"]]
chapter.figure(
    plots.panels(select(runs, instance=shown).merge(top_five), plots.fronts, columns=2, height=3),
    "pareto-fronts",
    f"Union fronts on {prose.text(shown)} of the methods in the first five places by mean hypervolume, in "
    "time units. With three objectives, a larger and more solid point is better on the third.",
    alt="For each set of objectives, the non-dominated points of the leading methods.",
)

# %% [markdown]
# ## The same field under the library's defaults
#
# Methods without a template make the same runs under both rules.


# %%
def by_dominance(field):
    rule = {"pareto_survival": "dominance", "archive_from": "offspring"}
    return [permeda.method(each, **rule) if each.template else each for each in study.field(field)]


default_runs = chapter.runs(by_dominance(field), grid, objectives)
defaults = chapter.reported("pareto-ten-seeds", default_runs, "Under the defaults.", "defaults", folded=True)
chapter.say(leads.by_objective(analysis.score(default_runs), "hv"))

# %%
if as_read:
    read, plain = (leads.best_place(table, [each.name for each in as_read]) for table in (summary, defaults))
    headline = (
        f"The best of the methods that copy part of a parent (a template) comes {read} under the replacement "
        f"rule declared for the study, and {plain} when a child must dominate its parent"
    )
else:
    headline = leads.who(summary, "hv")
chapter.finding("headline", f"{headline} (by mean hypervolume on each objective set; {leads.scope(runs)}).")

# %% [markdown]
# To measure the change, we score both sets of runs together. In {doc}`representations`, tuning chooses each
# method's rule.

# %%
changed = [method.name for method in as_read if method not in by_dominance(field)]
if changed:
    again = select(default_runs, method=changed)
    both = analysis.score(pd.concat([runs, again.assign(method=again["method"] + ", defaults")]))
    tests = analysis.compare(both, "hv", pairs=[(f"{name}, defaults", name) for name in changed])
    tests["label"] = tests["b"]
    ablation.show(chapter, tests, "pareto-survival", "The defaults against the study's reading.", plot=False)
    effect = ablation.sentence(tests, "Replacing by dominance, rather than as declared for the study,")
    chapter.finding("survival", effect)
    chapter.macro("survivalGain", tests["difference"].mean(), ".3f")
else:
    chapter.say("The two rules give the same runs for this field.")

# %% [markdown]
# ## A case study
#
# The study looks closely at one 20-machine instance, ta022, with the COIN and histogram methods only. Here a
# method's archives are merged over its seeds, and the merged front is scored. That leaves one number for each
# method, with no interval, and one lucky seed can decide it.

# %%
case_runs = chapter.runs(case_field, case_grid, "pair", as_studied=True)
case = chapter.reported("ta022-case", case_runs, "Union fronts under the study's reading.")
case_default_runs = chapter.runs(by_dominance(case_field), case_grid, "pair")
caption = "Union fronts under the library's defaults."
case_defaults = chapter.reported("ta022-case", case_default_runs, caption, "defaults", folded=True)

# %%
shown = case_runs["instance"].iloc[0]
first = analysis.standings(case, "hv", instance=shown).index[:5]
figure = plots.panels(select(case_runs, instance=shown, method=first), plots.fronts, height=3.4)
caption = f"The leading union fronts on {prose.text(shown)} under the study's reading, in time units."
chapter.figure(figure, "pareto-case-fronts", caption, "Flow time against makespan for up to five methods.")
chapter.finding(
    "case",
    f"By the hypervolume of union fronts on {prose.text(shown)} alone, "
    f"{prose.leads(case, 'hv', instance=shown)} under the study's reading, and "
    f"{prose.leads(case_defaults, 'hv', instance=shown)} under the library's defaults.",
)

# %% [markdown]
# ## A reference for each instance, and indicators in place of the proxy (P12, P13)
#
# For its {doc}`widest field <rose>` the study ranks by a proxy, the mean distance from an archive to the
# pooled front, on which one good point is enough to score well. Here the same runs are scored in other ways.
# Kendall's tau is 1 for the same order of the methods, and 0 for unrelated ones.


# %%
def means(scores, metric="hv"):
    return scores.pivot_table(metric, "method", "objective", sort=False)


wide_runs = chapter.runs(wide_field, wide_grid, objectives, as_studied=True)
wide = analysis.score(wide_runs)
caption = "Hypervolume and IGD+, with bounds and a reference for each instance and objective set."
chapter.table(analysis.summarise(wide, ["hv", "igd_plus"]), "pareto-wide", caption, folded=True)
orders = {
    "One scale": means(analysis.pareto_scores(wide_runs.assign(instance="all"))),
    "IGD+": -means(wide, "igd_plus"),
    "Proxy": -means(analysis.block_scores(wide_runs), "convergence"),
}
taus = pd.DataFrame({name: means(wide).corrwith(order, method="kendall") for name, order in orders.items()})
chapter.table(taus.rename_axis("objective"), "pareto-indicators", "Tau against the order by hypervolume.")
agrees = taus.min().map("agrees with hypervolume at a tau of {:.2f} or more".format)
chapter.finding("P12", f"One scale for all instances {agrees['One scale']} ({leads.scope(wide_runs)}).")
chapter.finding("P13", f"The study's proxy {agrees['Proxy']}, and IGD+ {agrees['IGD+']}, on the same runs.")

# %% [markdown]
# ## More seeds and more rivals (P01)
#
# Does COIN's advantage outlast more seeds, and the wider field? So as not to pick a winner after the fact,
# the best COIN variant and the best other method are chosen on half of the seeds and compared on the rest.

# %%
duels, agreement = [], []
for scored in scores, wide:
    drawn = scored["seed"].unique()
    early = scored["seed"].isin(drawn[: len(drawn) // 2])
    is_coin = scored["family"] == "COIN"
    if early.any() and is_coin.any() and not is_coin.all():
        coin, other = means(scored[early & is_coin]).idxmax(), means(scored[early & ~is_coin]).idxmax()
        agreement += list(means(scored[early]).corrwith(means(scored[~early]), method="kendall"))
        for objective, rows in scored[~early].groupby("objective", sort=False):
            label = f"{coin[objective]} vs {other[objective]} ({analysis.span(rows['instance'])})"
            duels.append(analysis.compare(rows, pairs={label: (coin[objective], other[objective])}))

# %%
said = "This check needs at least two seeds, a COIN variant and another method."
if duels:
    duels = one_family(*duels)
    ablation.show(chapter, duels, "pareto-coin", "The best COIN variant against the best other.", plot=False)
    subject = "Untuned and under the study's reading, the best COIN variant, against the best other method,"
    said = f"""{ablation.sentence(duels, subject)} The two halves of the seeds order the methods with a tau of
    at least {min(agreement):.2f} ({chapter.link("table", "table-pareto-coin")})."""
chapter.finding("P01", said)
