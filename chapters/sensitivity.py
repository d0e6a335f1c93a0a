# %% [markdown]
# # Which conclusions survive other choices?
#
# The study leaves much unsaid: when a child replaces its parent on several objectives, the values of most
# settings, and how fronts are scaled before they are scored. This book had to choose. Here each choice is
# varied, to separate the conclusions that belong to the methods from those that belong to the choice. The
# last three sections run checks from the study's 18 planned experiments, which this book numbers P01 to P18.

# %% tags=["parameters"]
field_methods = [
    "COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN", "EHBSA/WO",
    "EHBSA/WT", "NHBSA/WO", "NHBSA/WT", "ROSE/WT", "GM-EDA", "RK-EDA", "PL-EDA",
]  # fmt: skip
further_methods = ["ROSE/WO", "SR-ROSE/WO", "SR-ROSE/WT", "SH-ROSE/WO", "SH-ROSE/WT"]
population = 100
generations = 400
settings = {}
survival_objective = "makespan+flow_time"
survival_instances = "ta001-030"
survival_seeds = "42,2026-2027"
instances = "ta001-004,ta011-014,ta021-024"
seeds = "42,2026-2027"
conclusions = [
    ["NB-COIN/WT", "NB-COIN", "makespan"],
    ["NB-COIN", "COIN", "makespan"],
    ["NHBSA/WT", "NB-COIN", "makespan"],
    ["NHBSA/WT", "ROSE/WT", "makespan"],
    ["NB-COIN", "NHBSA/WO", "makespan+flow_time"],
    ["RK-EDA", "NB-COIN", "makespan+flow_time"],
]
variations = {
    "COIN": [
        {"learning_rate": 0.01},
        {"learning_rate": 0.1},
        {"good_share": 0.25},
        {"bad_share": 0.25},
        {"floor": 0.003},
    ],
    "HBSA": [{"bias": 0.0005}, {"bias": 0.05}],
    "RK-EDA": [
        {"selection_share": 0.1},
        {"selection_share": 0.5},
        {"least_deviation": 0.02},
        {"least_deviation": 0.1},
    ],
    "ROSE": [{"window": 1}, {"window": 10}, {"position_power": 1}],
}
objective_sets = [
    "makespan+flow_time", "makespan+idle_time", "flow_time+idle_time", "makespan+flow_time+idle_time",
]  # fmt: skip
repeat_instances = "ta001-020"
repeat_seeds = "42,2026-2034"
further_instances = "ta001-010"
common_instances = "ta021-030"
common_seeds = "42,2026-2029"

# %%
from itertools import product
from string import ascii_uppercase

import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import ablation, study
from permeda.report import Chapter, Markup, prose
from permeda.report.ablation import STYLES, sentence, show

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "sensitivity", **budget, settings=settings, survival_instances=survival_instances,
    survival_seeds=survival_seeds, instances=instances, seeds=seeds, repeat_instances=repeat_instances,
    repeat_seeds=repeat_seeds, further_instances=further_instances, common_instances=common_instances,
    common_seeds=common_seeds,
)  # fmt: skip
everyone = study.configure([*field_methods, *further_methods], settings)
field = everyone[: len(field_methods)]
VERDICTS = {"better": "holds", "worse": "fails", "undecided": "?"}


def mean(scores, metric="hv"):
    return scores.groupby("method", sort=False)[metric].mean()


def tau(first, second):
    """Kendall's correlation of two orders of the methods that both hold."""
    return first.corr(second, method="kendall")


def span(values):
    low, high = f"{min(values):.2f}", f"{max(values):.2f}"
    return low if low == high else f"{low} to {high}"


# %% [markdown]
# ## The survival rule
#
# A template method pairs each child with its parent. On several objectives the child may replace the parent
# when it *dominates* it, when it has the better *joint rank* among parents and children, or when it beats the
# *carried score* that the parent earned in its own generation. The archive may be offered all *offspring* or
# only the *survivors*. The library's default is dominance with all offspring. The reading inferred from the
# study's tables is the carried score, with survivors only for the two COIN methods.
#
# Every template method runs under all six rules. The other methods are unaffected, and all runs share one
# scale and reference on each instance.

