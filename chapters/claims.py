# %% [markdown]
# # Which claims hold?
#
# The study draws its conclusions from tables of means, some from one seed on five instances, and tests none
# of them. Here each of its claims and hypotheses is restated in this book's words and put to a test on our
# own runs. A claim **holds** or **fails** only when the difference is significant across instances.
# Otherwise it is **undecided**, which says that the evidence is too thin, and not that the claim is wrong.

# %% tags=["parameters"]
instances = "ta001-020"
seeds = "42,2026-2034"
strata_instances = "ta001-030"
strata_seeds = "42,2026-2029"
pilot_instances = "ta001-010"
pilot_seeds = "42,2026-2034"
followup_instances = "ta001-030"
followup_seeds = "42,2026-2027"
case = "ta022"
example = "ta004"
template_survival = "carried_score"
survivor_archives = [
    "COIN/WT", "NB-COIN/WT", "EX-NHBSA/WT 10:10:80", "EX-NHBSA/WT 20:20:60", "EX-NHBSA/WT 33:33:34",
    "EX-NB-COIN/WT 10:10:80", "EX-NB-COIN/WT 20:20:60", "EX-NB-COIN/WT 33:33:34",
]  # fmt: skip
population = 100
generations = 400
settings = {}
key_claims = ["C03", "C02", "C04", "C21", "C51", "C35"]

# %%
from functools import partial

import pandas as pd

from permeda import analysis
from permeda.analysis.study import with_survival
from permeda.claims import Evidence, Grid, judge, part_table, study, verdict_table
from permeda.claims.cards import cards, verdict_map
from permeda.errors import unknown
from permeda.ranges import parse_seeds
from permeda.report import Chapter, Markup, prose

chapter = Chapter(
    "claims",
    instances=instances,
    seeds=seeds,
    strata_instances=strata_instances,
    strata_seeds=strata_seeds,
    pilot_instances=pilot_instances,
    pilot_seeds=pilot_seeds,
    followup_instances=followup_instances,
    followup_seeds=followup_seeds,
    template_survival=template_survival,
    survivor_archives=survivor_archives,
    population=population,
    generations=generations,
    settings=settings,
)
claims = {claim.id: claim for claim in study.CLAIMS}
for id in key_claims:
    if id not in claims:
        raise unknown("claim", id, claims)

grids = study.grids(
    main=Grid(instances, seeds),
    strata=Grid(strata_instances, strata_seeds),
    pilot=Grid(pilot_instances, pilot_seeds),
    followup=Grid(followup_instances, followup_seeds),
    case=Grid(case, seeds),
    example=Grid(example, seeds),
)
survival = partial(with_survival, rule=template_survival, survivor_archives=survivor_archives)
evidence = Evidence(grids, population, generations, settings, survival)
judged = {id: judge(claim, evidence) for id, claim in claims.items()}
topics = {name: [judged[claim.id] for claim in members] for name, members in study.TOPICS.items()}


def tally(judgements):
    """`3 hold, 1 fails and 2 are undecided`."""
    verdicts = [each.verdict for each in judgements]
    verbs = {"holds": ("holds", "hold"), "fails": ("fails", "fail")}
    verbs["undecided"] = "is undecided", "are undecided"
    counts = {verdict: verdicts.count(verdict) for verdict in verbs}
    return prose.names(f"{n} {verbs[verdict][n != 1]}" for verdict, n in counts.items() if n)


def show(topic):
    """A topic's tally, and the cards that the page has not shown yet."""
    above = [each.claim.id for each in topics[topic] if each.claim.id in key_claims]
    chapter.say(
        f"Of {len(topics[topic])}, {tally(topics[topic])}."
        + (f" {prose.names(above)} {'is' if len(above) == 1 else 'are'} shown above." if above else "")
    )
    chapter.say(cards(each for each in topics[topic] if each.claim.id not in key_claims))


# %%
chapter.finding(
    "headline",
    f"Of the study's {len(judged)} claims and hypotheses, tested across instances on this book's runs, "
    f"{tally(judged.values())}.",
)
undecided = [each for each in judged.values() if each.verdict == "undecided"]
if undecided:
    leaning = sum(each.studied.as_claimed for each in undecided)
    chapter.say(
        f"In {leaning} of the undecided, every mean is as claimed, so more instances might confirm "
        f"{'it' if leaning == 1 else 'them'}. Choose a claim to go to it."
        if leaning
        else "In each of the undecided, at least one mean is not as claimed. Choose a claim to go to it."
    )
chapter.say(verdict_map(topics))
for verdict in "holds", "fails", "undecided":
    chapter.macro(f"claims{verdict.title()}", sum(each.verdict == verdict for each in judged.values()))

# %% [markdown]
# ## The claims that decide the paper
#
# A paper would rest on its thesis, its winners, and the case for each new method. A claim holds only if all
# its parts do. Under each part is its effect size, with a 95% interval in brackets. A signed number is a
# margin, positive when it favours the claim.

