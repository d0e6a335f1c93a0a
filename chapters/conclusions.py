# %% [markdown]
# # What the paper may say
#
# The study ends on a choice between a **journal paper** on representations and objectives, and a **short
# conference paper** on punishment. For each, this page gives the sentences that the evidence supports, and
# what must be reworded or dropped. It runs nothing: findings are quoted whole from their chapters, so the
# advice changes when they do. A sentence is supported only together with its scope.

# %% tags=["parameters"]
# The claims that each paper rests on. The first is its premise.
journal_claims = ["C22", "C02", "C04", "H01", "H03", "H04", "C21", "C51"]
conference_claims = ["C03", "C05"]

# %%
from permeda.report import Chapter
from permeda.report.advice import Verdicts

chapter = Chapter()
findings = chapter.findings()
verdicts = Verdicts(chapter)


def quote(name, **topics):
    """A list item for each of these findings of a chapter, by key and topic."""
    found = findings.get(name, {})
    items = [f"- {{doc}}`{topic} <{name}>`. {found[key]}" for key, topic in topics.items() if key in found]
    return items or [f"- This build has no such finding from {{doc}}`{name}`."]


def show(items):
    chapter.say("\n".join(items))


# %%
ADVICE = {
    "holds": "may keep its premise",
    "fails": "must give up its premise as worded, and report the measured effects",
    "undecided": "may offer its premise only as a hypothesis, beside the measured effects",
    "untested": "has no test of its premise",
}
if verdicts.built:
    premises = {"journal": journal_claims[0], "conference": conference_claims[0]}
    lines = [
        f"**The {paper} paper {ADVICE[verdicts.verdict(id)]}**: {verdicts.statement(id)}"
        for paper, id in premises.items()
    ]
    chapter.finding("headline", "\n\n".join(lines) + verdicts.mark)
else:
    chapter.say("The {doc}`claims <claims>` have not been judged in this build, so none is listed below.")

# %% [markdown]
# Under each claim are its parts, each with its effect and, in brackets, its interval. A difference is
# positive when it favours the claim, unless its note says otherwise. Claims are judged with the settings that
# replicate the study, and then again after equal tuning. Where the two differ, only the tuned result says
# something about a representation.
#
# ## The journal paper: representation and objective
#
# ### It may say

# %%
measured = quote(
    "representations",
    single="One objective",
    pairs="Pairs of objectives",
    template="Templates",
    budget="Budget",
    nsga="NSGA-II",
)
rivals = quote("baselines", headline="Baselines", published="Published forms", large="Larger shops")
show(measured + rivals + verdicts.to_say(journal_claims))

# %% [markdown]
# ### It must reword or drop
#
# A conclusion that does not survive tuning may be stated only of the study's settings.

# %%
show(quote("representations", survive="After tuning") + verdicts.to_change(journal_claims))

# %% [markdown]
# ## The conference paper: punishment
#
# ### It may say

# %%
measured = quote("punishment", headline="The thesis", variants="By variant", diversity="Diversity")
show(measured + verdicts.to_say(conference_claims))

# %% [markdown]
# ### It must reword or drop
#
# COIN differs from its rivals in more than punishment. So whatever the verdicts, its place in the field is
# no evidence for the thesis, and should not be offered as such.

# %%
if verdicts.built:
    show(verdicts.to_change(conference_claims) or ["All of this paper's claims hold as worded."])

# %% [markdown]
# ## The other claims, and the later papers
#
# Every other claim has its card in {doc}`claims`. The papers planned for later will need the ablations of
# {doc}`ROSE <rose-ablations>`, {doc}`CARE <care-ablations>` and {doc}`EX-COIN <ex-ablations>`.

# %%
show(quote("claims", headline="All the claims", open="Still open", taillard="On Taillard's instances"))

# %% [markdown]
# ## What only the authors can settle
#
# All of this rests on a {doc}`replication <replication>` from a description, so a claim that fails here may
# be true of the study's own code. Four facts would close that gap:
#
# 1. The rule by which a child replaces its parent on several objectives, and what the archive is offered.
# 2. The values of the settings tagged as fitted, for {doc}`COIN <coin>` and its
#    {doc}`comparators <comparators>`, and how they were chosen.
# 3. Which form of the two hybrids, HNE-COIN and CNE-COIN, was run.
# 4. The instances of the main table, and the bounds and reference point of the hypervolumes.
#
# The settings, rules and instances go into {doc}`the declaration <manual/study>`, which also takes the
# authors' own runs. The next build then rewrites this page.