# %%
RULES = {
    f"{survival.replace('_', ' ')}, {source}": {"pareto_survival": survival, "archive_from": source}
    for survival, source in product(["dominance", "joint_rank", "carried_score"], ["offspring", "survivors"])
}
DEFAULT = next(iter(RULES))
templated = [each for each in field if each.settings.get("template", "none") != "none"]
plain = [each.name for each in field if each not in templated]
arms, _ = ablation.arms(templated, RULES)
arms = [each for each in [*field, *arms] if each not in templated]
ruled = analysis.pareto_scores(
    chapter.runs(arms, survival_instances, [survival_objective], survival_seeds, **budget)
)
hv = mean(ruled)
fields = {
    rule: pd.concat([hv[plain], pd.Series({each.name: hv[f"{each.name}, {rule}"] for each in templated})])
    for rule in RULES
}
places = pd.DataFrame(fields).rank(ascending=False, method="min").T
leaders = {rule: list(row.index[row == 1]) for rule, row in places.iterrows()}
chapter.table(
    places[[each.name for each in templated]]
    .assign(leader=[", ".join(names) for names in leaders.values()])
    .rename_axis("rule"),
    "sensitivity-places",
    f"Each template method's place of {len(field)} by mean hypervolume, and the leader, under each rule.",
)
swing = (places.max() - places.min())[[each.name for each in templated]].idxmax()
best, worst = places[swing].min(), places[swing].max()
firsts = list(dict.fromkeys(name for names in leaders.values() for name in names))
moves = (
    f"moves {prose.text(swing)} between {prose.ordinal(best)} and {prose.ordinal(worst)} of {len(field)}"
    if worst > best
    else "changes no template method's place"
)
lead = (
    f"{prose.names(firsts)} {'leads under every rule' if len(firsts) == 1 else 'each lead under some rule'}"
)
chapter.finding(
    "headline",
    f"The unstated survival rule {moves} by hypervolume on {prose.objective(survival_objective)}; {lead}.",
)

# %% [markdown]
# Places exaggerate small differences, so each rule is also tested against the default.

# %%
pairs = {
    f"{each.name}, {rule}": (f"{each.name}, {rule}", f"{each.name}, {DEFAULT}")
    for each in templated
    for rule in list(RULES)[1:]
}
rule_tests = ablation.contrasts(ruled, pairs)
show(chapter, rule_tests, "sensitivity-rules", "Each rule against dominance with all offspring.")
chapter.finding("rules", sentence(rule_tests, "Against the default, another rule"))

# %% [markdown]
# The study suggests that templates cost Pareto quality. That conclusion sets a template method against the
# same model without a template, so it can be tested under each rule.

# %%
twins = {
    each.name: twin
    for each in templated
    for twin in (each.name.removesuffix("/WT"), each.name.replace("/WT", "/WO"))
    if twin in plain
}
costs = ablation.contrasts(
    ruled, [(twin, f"{name}, {rule}") for rule in RULES for name, twin in twins.items()]
)
costs[["template", "rule"]] = costs["b"].str.split(", ", n=1, expand=True)
costs["cell"] = [
    Markup(f"{VERDICTS[row.outcome]} {row.difference:+.2f}", STYLES[row.outcome])
    for row in costs.itertuples()
]
chapter.table(
    costs.pivot(index="rule", columns="template", values="cell").loc[list(RULES), list(twins)],
    "sensitivity-templates",
    f"""The verdict on *a template lowers hypervolume*, with the mean hypervolume without a template minus
    that with one. Wilcoxon tests, Holm-corrected as one family of {len(costs)}; ? is undecided.""",
)
seen = costs.groupby("template", sort=False)["outcome"].agg(set)
flips = seen.index[seen.map({"better", "worse"}.issubset)]
reverses = f"reverses the verdict for {prose.names(flips)}" if len(flips) else "never reverses the verdict"
chapter.finding(
    "templates",
    f"""That a template lowers hypervolume holds in {(costs["outcome"] == "better").sum()} of {len(costs)}
    cases and fails in {(costs["outcome"] == "worse").sum()}. The rule alone {reverses}.""",
)

# %% [markdown]
# ## The unstated settings
#
# Most settings that the study omits were fitted to its printed values. Several are moved here in
# turn, with all
# else at the library's defaults, and a few comparisons that the study's account rests on are tested again. A
# comparison *holds* when the first method is significantly better, and *fails* when it is significantly
# worse.