# %%
key = [judged[id] for id in key_claims]
if key:
    chapter.finding("key", f"Of the {prose.count(len(key), 'claim')} on which the paper rests, {tally(key)}.")
    chapter.say(cards(key, opened=True))

# %% [markdown]
# ## The field
#
# From here on, each card shows the part that stands worst. Open it for the others, and for the evidence.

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
# Many of these name a place in the field. The tests against each rival leave a range of places open, shown
# in brackets, and the claim holds only if that range lies within one place of the one named.

# %%
show("ROSE")

# %% [markdown]
# ## CARE
#
# The study piloted CARE on five instances, on which no test can reach significance, so it is tested here on
# the wider pilot grid given below.

# %%
show("CARE")

# %% [markdown]
# ## EX-COIN
#
# These too come from pilots. All concern makespan and flow time together, and each is scored against the
# front pooled from the methods of its own table.

# %%
show("EX-COIN")

# %% [markdown]
# ## What turns on template survival
#
# The study does not say when a child replaces its parent on several objectives. The verdicts above use the
# rule that best fits its tables, which handicaps the template methods ({doc}`sensitivity`). Every claim that
# the rule can touch is judged a second time under the library's defaults.

# %%
touched = [each for each in judged.values() if each.defaults]
turning = [each for each in touched if each.turns]
chapter.finding(
    "survival",
    f"The rule of template survival enters {prose.count(len(touched), 'claim')}, and changes the verdict of "
    f"{prose.names(each.claim.id for each in turning)}.",
)
if turning:
    rows = [
        (
            each.claim.id,
            *(
                Markup(ruling.verdict, f"verdict-{ruling.verdict}")
                for ruling in (each.studied, each.defaults)
            ),
            Markup(prose.text(each.claim.text), "wraps"),
        )
        for each in turning
    ]
    chapter.table(
        pd.DataFrame(rows, columns=["Id", "Study's reading", "Defaults", "Claim"]),
        "claims-survival",
        "Claims whose verdict depends on the rule of template survival.",
    )

# %% [markdown]
# ## All the verdicts

# %%
rows = [
    (id, Markup(each.verdict, f"verdict-{each.verdict}"), Markup(prose.text(each.claim.text), "wraps"))
    for id, each in judged.items()
]
chapter.table(
    pd.DataFrame(rows, columns=["Id", "Verdict", "Claim"]),
    "claims-verdicts",
    "Every claim and its verdict, under the study's reading of template survival.",
    folded=True,
)

# %% [markdown]
# ## How the verdicts are reached
#
# Seeds are averaged within each instance, since they are not separate problems. Differences are then tested
# over the instances by Wilcoxon's signed-rank test at 0.05, with Holm's correction within each claim. To
# lead, a method must beat every rival. A claim of no difference must lie significantly inside a stated
# bound. {doc}`manual/claims` has the details. The checks draw on these grids.

# %%
USES = {
    "main": "Winners and fronts",
    "strata": "Shop sizes, in three strata",
    "pilot": "CARE and EX-COIN",
    "thesis": "Punishment",
    "followup": "Other causes",
    "long": "Four times the budget",
    "case": "One front, over seeds",
    "example": "One CARE trace, over seeds",
}
rows = [
    (use, analysis.span(evidence.problems(name)), prose.seeds(parse_seeds(grids[name].seeds)))
    for name, use in USES.items()
]
chapter.table(
    pd.DataFrame(rows, columns=["Used for", "Instances", "Seeds"]),
    "claims-grids",
    f"The grids behind the verdicts. The usual budget is {generations:,} generations of {population:,}; "
    "EX-COIN's quotas run twice as long, as in the study.",
)
chapter.say(
    f"Download the verdicts as {chapter.csv(verdict_table(judged.values()), 'claims')}, every check as "
    f"{chapter.csv(part_table(judged.values()), 'claim-checks')}, and the runs as a "
    f"{chapter.keep(evidence.runs())}."
)

# %% [markdown]
# ## Limits
#
# - A verdict is about this book's implementation. The study leaves many settings unstated, so a claim that
#   fails here may be true of its own code. {doc}`replication` shows how closely the two agree.
# - The wording, the tests and the bounds are this book's, and a claim that names a cause has a part that
#   switches the cause off. Read the parts before quoting a verdict.
# - C03 covers the six variants without a template, at an unchanged learning rate. {doc}`punishment` covers
#   all eight, and also matches the speed.
# - The correction is within each claim and not across them, and the parts of a claim that each name a leader
#   are corrected separately. A verdict near the threshold may change with the seeds: `permeda compare` lists
#   those that do.
# - An exact place among close rivals is hard to establish, and the pilot grid has few instances.
#   `--preset full` widens it.
# - The checks that leave runs out of a choice (C18) or compare instances with each other (C43) share
#   data between instances, so their $p$-values are approximate.
