# %% [markdown]
# # Which claims hold?
#
# The study draws its conclusions from tables of means, and tests none of them. Here each of its claims is
# restated in this book's words and tested on our own runs. A claim **holds** if the evidence shows an effect
# large enough to matter, and **fails** if it shows that the methods are level, or the other way round.
# **Undecided** says that even the last stage could not tell, and **untested** that no run here can test it.

# %% tags=["parameters"]
key_claims = ["C02", "C03", "C04", "C21", "C22", "C51"]
check_grid = "taillard"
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
taillard = evidence.on(check_grid)
judged = {claim.id: claims.judge(claim, evidence, alpha, imported, taillard) for claim in declared.CLAIMS}
own = [claims.judge(claim, evidence, alpha, imported, taillard) for claim in declared.OWN]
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
field = declared.pools.FIELD
stages = [evidence.at(stage).scope(field) for stage in range(1, evidence.stages(field) + 1)]
sample = stages[0] if len(stages) == 1 else f"{stages[0]}; for open claims, up to {stages[-1]}"
scope = (
    f"{prose.text(sample)}; a usual budget of {study.population * study.generations:,} evaluations; "
    "untuned, unless a claim says otherwise"
)
table = chapter.link("table", "table-claims-verdicts")
chapter.finding(
    "headline",
    f"Of the study's {len(judged)} claims and hypotheses, {tally(judged.values())} on this book's runs "
    f"({scope}; {table}).",
)

key = [judged[id] for id in key_claims]
if key:
    ids = pd.Series(key_claims).groupby([each.verdict for each in key], sort=False)
    groups = "; ".join(f"{verdict}: {prose.names(members)}" for verdict, members in ids)
    chapter.finding(
        "key",
        f"Of the {prose.count(len(key), 'claim')} on which the papers rest, {tally(key)} "
        f"({groups}; {table}).",
    )

still_open = [
    f"{id} ({each.studied.shortfall or 'too small a sample to tell'})"
    for id, each in judged.items()
    if each.verdict == "undecided"
]
chapter.finding(
    "open",
    f"Still undecided, each with the sample that would decide it if its means stayed as they are: "
    f"{prose.names(still_open)} ({table})."
    if still_open
    else f"None of the study's claims is left undecided ({table}).",
)

checked = [each for each in judged.values() if each.taillard and each.verdict in ("holds", "fails")]
agreeing = [each for each in checked if each.taillard.verdict == each.verdict]
opposed = [each.claim.id for each in checked if each.taillard.contradicts(each.studied)]
chapter.finding(
    "taillard",
    f"Of {prose.count(len(checked), 'decided claim')} checked again on Taillard's instances "
    f"({prose.text(taillard.scope(field))}), the verdict is the same for {len(agreeing)}, open on that "
    f"sample for {len(checked) - len(agreeing) - len(opposed)}, and the opposite for "
    f"{prose.names(opposed)} ({table}).",
)

# %%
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
# A claim holds only if all its parts do. Under each part is its effect, with an interval in brackets, and
# what that interval needs to clear. A card's **Evidence** opens the table of its intervals.

# %%
chapter.say(cards(key, opened=True))

# %% [markdown]
# ## The field
#
# From here on, each card shows the part that stands worst. Open it for the others.

# %%
show("The field")

# %% [markdown]
# ## Representations

# %%
show("Representations")

# %% [markdown]
# ## ROSE
#
# Many of these name a place in the field. The comparisons with each rival leave a range of places open,
# shown in brackets, and the claim holds only if that range lies within the one claimed.

# %%
show("ROSE")

# %% [markdown]
# ## CARE

# %%
show("CARE")

# %% [markdown]
# ## EX-COIN
#
# These concern makespan and flow time together. Each is scored against the front pooled from the methods of
# its own table.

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
# ## All the verdicts
#
# Only the first verdict counts. The study does not say when a child replaces its parent on several
# objectives, so that verdict uses the rule that best fits its tables ({doc}`replication`). Claims that the
# rule can touch are judged again under the library's defaults, on the first stage alone.

# %%
touched = [each for each in judged.values() if each.defaults]
chapter.finding(
    "survival",
    f"The rule of template survival enters {prose.count(len(touched), 'claim')}. Under the library's "
    "defaults, the first stage reverses the verdict of "
    f"{prose.names(each.claim.id for each in touched if each.turns)} ({table}).",
)
chapter.table(
    listing(judged.values()),
    "claims-verdicts",
    "Each of the study's claims and its verdict. Beside it is the same test on other runs, where it applies.",
    folded=True,
)

# %%
everything = [*judged.values(), *own]
verdicts = claims.verdict_table(everything)
verdicts["source"] = ["study"] * len(judged) + ["own"] * len(own)
intervals = claims.interval_table(everything)
chapter.say(
    f"Download the verdicts as {chapter.csv(verdicts, 'claims')}, every check as "
    f"{chapter.csv(claims.part_table(everything), 'claim-checks')}, every interval as "
    f"{chapter.csv(intervals, 'claim-intervals')}, and the values behind them, shop by shop, as "
    f"{chapter.csv(claims.value_table(everything), 'claim-values')}. The first stage's runs are in a "
    f"{chapter.keep(evidence.runs(), 'claim-runs')}."
)

# %% [markdown]
# ## How the verdicts are reached
#
# Shops are the sample, or seeds if a claim is about one instance. To beat a rival, a method's whole interval
# must lie beyond the margin of the measure; to lead, it must beat every rival. A claim starts on the first
# planned stage, and only its open checks go on to the next. {doc}`manual/claims` has the details.

# %%
chapter.say(
    f"The chance that a claim gets the wrong verdict is at most {100 * alpha:g}%. That chance is split "
    "evenly over its planned stages and over the bounds that its parts must clear. Only one end of an "
    "interval can err against a bound, so with $S$ stages and $B$ bounds each interval has the two-sided "
    f"level $1 - {2 * alpha:g}/(SB)$."
)
margins = []
for name in intervals.loc[intervals["margin"] > 0, "metric"].unique():
    metric, declaration = describe(name), study.values["margins"].get(name)
    reason = " ".join(declaration[1:]) if isinstance(declaration, list) else ""
    margins.append((metric.title, metric.margin, reason))
chapter.table(
    pd.DataFrame(margins, columns=["Measure", "Margin", "Reason"]),
    "claims-margins",
    "The smallest difference worth claiming in each measure, and why.",
    formats={"Margin": "g"},
    folded=True,
)

# %% [markdown]
# ## Limits
#
# - A verdict is about this book's implementation. The study leaves many settings unstated, so a claim that
#   fails here may be true of its own code. {doc}`replication` shows how closely the two agree, and
#   {doc}`representations` which conclusions survive tuning.
# - The wording, the checks, the margins and the bounds are this book's. Read a verdict with its parts.
# - Generated shops have uniform random times, as Taillard's do. Shops with structure may rank the methods
#   differently.
# - The error rate is for each claim, not for all together. It rests on a large-sample approximation, which an
#   effect confined to a few shops in a hundred can defeat, and which is rougher where a check pools data
#   across shops.
# - An estimate that stopped its claim early tends to lie a little too far from its bound.
# - The number of shops that would decide a claim is a rough guide, since the means will move.