# %%
cases = {"Defaults": ("", {})} | {
    f"{family}: {', '.join(f'{key} = {value}' for key, value in change.items())}": (family, change)
    for family, changes in variations.items()
    for change in changes
}
by_name = {each.name: each for each in everyone}
tested = dict(zip(ascii_uppercase, conclusions, strict=False))
needed, duels = {}, {}
for (letter, (*rivals, objective)), (case, (family, change)) in product(tested.items(), cases.items()):
    if any(family in name for name in rivals):
        pair = [
            permeda.method(by_name.get(name, name), f"{name} ({case})", **change)
            if change and family in name
            else by_name.get(name) or permeda.method(name)
            for name in rivals
        ]
        needed.setdefault(objective, {}).update({each.name: each for each in pair})
        duels.setdefault(letter, {})[case] = tuple(each.name for each in pair)
varied = {
    objective: ablation.score(chapter.runs(arms, instances, [objective], seeds, **budget))
    for objective, arms in needed.items()
}
checks = pd.concat(
    ablation.contrasts(varied[tested[letter][2]], pairs).assign(conclusion=letter)
    for letter, pairs in duels.items()
)
checks["verdict"] = [Markup(VERDICTS[outcome], STYLES[outcome]) for outcome in checks["outcome"]]
wording = {
    letter: f"{prose.text(a)} beats {prose.text(b)} on {prose.objective(objective)}"
    for letter, (a, b, objective) in tested.items()
}
chapter.say("\n".join(f"- **{letter}**: {words}." for letter, words in wording.items()))
chapter.table(
    checks.pivot(index="label", columns="conclusion", values="verdict")
    .reindex(list(cases))
    .rename_axis("setting"),
    "sensitivity-settings",
    """Each comparison under each setting, with Holm's correction within a column; ? is undecided. A cell is
    empty where the setting touches neither method.""",
)
chapter.table(
    checks.rename(columns={"label": "setting"})[
        ["conclusion", "setting", "difference", "low", "high", "effect", "p_holm"]
    ],
    "sensitivity-settings-tests",
    "The tests behind the verdicts: mean differences in RPD or hypervolume, with 95% bootstrap intervals.",
    folded=True,
)
seen = checks.groupby("conclusion")["outcome"].agg(set)
groups = {
    "Holds under every setting tried": seen.map({"better"}.__eq__),
    "Holds under some and is undecided under the rest": seen.map({"better", "undecided"}.__eq__),
    "Holds under some and fails under others": seen.map({"better", "worse"}.issubset),
    "Holds under none": seen.map({"better"}.isdisjoint),
}
chapter.say(
    "\n".join(
        f"- **{title}**: {'; '.join(wording[letter] for letter in seen.index[chosen])}."
        for title, chosen in groups.items()
        if chosen.any()
    )
)
robust, _, reversible, _ = (int(chosen.sum()) for chosen in groups.values())
chapter.finding(
    "settings",
    f"""Of {prose.count(len(seen), "comparison")} between methods, {robust or "none"} held under every value
    tried for the unstated settings, and {reversible or "none"} could be reversed by one setting.""",
)

# %% [markdown]
# ## More seeds and more rivals (P01)
#
# From here on the runs are the study's own Pareto grids, under its inferred survival rule. Does the order of
# the methods change from the first half of the seeds to all of them? Those two overlap, so the agreement
# between the two halves is the stricter check. The last row adds the other ROSE variants to the field.
#
# To test COIN's advantage without picking a winner after the fact, the best COIN variant and the best other
# method are chosen on the first half of the seeds and compared on the second.

