# %% [markdown]
# # What a referee will ask
#
# The study compares EDAs with one another, on 20 jobs. A referee will want to know how they stand against
# the usual alternatives, whether the comparators were given their due, and what happens on larger shops.
# This chapter is the book's own work: the study reports none of it.

# %% tags=["parameters"]
methods = [
    "COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN",
    "EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT", "ROSE/WT", "GM-EDA", "RK-EDA", "PL-EDA",
]  # fmt: skip
instances = "ta001-030"
seeds = "42,2026-2027"
large_instances = "ta031-032,ta041-042,ta051-052,ta061-062,ta071-072,ta081-082"
large_seeds = "42"
ga_instances = "ta001,ta011,ta021"
ga_seeds = "42"
front_instances = "ta011"
front_seeds = "42,2026-2029"
population = 100
generations = 400
settings = {}

# %%
import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import ablation, select, study
from permeda.ranges import expand_instances
from permeda.report import Chapter, plots, prose
from permeda.report.ablation import show, tally

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "baselines", methods=methods, instances=instances, seeds=seeds, large_instances=large_instances,
    large_seeds=large_seeds, ga_instances=ga_instances, ga_seeds=ga_seeds, front_instances=front_instances,
    front_seeds=front_seeds, **budget, settings=settings,
)  # fmt: skip
CLASSICS = ["Random", "NEH", "SA", "IG"]
PUBLISHED = [f"{name} published" for name in ("EHBSA/WT", "NHBSA/WT", "RK-EDA", "GM-EDA", "PL-EDA")]
outsiders = [*CLASSICS, *PUBLISHED, "GA", "NSGA-II"]
everyone = {each.name: each for each in study.configure([*methods, *outsiders], settings)}
field = [name for name in everyone if name not in outsiders]
the_field = f"the field's {prose.count(len(field), 'method')}"


def run(names, instances, objectives, seeds):
    """Scored runs. NEH and IG sit out if the budget cannot pay for one construction."""
    jobs = max(permeda.load(name).jobs for name in expand_instances(instances))
    if jobs * (jobs + 1) // 2 > population * generations and "NEH" in names:
        chapter.say(f"NEH and IG are left out, since this budget is too small for them on {jobs} jobs.")
        names = [name for name in names if name not in ("NEH", "IG")]
    chosen = [everyone[name] for name in names]
    return ablation.score(chapter.runs(chosen, instances, objectives, seeds=seeds, **budget))


def measure(scores):
    """The gap to the best-known value where all these runs have one."""
    known = scores["best_known_gap"].notna().all()
    return "best_known_gap" if known else ablation.usual_metric(scores["objective"].iloc[0])


def means(scores, objective):
    rows = select(scores, objective=objective)
    return rows.groupby("method")[measure(rows)].mean().sort_values(kind="stable")


# %% [markdown]
# ## The rivals
#
# - **Random** draws orders uniformly.
# - **NEH** {cite:p}`nawaz1983` builds one order, inserting each job where it costs least.
# - **SA** is plain simulated annealing on one order, with random insertions and swaps. Its temperature falls
#   from 0.3% to 0.1% of the current value.
# - **IG**, iterated greedy {cite:p}`ruiz2007`, starts from NEH's order, then removes and reinserts four jobs
#   at a time. Ours has no local search.
# - The five **published** forms are the {doc}`comparators <comparators>` with their authors' settings, as
#   far as we could establish them; the {doc}`manual <manual/methods>` lists the differences.
#
# All have the study's budget of evaluations. Each insertion position tried counts as one, even in a partial
# schedule, and NEH stops when its order is complete. "The field" means the study's own methods.
#
# ## On the study's instances
#
# The study measures each method against the best of its own field. The gap to the best-known value also
# shows how good that best is.

# %%
OBJECTIVES = ["makespan", "flow_time", "idle_time"]
scores = run([*field, *CLASSICS, *PUBLISHED], instances, [[name] for name in OBJECTIVES], seeds)
summary = pd.concat(
    analysis.summarise(rows, measure(rows), place=measure(rows) if objective == "makespan" else None)
    for objective, rows in scores.groupby("objective", sort=False)
)
chapter.table(
    summary,
    "baselines-gaps",
    "Mean results, placed by makespan; lower is better. Idle time has no best-known values, so it is given "
    "as the excess, in time units, over the best run on the same instance and seed.",
)

