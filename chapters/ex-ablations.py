# %% [markdown]
# # Do EX-COIN's specialists help?
#
# EX-COIN gives part of the population to a specialist for each objective, and the rest to a Pareto learner.
# The study compares quotas on one seed, scores each table against a different front, and changes the
# replacement policy along with the template ({doc}`ex-coin`). This chapter runs the three experiments that it
# planned to settle those points. The headings give their numbers among its 18 planned experiments.
#
# A quota reads makespan : flow time : Pareto. The study's measure is the mean distance from an archive to the
# pooled front, which a small archive can win. So every comparison is also made on hypervolume, which rewards
# coverage, and the sentences report that.

# %% tags=["parameters"]
grid = "follow-up"
# Each field is a model with no specialists, followed by its quotas.
plain_field = "ex-ratio"
template_field = "ex-nb-wt"
histogram_field = "ex-nhbsa-wt"
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
from permeda import analysis
from permeda.analysis import ablation
from permeda.report import Chapter, prose
from permeda.report.ablation import sentence, show
from permeda.report.variants import measured

chapter = Chapter()
study = chapter.study


def quota_pairs(*fields):
    """Each quota with the same model without specialists."""
    return {name: (name, names[0]) for names in map(study.names, fields) for name in names[1:]}


def score(runs):
    return analysis.block_scores(analysis.pareto_scores(runs))


def compare(scores, pairs):
    """The comparisons on both measures, and those on hypervolume alone."""
    tests = ablation.one_family(*(analysis.compare(scores, name, pairs) for name in ("hv", "convergence")))
    return tests, tests[tests["metric"] == "hv"]


# %% [markdown]
# ## The quotas on paired seeds (P10)
#
# The study's quota tables for NB-COIN are repeated on more instances, at its doubled budget and under the
# survival rule declared for it. All methods share the same seeds and one reference front, so values can now
# be compared across its two tables.

# %%
repeated = score(chapter.runs([plain_field, template_field], grid, "pair", as_studied=True, budget=2))
summary = analysis.summarise(repeated, ["hv", "convergence", "archive"])
chapter.table(summary, "ex-ablations-quota-means", "The quotas against one common reference.")

# %%
quotas, volume = compare(repeated, quota_pairs(plain_field, template_field))
show(chapter, quotas, "ex-ablations-quotas", "Each quota against the same model with no specialists.")
chapter.finding("P10", f"By mean hypervolume, {prose.leads(summary, 'hv')}.")
subject = "At the study's doubled budget and under its declared survival rule, adding EX specialists"
chapter.finding("headline", measured(volume, subject))

# %% [markdown]
# ## Quota crossed with replacement policy (P11)
#
# Without a template, every child enters the population and all three models see all of it. With one, a child
# must beat its own parent and each model sees only its own block. Two changes undo those differences in
# turn: *shared* lets every model learn from the whole population, and *unpaired* also lets every child
# replace its parent. From here on, runs have the usual budget and the library's survival rule: by default a
# child must dominate its parent, and all offspring are offered to the archive.

# %%
against_plain = quota_pairs(template_field, histogram_field)
changes = {
    "shared": {"learning": "shared"},
    "unpaired": {"learning": "shared", "replacement": "generational"},
}
arms, pairs = ablation.arms(study.field(list(against_plain)), changes)
baselines = [study.names(field)[0] for field in (template_field, histogram_field)]
crossed = score(chapter.runs([*baselines, *arms], grid, "pair"))
policies, volume = compare(crossed, pairs)
show(chapter, policies, "ex-ablations-policies", "Each policy against paired replacement inside the quotas.")
shared = volume["a"].isin(analysis.select(crossed, arm="shared")["method"])
chapter.finding(
    "P11", f"{sentence(volume[shared], 'Shared learning')} {sentence(volume[~shared], 'The unpaired policy')}"
)

# %% [markdown]
# The same runs show whether specialists help a template method once it has that survival rule.

# %%
defaults, volume = compare(crossed, against_plain)
show(chapter, defaults, "ex-ablations-defaults", "Each quota against no specialists, under that rule.")
chapter.finding("defaults", measured(volume, "Under the library's survival rule, adding specialists"))

# %% [markdown]
# ## Learning only from archive entrants (P09)
#
# The study proposes to update a specialist only from offspring that enter the archive. COIN needs
# a bad group as well, so this book reads the proposal as follows. A *gated* specialist skips any generation
# with no entrant. Otherwise the entrants stand in for the better half of what it sees.

# %%
ungated = study.field(list(quota_pairs(plain_field, template_field)))
arms, pairs = ablation.arms(ungated, {"gated": {"gated": True}})
gating, volume = compare(score(chapter.runs(arms, grid, "pair")), pairs)
show(chapter, gating, "ex-ablations-gating", "Gated specialists against those that always learn.")
chapter.finding("P09", sentence(volume, "Gating the specialists"))

# %% [markdown]
# ## Limits
#
# The first section differs from the others in budget and models, so together they do not test the survival
# rule itself; {doc}`sensitivity` does. Only one pair of objectives is covered, and another reading of gating
# could behave differently. An undecided comparison is not evidence of no effect: read its interval. The
# study's own statements about EX-COIN are judged in {doc}`claims`.