# %%
studied = [permeda.method(each, **study.reading(each.name)) for each in everyone]
repeats = [
    permeda.experiment(studied[: len(field)], repeat_instances, objective_sets, repeat_seeds, **budget),
    chapter.runs(studied, further_instances, objective_sets[:1], repeat_seeds, **budget),
]
repeats = [analysis.pareto_scores(runs) for runs in repeats]
drawn = repeats[0]["seed"].unique()
early = drawn[: len(drawn) // 2]
orders, duels = [], []
for scores in repeats if len(early) else []:
    for objective, rows in scores.groupby("objective", sort=False):
        first, second = rows[rows["seed"].isin(early)], rows[~rows["seed"].isin(early)]
        half, whole = mean(first), mean(rows)
        coin = half.index.str.contains("COIN")
        orders.append(
            (objective, len(whole), tau(half, whole), tau(half, mean(second)), half.idxmax(), whole.idxmax())
        )
        duel = half[coin].idxmax(), half[~coin].idxmax()
        duels.append(ablation.contrasts(second, [duel]))
if orders:
    columns = ["objective", "methods", "Tau, half and all", "Tau, two halves", "Leader, half", "Leader, all"]
    orders, duels = pd.DataFrame(orders, columns=columns), ablation.one_family(*duels)
    chapter.table(
        orders,
        "sensitivity-seeds",
        f"""Kendall's tau between orders by mean hypervolume, on {len(early)} and on {len(drawn)} seeds. Rows
        of {len(field)} methods use the runs of {{doc}}`pareto`.""",
    )
    show(
        chapter,
        duels,
        "sensitivity-coin",
        "The best COIN variant against the best other method, in the rows of the previous table.",
        plot=False,
    )
    kept = (orders["Leader, half"] == orders["Leader, all"]).sum()
    chapter.finding(
        "P01",
        f"""The two halves of the seeds order the methods with a tau of {span(orders["Tau, two halves"])}, and
        the leader is unchanged by more seeds in {kept} of {len(orders)} cases.
        {sentence(duels, "Against the best other method, the best COIN variant")}""",
    )
else:
    chapter.say("One seed cannot be split in two. Build with more seeds to run this check.")

# %% [markdown]
# ## A reference for each instance (P12)
#
# Objective values differ from one instance to the next, so this book scales each instance by its own bounds
# before it averages anything. The table gives the result on the instances with the most machines, for all the
# methods.

# %%
common = chapter.runs(studied, common_instances, objective_sets, common_seeds, **budget)
own = analysis.pareto_scores(common)
best_first = own.sort_values("method", key=lambda names: -names.map(mean(own)), kind="stable")
chapter.table(
    analysis.summarise(best_first, "hv"),
    "sensitivity-hypervolume",
    "Mean hypervolume, with bounds and a reference for each instance and objective set.",
)
pooled = analysis.pareto_scores(common.assign(instance="all"))
proxy = analysis.block_scores(common)
agreement = []
for objective, rows in own.groupby("objective", sort=False):
    volume, distance = mean(rows), mean(rows, "igd_plus")
    nearness = mean(analysis.select(proxy, objective=objective), "convergence")
    agreement.append(
        {
            "objective": objective,
            "Pooled bounds": tau(volume, mean(analysis.select(pooled, objective=objective))),
            "Other instances": tau(volume, mean(analysis.select(repeats[0], objective=objective))),
            "IGD+": tau(volume, -distance),
            "Proxy": tau(volume, -nearness),
            "By hypervolume": volume.idxmax(),
            "By IGD+": distance.idxmin(),
            "By proxy": nearness.idxmin(),
        }
    )
agreement = pd.DataFrame(agreement)
chapter.finding(
    "P12",
    f"""Scaling all instances together instead gives an order with a tau of {span(agreement["Pooled bounds"])}
    against this one. The order on the instances of the previous section has a tau of
    {span(agreement["Other instances"])} against it.""",
)

# %% [markdown]
# ## Indicators in place of the proxy (P13)
#
# For its widest field the study ranks by a proxy, the mean distance from an archive to the pooled front. One
# good point is enough to score well on that, while hypervolume and IGD+ also ask for coverage. All three are
# computed here from the same runs.

# %%
chapter.table(
    agreement.drop(columns=["Pooled bounds", "Other instances"]),
    "sensitivity-indicators",
    "Kendall's tau of two other orders against the order by hypervolume, and the leader by each indicator.",
)
chapter.table(
    analysis.summarise(best_first, "igd_plus"),
    "sensitivity-igd",
    "Mean IGD+, against one reference front for each instance and objective set.",
    folded=True,
)
agree = (agreement["By proxy"] == agreement["By hypervolume"]).sum()
chapter.finding(
    "P13",
    f"""Against the order by hypervolume, IGD+ has a tau of {span(agreement["IGD+"])} and the proxy
    {span(agreement["Proxy"])}. The proxy picks the same leader on {agree} of
    {prose.count(len(agreement), "objective set")}.""",
)

# %% [markdown]
# ## Limits
#
# Settings move one at a time, so their interactions are not seen, and no value here is tuned. The survival
# rules are compared on one objective set. The study's own rule is an inference from its tables, as its code
# is not available. Hypervolume is relative to the runs scored together, so values cannot be compared between
# sections.
