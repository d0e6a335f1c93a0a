# %% [markdown]
# # Which claims hold?
#
# The study draws its conclusions from tables of means, some from one seed on five instances, and tests none
# of them. Here each of its claims and hypotheses is restated in this book's words and put to a test on our
# own runs. A claim **holds** if the evidence shows an effect large enough to matter, and **fails** if it
# shows that the methods are level, or the other way round. **Undecided** says that the evidence is too thin,
# and **untested** that this build lacks a method or a size of shop that the claim is about.

# %% tags=["parameters"]
key_claims = ["C03", "C02", "C04", "C21", "C51", "C35"]
alpha = 0.05
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import pandas as pd

from permeda import analysis, claims
from permeda.analysis.metrics import describe
from permeda.claims.cards import cards, listing, tally, verdict_map
from permeda.errors import unknown
from permeda.report import Chapter, prose

chapter = Chapter()
study = chapter.study
declared = study.module("claims")

# %%
evidence = claims.Evidence(study)
imported = claims.Imported(study, analysis.read_runs(study.imported)) if study.imported else None
judged = {claim.id: claims.judge(claim, evidence, alpha, imported) for claim in declared.CLAIMS}
own = [claims.judge(claim, evidence, alpha, imported) for claim in declared.OWN]
topics = {name: [judged[claim.id] for claim in members] for name, members in declared.TOPICS.items()}
for id in key_claims:
    if id not in judged:
        raise unknown("claim", id, judged)


def show(topic):
    """A topic's tally, and the cards that the page has not shown yet."""
    above = [each.claim.id for each in topics[topic] if each.claim.id in key_claims]
    shown = f" For {prose.names(above)}, see above." if above else ""
    chapter.say(f"Of {len(topics[topic])}, {tally(topics[topic])}.{shown}")
    chapter.say(cards(each for each in topics[topic] if each.claim.id not in key_claims))


# %%
scope = evidence.scope(declared.pools.FIELD)
chapter.finding(
    "headline",
    f"Of the study's {len(judged)} claims and hypotheses, {tally(judged.values())} on this book's runs "
    f"({prose.text(scope)}).",
)
if imported:
    covered = [each.imported for each in judged.values() if each.imported]
    on_them = f" On them, {tally(covered)}." if covered else ""
    chapter.finding("imported", f"The imported runs cover {len(covered)} of the study's claims.{on_them}")
chapter.say("Choose a claim to go to it.")
chapter.say(verdict_map(topics))
for verdict in "holds", "fails", "undecided", "untested":
    chapter.macro(f"claims{verdict.title()}", sum(each.verdict == verdict for each in judged.values()))

# %% [markdown]
# ## The claims that decide the paper
#
# A paper would rest on its thesis, its winners, and the case for each new method. A claim holds only if all
# its parts do. Under each part is its effect, with an interval in brackets, and what that interval needs to
# clear. A difference is positive when it favours the claim.

# %%
key = [judged[id] for id in key_claims]
if key:
    chapter.finding("key", f"Of the {prose.count(len(key), 'claim')} on which the paper rests, {tally(key)}.")
    chapter.say(cards(key, opened=True))

# %% [markdown]
# ## The field
#
# From here on, each card shows the part that stands worst. Open it for the others.

# %%
show("The field")

# %% [markdown]
# ## Representations
#
# The study offers these as hypotheses, before it shows any result.

# %%
show("Representations")

# %% [markdown]
# ## ROSE
#
# Many of these name a place in the field. The comparisons with each rival leave a range of places open,
# shown in brackets, and the claim holds only if that range lies within one place of the one named.

# %%
show("ROSE")

# %% [markdown]
# ## CARE
#
# The study piloted CARE on five instances and one seed. Its claims are tested here on the same grid as
# the others.

# %%
show("CARE")

# %% [markdown]
# ## EX-COIN
#
# These too come from pilots. All concern makespan and flow time together, and each is scored against the
# front pooled from the methods of its own table. The quotas run twice as long as usual, as in the study.

