# %% [markdown]
# # What a referee will ask
#
# The study compares estimation of distribution algorithms (EDAs) with one another, on 20 jobs. How does that
# *field* stand against the usual alternatives, against its comparators as published, and on larger shops?
# The study reports none of this.

# %% tags=["parameters"]
field = "main"
rival_field = "rivals"
published_field = "published"
grid = "strata"
large_grid = "many-jobs"
pymoo_grid = "pymoo"
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
from permeda import analysis
from permeda.analysis import select
from permeda.report import Chapter, ablation, plots, prose, rivals

chapter = Chapter()
study = chapter.study
names = study.names(field)
everyone = list(dict.fromkeys([*names, "SA", *study.names(rival_field), *study.names(published_field)]))

# %%
scores = analysis.score(chapter.runs(rivals.affordable(chapter, everyone, grid), grid, "scalar"))
makespan = select(scores, objective="makespan")
opening = "Plain simulated annealing (SA) was given the same budget."
chapter.finding("headline", f"{opening} {rivals.standing(makespan, 'SA', names)}")
chapter.macro("annealingMakespanGap", rivals.means(makespan)["SA"], ".2f")
chapter.macro("fieldMakespanGap", rivals.means(makespan)[names].min(), ".2f")

# %% [markdown]
# ## The rivals
#
# - **Random** draws orders uniformly.
# - **NEH** {cite:p}`nawaz1983` builds one order, inserting each job where it costs least.
# - **SA** is plain simulated annealing on one order, with random insertions and swaps. By default, it cools
#   from 0.3% to 0.1% of the current value.
# - **IG**, iterated greedy {cite:p}`ruiz2007`, starts from NEH's order, then removes and reinserts four jobs
#   at a time. Ours has no local search.
# - The **published** forms are the {doc}`comparators <comparators>` with their authors' settings, as
#   far as we could establish them; the {doc}`manual <manual/methods>` lists the differences.
#
# All have the study's budget, and each insertion position tried counts as one evaluation. Without a
# best-known value, a table measures from the best run: in percent (RPD), or in time units (excess).

# %%
gaps = rivals.table(chapter, scores, "baselines-gaps", "The field and its rivals on the main instances.")

outsiders = [name for name in gaps.index if name not in names or name == "SA"]
tests = rivals.against_best(scores, outsiders, names)
chapter.table(tests, "baselines-tests", "Each rival minus the best of the field.", folded=True)
chapter.finding("annealing", ablation.sentence(select(tests, a="SA"), "Against the best of the field, SA"))

# %%
chapter.figure(
    plots.critical_difference(select(makespan, method=names), "rpd"),
    "baselines-critical-difference",
    "The field's mean ranks on makespan. A bar joins methods that the tests of all pairs do not separate.",
    alt="A critical-difference diagram of the field on makespan.",
)

# %% [markdown]
# ## The comparators as published
#
# Our reading of the study's comparators was fitted to its printed values. If the published forms do better,
# a lead over the study's comparators is not a lead over the algorithms of those names.

# %%
pairs = {form.base: (form.name, form.base) for form in study.field(published_field) if form.base in names}
if pairs:
    forms = analysis.compare(scores, pairs=pairs)
    ablation.show(chapter, forms, "baselines-published", "Each published form minus our reading.")
    chapter.finding("published", ablation.sentence(forms, "Running a comparator as its authors published it"))

# %% [markdown]
# ## On larger shops
#
# The shops grow and the budget does not, so this asks who does best when evaluations are scarce.

# %%
entrants = rivals.affordable(chapter, everyone, large_grid)
large = analysis.score(chapter.runs(entrants, large_grid, ["makespan", "flow_time"]))
large_gaps = rivals.table(chapter, large, "baselines-large", "The field and its rivals on the larger shops.")
large_tests = rivals.against_best(large, [name for name in outsiders if name in entrants], names)
chapter.table(large_tests, "baselines-large-tests", "Each rival minus the best of the field.", folded=True)

# %%
sizes = [rows for _, rows in select(large, objective="makespan").groupby("jobs")]
chapter.finding("large", "\n\n".join(rivals.standing(rows, "SA", names) for rows in sizes))

coins = [each.name for each in study.field(field) if each.family == "COIN"]
if coins:
    places = []
    for rows in [makespan, *sizes]:
        place = rivals.means(rows)[names].rank(method="min")[coins].min()
        places.append(f"{prose.ordinal(place)} of {len(names)} ({rivals.scope(rows)})")
    chapter.finding(
        "coin", f"By mean makespan, the best COIN variant's place in the field is {'; '.join(places)}."
    )

# %% [markdown]
# ## A genetic algorithm
#
# **GA** is pymoo's, with order crossover and inversion mutation, untuned. It is slow, so it has its own grid.

# %%
few = analysis.score(chapter.runs(list(dict.fromkeys([*names, "SA", "GA"])), pymoo_grid, "makespan"))
rivals.table(chapter, few, "baselines-ga", "GA beside annealing and the field.")
chapter.finding("ga", rivals.standing(few, "GA", names))

# %% [markdown]
# ## Limits
#
# SA's temperature was set for makespan and flow time on small shops; on idle time it is little more than a
# descent, and the {doc}`CARE+ chapter <care-plus>` tunes it. The field's settings were fitted to the study's
# values, not tuned to win, and no setting was adapted to the larger shops. Counting each insertion as a whole
# evaluation understates NEH and IG, which can be made much faster than that.
