# %% [markdown]
# # Do EX-COIN's specialists help?
#
# EX-COIN gives part of the population to a specialist for each objective, and the rest to a Pareto learner.
# The study compares quotas on one seed, scores each table against a different front, and changes the
# replacement policy along with the template ({doc}`ex-coin`). This chapter runs the three experiments that it
# planned to settle those points. The headings give their numbers among its 18 planned experiments.
#
# A quota reads makespan : flow time : Pareto. The study's measure is the mean distance from an archive to the
# pooled front, which a small archive can win. The study's statements on that measure are judged in
# {doc}`claims`, on more shops. This chapter compares by hypervolume, which also rewards coverage.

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
from permeda.report import Chapter
from permeda.report.ablation import sentence, show
from permeda.report.variants import measured

chapter = Chapter()
study = chapter.study


def quota_pairs(*fields):
    """Each quota with the same model without specialists."""
    return {name: (name, names[0]) for names in map(study.names, fields) for name in names[1:]}


# %% [markdown]
# ## The quotas on paired runs (P10)
#
# The study's quota tables for NB-COIN are repeated on more shops, at its doubled budget and under the
# survival rule declared for it. On each shop all methods share the seed and one reference front, so values
# can be compared across its two tables. Which quota comes nearest the front is the matter of claims
# <a href="claims.html#claim-C30">C30</a> and <a href="claims.html#claim-C35">C35</a>.

# %%
runs = chapter.runs([plain_field, template_field], grid, "pair", as_studied=True, budget=2)
repeated = analysis.block_scores(analysis.score(runs))
summary = analysis.summarise(repeated, ["hv", "convergence", "archive"])
chapter.table(summary, "ex-ablations-quota-means", "The quotas against one common reference.")

# %%
quotas = analysis.compare(repeated, pairs=quota_pairs(plain_field, template_field))
show(chapter, quotas, "ex-ablations-quotas", "Each quota against the same model with no specialists.")
subject = "At the study's doubled budget and under its declared survival rule, adding EX specialists"
chapter.finding("P10", measured(quotas, subject))

# %% [markdown]
# ## Quota crossed with replacement policy (P11)
#
# Without a template, every child enters the population and all three models see all of it. With one, a child
# must beat its own parent and each model sees only its own block. Two changes undo those differences in
# turn: *shared* lets every model learn from the whole population, and *unpaired* also lets every child
# replace its parent. From here on, runs have the usual budget and the library's survival rule: by default a
# child must dominate its parent, and all offspring are offered to the archive. Whether paired survival is
# what makes larger quotas pay is claim <a href="claims.html#claim-C37">C37</a>.

# %%
against_plain = quota_pairs(template_field, histogram_field)
changes = {
    "shared": {"learning": "shared"},
    "unpaired": {"learning": "shared", "replacement": "generational"},
}
arms, pairs = ablation.arms(study.field(list(against_plain)), changes)
baselines = [study.names(field)[0] for field in (template_field, histogram_field)]
crossed = analysis.score(chapter.runs([*baselines, *arms], grid, "pair"))
policies = analysis.compare(crossed, pairs=pairs)
show(chapter, policies, "ex-ablations-policies", "Each policy against paired replacement inside the quotas.")
is_shared = policies["a"].isin(analysis.select(crossed, arm="shared")["method"])
shared, unpaired = policies[is_shared], policies[~is_shared]
chapter.finding("P11", f"{sentence(shared, 'Shared learning')} {sentence(unpaired, 'The unpaired policy')}")

# %% [markdown]
# The same runs show whether specialists help a template method once it has that survival rule.

# %%
defaults = analysis.compare(crossed, pairs=against_plain)
show(chapter, defaults, "ex-ablations-defaults", "Each quota against no specialists, under that rule.")
chapter.finding("defaults", measured(defaults, "Under the library's survival rule, adding specialists"))

# %% [markdown]
# ## Learning only from archive entrants (P09)
#
# The study proposes to update a specialist only from offspring that enter the archive. COIN needs
# a bad group as well, so this book reads the proposal as follows. A *gated* specialist skips any generation
# with no entrant. Otherwise the entrants stand in for the better half of what it sees. Whether ignoring
# the front is why EX-NB-COIN lags is claim <a href="claims.html#claim-C24">C24</a>.

# %%
ungated = study.field(list(quota_pairs(plain_field, template_field)))
arms, pairs = ablation.arms(ungated, {"gated": {"gated": True}})
gating = analysis.compare(analysis.score(chapter.runs(arms, grid, "pair")), pairs=pairs)
show(chapter, gating, "ex-ablations-gating", "Gated specialists against those that always learn.")
chapter.finding("P09", sentence(gating, "Gating the specialists"))

# %% [markdown]
# ## Limits
#
# The first section differs from the others in budget and models, so together they do not test the survival
# rule itself; {doc}`pareto` does. Only one pair of objectives is covered, and another reading of gating
# could behave differently. An undecided comparison is not evidence of no effect: read its interval.
