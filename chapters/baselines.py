# %% [markdown]
# # What a referee will ask
#
# The study compares estimation of distribution algorithms (EDAs) with one another, on 20 jobs. A referee will
# want to know how they stand against the usual alternatives, whether the comparators were given their due,
# and what happens on larger shops. This chapter is the book's own work: the study reports none of it.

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
names, published = study.names(field), study.names(published_field)
classics = list(dict.fromkeys([*study.names(rival_field), "SA"]))
everyone = list(dict.fromkeys([*names, *classics, *published]))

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
# All have the study's budget of evaluations. Each insertion position tried counts as one, even in a partial
# schedule, and NEH stops when its order is complete. "The field" means the EDAs that the study compares.
#
# ## On the main instances
#
# The study measures each method against the best of its own field. The gap to the best-known value also
# shows how good that best is. Where no such value is known, the table measures from the best run on the same
# instance and seed: in percent (RPD), or for idle time in time units (excess).

# %%
scores = analysis.score(chapter.runs(rivals.affordable(chapter, everyone, grid), grid, "scalar"))
gaps = rivals.table(chapter, scores, "baselines-gaps", "The field and its rivals on the main instances.")

# %% [markdown]
# Are those differences more than noise? Each rival meets each method of the field, with the instances as the
# sample.

# %%
outsiders = [name for name in scores["method"].unique() if name not in names or name == "SA"]
tests = rivals.duels(scores, outsiders, names)
rivals.counts(chapter, tests, "baselines-tests")

# %%
for objective, rows in scores.groupby("objective", sort=False):
    mean = rivals.means(rows)
    leader = rivals.best(mean, names)
    chapter.finding(
        "headline" if objective == scores["objective"].iloc[0] else objective,
        f"""On {prose.objective(objective)}, plain simulated annealing (SA) with the same budget
        {rivals.record(select(tests, a="SA", objective=objective))}:
        {rivals.quote(mean, ["SA", leader])}, the best of the field ({rivals.scope(rows)}).""",
    )
    chapter.say(f"Of all the methods run, {prose.text(mean.index[0])} has the best mean.")

makespan = select(scores, objective="makespan")
chapter.macro("annealingMakespanGap", rivals.means(makespan)["SA"], ".2f")
chapter.macro("fieldMakespanGap", rivals.means(makespan)[names].min(), ".2f")

# %% [markdown]
# SA's temperature is a share of the current value, and was set for makespan and flow time. Idle time is far
# smaller, so there the same share leaves little but a descent. Read that column as one untuned setting, not
# as the limit of annealing; the {doc}`CARE+ chapter <care-plus>` tunes it.
#
# Ranks give another view of the field, in which no single instance can weigh more than another.

# %%
chapter.figure(
    plots.critical_difference(select(makespan, method=names), "rpd"),
    "baselines-critical-difference",
    "The field's mean ranks on makespan. A bar joins methods that the tests of all pairs do not separate.",
    alt="A critical-difference diagram of the field on makespan.",
)

# %% [markdown]
# A performance profile shows how often a method is close to the best, and how far off it is at worst.


# %%
def profile(rows, ax):
    mean = rivals.means(rows)
    shown = [*mean[names].nsmallest(3).index, rivals.best(mean, published), *classics]
    plots.performance_profile(rows[rows["method"].isin(shown)], ax=ax)


# A ratio to the best means nothing for idle time, whose best can be 0.
chapter.figure(
    plots.panels(scores[scores["objective"] != "idle_time"], profile, columns=2, height=3.2),
    "baselines-profiles",
    """The share of instances on which a method's mean is within a given ratio of the best shown; higher is
    better. Each panel has the baselines, the best published form and up to three leaders of the field.""",
    alt="Step curves of the share of instances against the ratio to the best, in a panel for each objective.",
)

# %% [markdown]
# ## The comparators as published
#
# Our reading of the study's comparators was fitted to its printed values. If the published forms do better,
# a lead over the study's comparators is not a lead over the algorithms of those names.

# %%
pairs = {form.base: (form.name, form.base) for form in study.field(published) if form.base in names}
if pairs:
    forms = analysis.compare(scores, pairs=pairs)
    ablation.show(
        chapter, forms, "baselines-published", "Each published form minus our reading of the study's."
    )
    chapter.finding("published", ablation.sentence(forms, "Running a comparator as its authors published it"))

# %% [markdown]
# ## On larger shops
#
# Every instance in the study has 20 jobs. Here the shops grow and the budget does not, so this asks who does
# best when evaluations are scarce, not who would win in the end. Each number of jobs is judged by itself.

