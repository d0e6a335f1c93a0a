# %% [markdown]
# # Do EX-COIN's specialists help?
#
# EX-COIN gives part of the population to a specialist for each objective, and the rest to a Pareto learner.
# The study compares quotas on one seed, scores each table against a different front, and changes the
# replacement policy along with the template ({doc}`ex-coin`). This chapter runs the three experiments that it
# planned to settle those points. The headings give their numbers among its 18 planned experiments.
#
# A quota reads makespan : flow time : Pareto. The study's measure is the mean distance from an archive to the
# pooled front, which a small archive can win. So every test is also made on hypervolume, which rewards
# coverage. Seeds are averaged within an instance, and the instances are the sample.

# %% tags=["parameters"]
objective = "makespan+flow_time"
instances = "ta001-030"
seeds = "42,2026"
population = 100
generations = 400
settings = {}
quota_methods = ["NB-COIN", "NB-COIN/WT"]
quota_instances = "ta001-010"
quota_seeds = "42,2026-2034"
template_methods = ["NB-COIN/WT", "NHBSA/WT"]
quotas = ["10:10:80", "20:20:60"]

# %%
import permeda
from permeda import analysis
from permeda.analysis import ablation, study
from permeda.report import Chapter, prose
from permeda.report.ablation import show, tally

chapter = Chapter(
    "ex-ablations", instances=instances, seeds=seeds, population=population, generations=generations,
    settings=settings, quotas=quotas, quota_instances=quota_instances, quota_seeds=quota_seeds,
)  # fmt: skip


def extended(model, even=True):
    """The model's EX forms. The study's even quota differs by one place with a template."""
    evens = ["33:33:34" if "/WT" in model.upper() else "34:33:33"] if even else []
    return [f"EX-{permeda.method(model).name} {quota}" for quota in [*quotas, *evens]]


def family(models):
    """Each model alone and in its EX forms, and the pairs of EX form and model."""
    pairs = {name: (name, f"MO {permeda.method(model).name}") for model in models for name in extended(model)}
    return list(dict.fromkeys(name for pair in pairs.values() for name in pair[::-1])), pairs


names, _ = family([*quota_methods, *template_methods])
methods = dict(zip(names, study.configure(names, settings), strict=True))


def scored(arms, instances, seeds, generations):
    runs = chapter.runs(arms, instances, [objective], seeds, population, generations)
    return analysis.block_scores(analysis.pareto_scores(runs))


def compare(scores, pairs):
    return ablation.one_family(*(ablation.contrasts(scores, pairs, metric=m) for m in ("hv", "convergence")))


def both(tests, subject):
    volume, distance = (tally(tests[tests["metric"] == metric]) for metric in ("hv", "convergence"))
    return f"{subject} is, by hypervolume, {volume}. By distance to the front it is {distance}." + "".join(
        f" Hypervolume is {outcome} for {prose.names(labels.str.partition(', ')[0])}."
        for outcome, labels in tests.query("metric == 'hv' and winner != ''").groupby("outcome")["a"]
    )


# %% [markdown]
# ## The quotas on paired seeds (P10)
#
# The study's quota tables for NB-COIN are repeated at its longer budget and under its inferred survival rule,
# with more seeds and instances. All methods share one reference, so values can now be compared across the two
# tables.

# %%
names, pairs = family(quota_methods)
studied = [permeda.method(methods[name], **study.reading(name)) for name in names]
repeated = scored(studied, quota_instances, quota_seeds, 2 * generations)
summary = analysis.summarise(repeated, ["hv", "convergence", "archive"])
chapter.table(summary, "ex-ablations-quota-means", "The quotas against one common reference.")
confirmed = compare(repeated, pairs)
show(chapter, confirmed, "ex-ablations-quotas", "Each quota against the same model with no specialists.")
chapter.finding(
    "P10",
    f"By mean hypervolume, {prose.leads(summary, 'hv')}. "
    + both(confirmed, "Against no specialists, a quota"),
)

# %% [markdown]
# ## Quota crossed with replacement policy (P11)
#
# Without a template, every child enters the population and all three models see all of it. With one, a child
# must beat its own parent and each model sees only its own block. The two arms undo those differences in
# turn: *shared* lets every model learn from the whole population, and *unpaired* also lets every child
# replace its parent. From here on, runs use the library's survival rule, dominance, and archive all
# offspring.

# %%
names, against_plain = family(template_methods)
arms, pairs = ablation.arms(
    [methods[name] for name in against_plain],
    {"shared": {"learning": "shared"}, "unpaired": {"learning": "shared", "replacement": "generational"}},
)
plain = [methods[name] for name in names if name not in against_plain]
crossed = scored(plain + arms, instances, seeds, generations)
policies = compare(crossed, pairs)
show(chapter, policies, "ex-ablations-policies", "Each policy against paired replacement inside the quotas.")
unpaired = policies["label"].str.endswith("unpaired")
chapter.finding(
    "P11",
    both(policies[~unpaired], "Shared learning") + "\n\n" + both(policies[unpaired], "The unpaired policy"),
)

# %% [markdown]
# The same runs show whether specialists help a template method once it has that survival rule.

# %%
defaults = compare(crossed, against_plain)
show(chapter, defaults, "ex-ablations-defaults", "Each quota against no specialists, under dominance.")
chapter.finding("defaults", both(defaults, "Under dominance, a quota"))

# %% [markdown]
# ## Learning only from archive entrants (P09)
#
# The study proposes to update a specialist only from offspring that enter the archive. COIN needs
# a bad group as well, so this book reads the proposal as follows. A *gated* specialist skips any generation
# with no entrant. Otherwise the entrants stand in for the better half of what it sees.

# %%
ungated = [methods[name] for model in quota_methods for name in extended(model, even=False)]
arms, pairs = ablation.arms(ungated, {"gated": {"gated": True}})
gating = compare(scored(arms, instances, seeds, generations), pairs)
show(
    chapter, gating, "ex-ablations-gating", "Gated specialists against those that learn in every generation."
)
chapter.finding("P09", both(gating, "Gating"))

# %% [markdown]
# ## What this supports


# %%
def changes(tests):
    outcomes = tests.loc[tests["metric"] == "hv", "outcome"]
    return (outcomes == "better").sum(), (outcomes == "worse").sum(), len(outcomes)


chapter.finding(
    "headline",
    """EX specialists significantly raise hypervolume in {0} of {2} comparisons and lower it in {1} under the
    study's inferred survival rule; under dominance they raise it in {3} of {5} and lower it in
    {4}.""".format(*changes(confirmed), *changes(defaults)),
)

# %% [markdown]
# The two counts come from different grids, budgets and models, so they are not a test of the survival rule
# itself; {doc}`sensitivity` has that. Only one pair of objectives is covered, and another reading of gating
# could behave differently. An undecided comparison is not evidence of no effect: read its interval.