# %%
show("EX-COIN")

# %% [markdown]
# ## Claims of your own
#
# A claim added to `study/claims/own.py` is judged here, and counted apart from the study's
# ({doc}`manual/claims`).

# %%
if own:
    chapter.finding("own", f"Of {prose.count(len(own), 'claim')} beyond the study's, {tally(own)}.")
    chapter.say(cards(own, opened=True))
    chapter.table(listing(own), "claims-own", "Claims beyond the study's, and their verdicts.")

# %% [markdown]
# ## What turns on template survival
#
# The study does not say when a child replaces its parent on several objectives. The verdicts above use the
# rule that best fits its tables ({doc}`pareto`). Every claim that the rule can touch is judged a second
# time under the library's defaults.

# %%
touched = [each for each in judged.values() if each.defaults]
turning = [each for each in touched if each.turns]
chapter.finding(
    "survival",
    f"The rule of template survival enters {prose.count(len(touched), 'claim')}, and changes the verdict of "
    f"{prose.names(each.claim.id for each in turning)}.",
)
if turning:
    chapter.table(
        listing(turning, defaults=True),
        "claims-survival",
        "Claims whose verdict depends on the rule of template survival.",
    )

# %% [markdown]
# ## All the verdicts

# %%
chapter.table(
    listing(judged.values()),
    "claims-verdicts",
    "Each of the study's claims and its verdict, under the study's reading of template survival.",
    folded=True,
)
everything = [*judged.values(), *own]
verdicts = claims.verdict_table(everything)
verdicts["source"] = ["study"] * len(judged) + ["own"] * len(own)
intervals = claims.interval_table(everything)
chapter.keep(evidence.runs())
# Linked under a name of its own, or it would download as claims.csv too.
runs = pd.read_csv(chapter.out / f"runs/{chapter.name}.csv", dtype=str)
chapter.say(
    f"Download the verdicts as {chapter.csv(verdicts, 'claims')}, every check as "
    f"{chapter.csv(claims.part_table(everything), 'claim-checks')}, every interval as "
    f"{chapter.csv(intervals, 'claim-intervals')}, and the runs as {chapter.csv(runs, 'claim-runs')}."
)

# %% [markdown]
# ## How the verdicts are reached
#
# Seeds are averaged within each instance, since they are not separate problems, and the instances are the
# sample. A claim about one instance is tested over its seeds. Each difference gets the same kind of interval
# as elsewhere in the book, widened so that those of one claim's parts hold together. To beat a rival, a
# method's whole interval must lie beyond the margin of the measure; to lead, it must beat every rival. A
# claim of no difference must lie inside a stated bound. {doc}`manual/claims` has the details.

# %%
margins = intervals.loc[intervals["margin"] > 0, ["metric", "margin"]].drop_duplicates()
chapter.table(
    pd.DataFrame(
        {"Measure": [describe(name).title for name in margins["metric"]], "Margin": margins["margin"]}
    ),
    "claims-margins",
    "The smallest difference worth claiming in each measure. The intervals of a claim hold together with "
    f"{100 * (1 - alpha):g}% confidence. The usual budget is {study.generations:,} generations of "
    f"{study.population:,}.",
    formats={"Margin": "g"},
    folded=True,
)

# %% [markdown]
# ## Limits
#
# - A verdict is about this book's implementation. The study leaves many settings unstated, so a claim that
#   fails here may be true of its own code. {doc}`replication` shows how closely the two agree.
# - The wording, the checks, the margins and the bounds are this book's, and a claim that names a cause has a
#   part that switches the cause off. Read the parts before quoting a verdict.
# - C03 covers the six variants without a template, at an unchanged learning rate. {doc}`punishment` covers
#   all eight, and also matches the speed.
# - The correction is within each claim and not across them. A verdict near the threshold may change with the
#   seeds: `permeda compare` lists those that do.
# - An exact place among close rivals is hard to establish.
# - The checks that leave runs out of a choice (C18) or compare instances with each other (C43) share
#   data between instances, so their intervals are approximate.
