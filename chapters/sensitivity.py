# %% [markdown]
# # Which conclusions survive other choices?
#
# The study leaves much unsaid: when a child replaces its parent on several objectives, the values of most
# settings, and how fronts are scaled before they are scored. This book had to choose. Here each choice is
# varied, to separate the conclusions that belong to the methods from those that belong to the choice. The
# last three sections run checks from the study's 18 planned experiments, which this book numbers P01 to P18.

# %% tags=["parameters"]
field = "main"
grid = "follow-up"
twin_methods = ["NB-COIN", "NB-COIN/WT"]  # join a field that lacks them, as the rules need a template
# The study's own Pareto runs.
repeat_grid = "ten-seeds"
wide_field = "wide"
wide_grid = "large"
objective_sets = "pareto"
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
from itertools import product

import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import ablation
from permeda.report import Chapter, prose
from permeda.report.ablation import sentence, show
from permeda.report.variants import measured

chapter = Chapter()
study = chapter.study


def means(scores, metric="hv"):
    """A row for each method and a column for each objective set."""
    return scores.pivot_table(metric, "method", "objective", sort=False)


def tau(first, second):
    """Kendall's correlation of two orders of the methods, on each objective set."""
    return first.corrwith(second, method="kendall")


def span(values):
    return " to ".join(dict.fromkeys([f"{values.min():.2f}", f"{values.max():.2f}"]))


# %% [markdown]
# ## The survival rule
#
# A template method builds each child from part of a parent. On several objectives the child may replace the
# parent when it *dominates* it, when it has the better *joint rank* among parents and children, or when it
# beats the *carried score* that the parent earned in its own generation. The archive may be offered all
# *offspring* or only the *survivors*. The library's default is dominance with all offspring. The reading that
# fits the study's tables is the carried score, with survivors only for the two COIN methods.
#
# Every template method runs under all six rules. The other methods are unaffected, and all runs share one
# scale and reference on each instance.

# %%
rules = {
    f"{survival.replace('_', ' ')}, {source}": {"pareto_survival": survival, "archive_from": source}
    for survival, source in product(["dominance", "joint_rank", "carried_score"], ["offspring", "survivors"])
}
methods = study.field(list(dict.fromkeys(study.names(field) + twin_methods)))
templated = [each for each in methods if each.template]
plain = [each for each in methods if not each.template]
arms = {
    (each.name, rule): permeda.method(each, f"{each.name}, {rule}", arm=rule, **settings)
    for each, (rule, settings) in product(templated, rules.items())
}
ruled = analysis.score(chapter.runs([*plain, *arms.values()], grid, "pair"))

# %%
volume = ruled.groupby("method")["hv"].mean()
volumes = pd.DataFrame({each.name: volume[each.name] for each in plain}, index=list(rules))
for (name, rule), arm in arms.items():
    volumes.loc[rule, name] = volume[arm.name]
places = volumes.rank(axis=1, ascending=False, method="min")[[each.name for each in templated]].astype(int)
chapter.table(
    places.assign(leader=volumes.idxmax(axis=1)).rename_axis("rule"),
    "sensitivity-places",
    f"Each template method's place of {volumes.shape[1]} by mean hypervolume, and the leader, by rule.",
)
moved = (places.max() - places.min()).idxmax()
chapter.finding(
    "headline",
    f"""The study does not say when a child replaces its parent on several objectives. Across six such rules,
    {prose.text(moved)}, the method that moves most, is at best {prose.ordinal(places[moved].min())} and at
    worst {prose.ordinal(places[moved].max())} of {volumes.shape[1]} by mean hypervolume
    ({prose.names(map(prose.objective, study.objectives("pair")))},
    {prose.count(ruled["instance"].nunique(), "instance")}).""",
)

# %% [markdown]
# Places exaggerate small differences, so each rule is also compared with the default.

# %%
default = "dominance, offspring"
pairs = {
    arm.name: (arm.name, arms[name, default].name) for (name, rule), arm in arms.items() if rule != default
}
changed = analysis.compare(ruled, pairs=pairs)
show(chapter, changed, "sensitivity-rules", "Each rule against dominance with all offspring.")
chapter.finding("rules", sentence(changed, "Against dominance with all offspring, another rule"))

# %% [markdown]
# The study suggests that templates cost Pareto quality. Here each template method meets the same model
# without a template, under each rule.

# %%
twins = {each.model: each.name for each in plain if not each.arm}
pairs = {arm.name: (arm.name, twins[arm.model]) for arm in arms.values() if arm.model in twins}
templates = analysis.compare(ruled, pairs=pairs)
show(chapter, templates, "sensitivity-templates", "Each model with a template against itself without.")
rule_of = templates["a"].map({arm.name: arm.arm for arm in arms.values()})
chapter.finding(
    "templates",
    "\n\n".join(
        sentence(
            templates[rule_of == rule].assign(label=templates["b"]), f"Under *{rule}*, adding a template"
        )
        for rule in (default, "carried score, offspring", "carried score, survivors")
    ),
)

# %% [markdown]
# ## The unstated settings
#
# The study omits most settings. Several are moved here, one at a time, and each variation meets the same
# method with its usual settings.

# %%
variations = {
    "NB-COIN": {"learning_rate": [0.01, 0.1], "good_share": [0.25], "bad_share": [0.25], "floor": [0.003]},
    "NHBSA/WT": {"bias": [0.0005, 0.05]},
    "RK-EDA": {"selection_share": [0.1, 0.5], "least_deviation": [0.02, 0.1]},
    "ROSE/WT": {"window": [1, 10], "position_power": [1]},
}
varied, pairs = [], {}
for name, settings in variations.items():
    changes = {f"{key} = {value}": {key: value} for key, values in settings.items() for value in values}
    more, paired = ablation.arms([study.method(name)], changes)
    varied, pairs = varied + more, pairs | paired