# %% [markdown]
# Are those differences more than noise? Each rival meets each method of the field in a Wilcoxon test over
# the instances, with seeds averaged first.


# %%
def too_few(scores):
    """Whether even a win on every instance would fall short, after Holm's correction."""
    return len(field) * 2.0 ** (1 - scores["instance"].nunique()) >= 0.05


def duels(scores, id):
    """Each rival against each method of the field. A cell of the table is one family for Holm's rule."""
    rivals = [name for name in scores["method"].unique() if name not in field]
    tests = ablation.contrasts(scores, [(rival, name) for rival in rivals for name in field])
    tests = pd.concat(ablation.one_family(cell) for _, cell in tests.groupby(["objective", "a"], sort=False))
    counts = pd.DataFrame(
        {
            f"{prose.heading(objective)}: {verb}": (rows["outcome"] == outcome).groupby(rows["a"]).sum()
            for objective, rows in tests.groupby("objective", sort=False)
            for verb, outcome in (("beats", "better"), ("trails", "worse"))
        }
    )
    chapter.table(
        counts.loc[rivals].rename_axis("rival"),
        id,
        f"How many of {the_field} each rival beats and trails at the 5% level, over "
        f"{prose.count(scores['instance'].nunique(), 'instance')}; the rest are undecided. Holm's correction "
        "covers each rival's tests on one objective.",
    )
    if too_few(scores):
        chapter.say("With so few instances, none of these tests can reach significance.")
    return tests


def some(flags):
    return "all" if flags.all() else str(flags.sum()) if flags.any() else "none"


def beaten(tests, rival, objective):
    return some(select(tests, a=rival, objective=objective)["outcome"] == "better")


def against_the_best(scores, rival, objective):
    mean, metric = means(scores, objective), measure(select(scores, objective=objective))
    best, unit = mean[field].idxmin(), " time units" if metric == "excess" else "%"
    return (
        f"{prose.number(mean[rival], metric)}{unit} for {rival}, against "
        f"{prose.number(mean[best], metric)}{unit} for {prose.text(best)}, the best of the field"
    )


tests = duels(scores, "baselines-tests")
wins = {objective: beaten(tests, "SA", objective) for objective in OBJECTIVES}
chapter.finding(
    "headline",
    f"The mean makespan gap is {against_the_best(scores, 'SA', 'makespan')}; SA is plain annealing. There "
    "are too few instances to test the difference."
    if too_few(scores)
    else f"On the same budget, plain simulated annealing significantly beats {wins['makespan']} of the "
    f"study's {prose.count(len(field), 'method')} on makespan, {wins['flow_time']} on flow time and "
    f"{wins['idle_time']} on idle time, over {prose.count(scores['instance'].nunique(), 'instance')}.",
)
chapter.say(
    "\n".join(
        f"- **{prose.heading(objective)}:** {against_the_best(scores, 'SA', objective)}. Best of all: "
        f"{prose.names(mean.index[mean == mean.min()])}."
        for objective, rows in scores.groupby("objective", sort=False)
        for mean in [means(rows, objective)]
    )
)
chapter.macro("annealingMakespanGap", means(scores, "makespan")["SA"], ".2f")
chapter.macro("fieldMakespanGap", means(scores, "makespan")[field].min(), ".2f")

# %% [markdown]
# SA's temperature is a share of the current value, and was set for makespan and flow time. Idle time is far
# smaller, so there the same share leaves little but a descent. Read that column as one untuned setting, not
# as the limit of annealing; the {doc}`CARE+ chapter <care-plus>` tunes it.
#
# Ranks give another view, in which no single instance can weigh more than another.