# %%
entrants = rivals.affordable(chapter, everyone, large_grid)
large = analysis.score(chapter.runs(entrants, large_grid, ["makespan", "flow_time"]))
large_gaps = rivals.table(chapter, large, "baselines-large", "The field and its rivals on the larger shops.")
large_tests = rivals.duels(large, [name for name in outsiders if name in entrants], names)
rivals.counts(chapter, large_tests, "baselines-large-tests")

# %%
sizes = [rows for _, rows in select(large, objective="makespan").groupby("jobs")]
leads = []
for rows in sizes:
    mean = rivals.means(rows)
    leader = rivals.best(mean, names)
    leads.append(
        f"On larger shops ({rivals.scope(rows)}), the best of the field on makespan is {prose.text(leader)}. "
        f"It trails {prose.names(rivals.ahead(mean, leader), none='no rival')}: "
        f"{rivals.quote(mean, [leader, mean.index[0]])}."
    )
chapter.finding("large", "\n\n".join(leads))

# %%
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
# ## Genetic algorithms
#
# **GA** and **NSGA-II** are pymoo's, with order crossover and inversion mutation, untuned. One of their runs
# costs as much time as a few hundred of the others, so they get a grid of their own. These comparisons
# illustrate; they are not tests.

# %%
few = analysis.score(chapter.runs(list(dict.fromkeys([*names, "SA", "GA"])), pymoo_grid, "makespan"))
mean = rivals.means(few)
chapter.finding(
    "ga",
    f"""On makespan, {rivals.quote(mean, ["GA", "SA", rivals.best(mean, names)])}, the best of the field
    ({rivals.scope(few)}).""",
)

# %% [markdown]
# On makespan and flow time together, the field runs without the survival rule that we infer the study used
# (see the {doc}`Pareto chapter <pareto>`). A median attainment surface bounds the points that at least half
# of a method's runs reach or improve on.

# %%
fronts = analysis.score(chapter.runs(list(dict.fromkeys([*names, "NSGA-II"])), pymoo_grid, "pair"))
volumes = rivals.means(fronts)
leaders = [name for name in volumes.index if name != "NSGA-II"][:3]
chapter.finding(
    "nsga",
    f"""On {prose.objective(fronts["objective"].iloc[0])}, NSGA-II comes
    {prose.ordinal(len(rivals.ahead(volumes, "NSGA-II")) + 1)} of {len(volumes)} when it joins the field:
    {rivals.quote(volumes, ["NSGA-II", leaders[0]])}, the best of the others ({rivals.scope(fronts)}).""",
)

# %%
shop = fronts["instance"].iloc[0]
case = select(fronts, instance=shop, method=[*leaders, "NSGA-II"])
figure, (left, right) = plots.subplots(1, 2, height=3.3)
plots.attainment(case, left).locator_params(axis="x", nbins=4)
plots.attainment_difference(case, leaders[0], "NSGA-II", right).locator_params(axis="x", nbins=4)
plots.legend(figure)
chapter.figure(
    figure,
    "baselines-attainment",
    f"""NSGA-II and the field's leaders by hypervolume ({prose.text(shop)},
    {prose.count(case["seed"].nunique(), "seed")}), in time units. Left: median attainment surfaces.
    Right: where {prose.text(leaders[0])} or NSGA-II attains a point more often.""",
    alt="Staircase curves of flow time against makespan, beside a shaded map of where two methods differ.",
)

# %% [markdown]
# ## What this supports

# %%
swept = tests["outcome"].eq("better").groupby([tests["objective"], tests["a"]], sort=False).all()
sweeps = [
    f"On {prose.objective(objective)}: {prose.names(won.index[won].get_level_values('a'))}."
    for objective, won in swept.groupby("objective", sort=False)
]
chapter.finding(
    "conclusion",
    f"Which rivals are shown to beat every method of the field ({rivals.scope(scores)})? {' '.join(sweeps)}",
)

# %% [markdown]
# The study compares representations within one family of algorithms. It does not identify the best way to
# schedule a flow shop.
#
# The limits run both ways. SA's temperature was set for makespan and flow time on small shops, while the
# field's settings were fitted to the study's values and not tuned to win. No setting was adapted to the
# larger shops. On the other side, counting each insertion as a whole evaluation understates NEH and IG, which
# can be made much faster than that. And the best of the field is picked after the fact, which flatters it.