tests = analysis.compare(analysis.score(chapter.runs(varied, grid, ["makespan"])), pairs=pairs)
show(chapter, tests, "sensitivity-settings", "Each variation against the usual settings.")
chapter.finding("settings", measured(tests, "Another value for a setting that the study leaves unstated"))

# %% [markdown]
# ## More seeds and more rivals (P01)
#
# From here on the runs are the study's own Pareto grids, under its declared survival rule: the main field on
# more seeds, and a wider one that adds the other ROSE variants. Does the order of the methods change from the
# first half of the seeds to all of them? Those two overlap, so the agreement between the two halves is the
# stricter check. Kendall's tau is 1 for the same order, and 0 for unrelated ones.
#
# To measure COIN's advantage without picking a winner after the fact, the best COIN variant and the best
# other method are chosen on the first half of the seeds and compared on the second.

# %%
repeats = analysis.score(chapter.runs(field, repeat_grid, objective_sets, as_studied=True))
wide_runs = chapter.runs(wide_field, wide_grid, objective_sets, as_studied=True)
wide = analysis.score(wide_runs)

# %%
orders, duels = [], []
for scores in repeats, wide:
    drawn = scores["seed"].unique()
    early = scores["seed"].isin(drawn[: len(drawn) // 2])
    if not early.any():
        continue
    half, rest, whole = means(scores[early]), means(scores[~early]), means(scores)
    order = {"methods": len(whole), "seeds": len(drawn)}
    order |= {"Tau, half and all": tau(half, whole), "Tau, two halves": tau(half, rest)}
    orders.append(pd.DataFrame(order | {"Leader, half": half.idxmax(), "Leader, all": whole.idxmax()}))
    coin = half.index.isin(scores.loc[scores["family"] == "COIN", "method"])
    if coin.any() and not coin.all():
        for objective, rows in scores[~early].groupby("objective", sort=False):
            a, b = half.loc[coin, objective].idxmax(), half.loc[~coin, objective].idxmax()
            duels.append(analysis.compare(rows, pairs={f"{a} vs {b} (field of {len(whole)})": (a, b)}))

# %%
said = ["One seed cannot be split in two, so the order of the methods is not checked against more seeds."]
if orders:
    orders = pd.concat(orders).rename_axis("objective")
    chapter.table(orders, "sensitivity-seeds", "Kendall's tau between orders by mean hypervolume.")
    said = [f"Two halves of the seeds order the methods with a tau of {span(orders['Tau, two halves'])}."]
if duels:
    duels = ablation.one_family(*duels)
    show(chapter, duels, "sensitivity-coin", "The best COIN variant against the best other.", plot=False)
    subject = (
        "Under the study's declared survival rule, the best COIN variant, against the best other method,"
    )
    said.insert(0, measured(duels, subject))
chapter.finding("P01", " ".join(said))

# %% [markdown]
# ## A reference for each instance (P12)
#
# Objective values differ from one instance to the next, so this book scales each instance by its own bounds
# before it averages anything. The table gives the result for the wider field.

# %%
chapter.table(
    analysis.summarise(wide, "hv"),
    "sensitivity-hypervolume",
    "Mean hypervolume, with bounds and a reference for each instance and objective set.",
)
volume = means(wide)
pooled = means(analysis.pareto_scores(wide_runs.assign(instance="all")))
chapter.finding(
    "P12",
    f"""Scaling all {prose.count(wide["instance"].nunique(), "instance")} together instead gives an order of
    the methods that agrees with this one at a tau of {span(tau(volume, pooled))}. For comparison, the order
    on the main field's grid agrees at {span(tau(volume, means(repeats)))}.""",
)

# %% [markdown]
# ## Indicators in place of the proxy (P13)
#
# For its widest field the study ranks by a proxy, the mean distance from an archive to the pooled front. One
# good point is enough to score well on that, while hypervolume and IGD+ also ask for coverage. All three are
# computed here from the same runs.

# %%
distance, proxy = means(wide, "igd_plus"), means(analysis.block_scores(wide_runs), "convergence")
taus = pd.DataFrame({"IGD+": tau(volume, -distance), "Proxy": tau(volume, -proxy)})
leaders = {"By hypervolume": volume.idxmax(), "By IGD+": distance.idxmin(), "By proxy": proxy.idxmin()}
chapter.table(
    taus.assign(**leaders).rename_axis("objective"),
    "sensitivity-indicators",
    "Kendall's tau of two other orders against the order by hypervolume, and the leader by each indicator.",
)
chapter.table(
    analysis.summarise(wide, "igd_plus"),
    "sensitivity-igd",
    "Mean IGD+, against one reference front for each instance and objective set.",
    folded=True,
)
chapter.finding(
    "P13",
    f"""The study's proxy agrees with the order by hypervolume at a tau of {span(taus["Proxy"])}, and IGD+
    at {span(taus["IGD+"])} ({prose.count(len(volume), "method")},
    {prose.count(wide["instance"].nunique(), "instance")}).""",
)

# %% [markdown]
# ## Limits
#
# The survival rules are compared on one objective set. The study's own rule is an inference from its tables,
# as its code is not available. Hypervolume is relative to the runs scored together, so values cannot be
# compared between sections. The study's own statements are judged in {doc}`claims`.