# %%
makespan = select(scores, objective="makespan")
friedman = analysis.friedman(makespan, "rpd")
chapter.figure(
    plots.critical_difference(makespan, "rpd"),
    "baselines-critical-difference",
    f"Mean ranks on makespan (Friedman's test: {prose.p_value(friedman.p)}). A bar joins methods that "
    "Wilcoxon tests do not separate. Holm's correction here covers all pairs, so it is stricter.",
    alt="A critical-difference diagram of the field, the baselines and the published forms on makespan.",
)

# %% [markdown]
# A performance profile shows how often a method is close to the best, and how far off it is at worst.

# %%
figure, axes = plots.subplots(1, 2, height=3.2, sharey=True)
for ax, objective in zip(axes, OBJECTIVES, strict=False):
    mean = means(scores, objective)
    shown = [*mean[field].nsmallest(3).index, mean[PUBLISHED].idxmin(), *mean.index.intersection(CLASSICS)]
    plots.performance_profile(select(scores, objective=objective, method=shown), ax=ax)
    ax.set_title(prose.heading(objective))
    ax.label_outer()
plots.legend(figure)
chapter.figure(
    figure,
    "baselines-profiles",
    "The share of instances on which a method's mean is within a given ratio of the best shown; higher is "
    "better. Each panel has the baselines, the best published form and up to three leaders of the field.",
    alt="Step curves of the share of instances against the ratio to the best, for makespan and flow time.",
)

# %% [markdown]
# ## The comparators as published
#
# Our reading of the study's comparators was fitted to its printed values. If the published forms do better,
# a lead over the study's comparators is not a lead over the algorithms of those names.

# %%
pairs = {base: (name, base) for name in PUBLISHED if (base := name.removesuffix(" published")) in field}
if pairs:
    forms = ablation.contrasts(scores, pairs)
    show(chapter, forms, "baselines-published", "Each published form minus the study's, as we read it.")
    ahead = [
        f"{prose.objective(objective)}, {prose.names(names)}"
        for objective in OBJECTIVES
        for mean in [means(scores, objective)]
        if (names := [name for name in PUBLISHED if mean[name] < mean[field].min()])
    ]
    chapter.finding("published", f"Against the study's comparator, its published form is {tally(forms)}.")
    chapter.say(
        f"These have a better mean than every method of the field: on {'; on '.join(ahead)}."
        if ahead
        else "No published form has a better mean than the best of the field."
    )

# %% [markdown]
# ## On larger shops
#
# Every instance in the study has 20 jobs. Here the shops grow and the budget does not, so this asks who does
# best when evaluations are scarce, not who would win in the end.

# %%
large = run([*field, *CLASSICS, *PUBLISHED], large_instances, [["makespan"], ["flow_time"]], large_seeds)
sizes = large["result"].map(lambda result: result.orders.shape[1])
gaps = pd.DataFrame(
    {
        f"{prose.heading(objective)}, {jobs} jobs": rows.groupby("method")[measure(large)].mean()
        for (jobs, objective), rows in large.groupby([sizes, "objective"], sort=False)
    }
)
yardstick = "best-known value" if measure(large) == "best_known_gap" else "best run of the instance and seed"
chapter.table(
    gaps.sort_values(gaps.columns[0]),
    "baselines-large",
    f"Mean gap to the {yardstick}, in percent, on the larger shops.",
    best=dict.fromkeys(gaps, "min"),
    formats=dict.fromkeys(gaps, ".2f"),
)
large_tests = duels(large, "baselines-large-tests")
chapter.finding(
    "large",
    f"On {prose.names(sorted(set(sizes)))} jobs, annealing significantly beats "
    f"{beaten(large_tests, 'SA', 'makespan')} of {the_field} on makespan and "
    f"{beaten(large_tests, 'SA', 'flow_time')} on flow time. The mean makespan gap is "
    f"{against_the_best(large, 'SA', 'makespan')}.",
)
before, after = (means(frame, "makespan") for frame in (scores, large))
if "NEH" in after:
    chapter.say(
        "On these shops, NEH's single construction has a lower mean makespan gap than "
        f"{some(after[field] > after['NEH'])} of {the_field}."
    )
if coins := [name for name in field if "COIN" in name]:
    was, now = (mean[field].rank(method="min")[coins].min() for mean in (before, after))
    chapter.finding(
        "coin",
        f"On makespan, the best COIN variant is {prose.ordinal(was)} in the field on the main instances, and "
        f"{prose.ordinal(now)} on the larger shops.",
    )
if before[field].nunique() > 2 and after[field].nunique() > 2:
    chapter.say(
        "Between the two sets of instances, the field's order on makespan has a rank "
        f"correlation of {before[field].corr(after[field], 'spearman'):.2f}."
    )

# %% [markdown]
# ## Genetic algorithms
#
# **GA** and **NSGA-II** are pymoo's, with order crossover and inversion mutation, untuned. One of their runs
# costs as much time as a few hundred of the others, so they get only the few blocks stated below. These
# comparisons illustrate; they are not tests.

# %%
few = run([*field, "SA", "GA"], ga_instances, [["makespan"]], ga_seeds)
mean = means(few, "makespan")
chapter.finding(
    "ga",
    f"Over {prose.count((few['method'] == 'GA').sum(), 'run')} each, GA has a lower mean makespan gap than "
    f"{some(mean[field] > mean['GA'])} of {the_field}: {against_the_best(few, 'GA', 'makespan')}, and "
    f"{mean['SA']:.2f}% for SA.",
)

# %% [markdown]
# On makespan and flow time together, the field runs under the library's default survival rule, which does
# not handicap templates (see the {doc}`Pareto chapter <pareto>`). A median attainment surface bounds the
# points that at least half of a method's runs reach or improve on.

# %%
case = expand_instances(front_instances)[:1]
fronts = run([*field, "NSGA-II"], case, [["makespan", "flow_time"]], front_seeds)
volumes = analysis.standings(analysis.summarise(fronts, "hv"), "hv")
leaders = list(volumes.drop("NSGA-II").index[:3])
shop = prose.text(fronts["instance"].iloc[0])
figure, (left, right) = plots.subplots(1, 2, height=3.3)
plots.attainment(select(fronts, method=[*leaders, "NSGA-II"]), left)
plots.attainment_difference(fronts, leaders[0], "NSGA-II", right)
for ax in (left, right):
    ax.locator_params(axis="x", nbins=4)
plots.legend(figure)
chapter.figure(
    figure,
    "baselines-attainment",
    f"NSGA-II and the field's leaders by hypervolume on {shop}, in time units. Left: median attainment "
    f"surfaces. Right: where {prose.text(leaders[0])} or NSGA-II attains a point more often.",
    alt="Staircase curves of flow time against makespan, beside a shaded map of where two methods differ.",
)
chapter.finding(
    "nsga",
    f"On {shop}, NSGA-II has a higher mean hypervolume than {some(volumes[field] < volumes['NSGA-II'])} of "
    f"{the_field}: {volumes['NSGA-II']:.3f}, against {volumes[leaders[0]]:.3f} for the best of them, "
    f"{prose.text(leaders[0])}.",
)

# %% [markdown]
# ## What this supports

# %%
swept = [prose.objective(objective) for objective in OBJECTIVES if wins[objective] == "all"]
chapter.finding(
    "conclusion",
    f"**On the main instances, plain annealing beats the whole field on {prose.names(swept)}.** The study "
    "compares representations within one family; it does not identify the best way to schedule a flow shop."
    if swept
    else "Plain annealing is not shown to beat the whole field on any objective of the main instances.",
)
for where, results in ("main instances", tests), ("larger shops", large_tests):
    sweeps = (results["outcome"] == "better").groupby(results["a"], sort=False).all()
    if sweeps.any():
        chapter.say(
            f"On the {where}, every method of the field loses on every objective tested to "
            f"{prose.names(sweeps.index[sweeps])}."
        )

# %% [markdown]
# The limits run both ways. SA's temperature was set for makespan and flow time on small shops, while the
# field's settings were fitted to the study's values and not tuned to win. No setting was adapted to the
# larger shops. On the other side, counting each insertion as a whole evaluation understates NEH and IG, which
# can be made much faster than that. And the best of the field is picked after the fact, which flatters it.
