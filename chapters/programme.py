# %% [markdown]
# # The research programme
#
# The study is the first of three planned papers, and it ends on a choice of how to publish. This page sets
# the book's evidence beside that plan. It runs nothing: every result is quoted from a chapter of this build,
# so the advice changes when they do.

# %% tags=["parameters"]
journal_claim = "C22"
focused_claim = "C03"

# %%
import pandas as pd

from permeda.errors import unknown
from permeda.report import Chapter, diagrams, prose

chapter = Chapter()
declared = chapter.study.module("claims")
findings = chapter.findings()
WORDS = {"holds": "upheld", "fails": "contradicted", "undecided": "undecided", "untested": "untested"}
claims = {claim.id: claim for claim in (*declared.CLAIMS, *declared.OWN)}
for id in journal_claim, focused_claim:
    if id not in claims:
        raise unknown("claim", id, claims)
verdicts = pd.read_csv(chapter.built / "claims.csv", index_col="id") if "claims" in findings else None


def quote(*sources):
    """Those findings that exist, named `chapter` (its headline) or `chapter:key`, each with a link."""
    lines = [
        f"- {findings[name][key or 'headline']} ({{doc}}`evidence <{name}>`)"
        for name, _, key in (source.partition(":") for source in sources)
        if (key or "headline") in findings.get(name, {})
    ]
    chapter.say("\n".join(lines) or "The chapters that bear on this have not been built.")


def standing(*topics):
    if verdicts is not None:
        subject = prose.names(topic if topic.isupper() else topic.lower() for topic in topics)
        ids = [claim.id for topic in topics for claim in declared.TOPICS[topic]]
        counts = verdicts.loc[ids, "verdict"].value_counts()
        tally = ", ".join(f"{counts[kind]} {word}" for kind, word in WORDS.items() if kind in counts)
        chapter.say(f"The study makes {{doc}}`{len(ids)} claims <claims>` about {subject}: {tally}.")


papers = [
    ("1  Representations", "Which model suits which objective?"),
    ("2  ROSE", "Does relative distance add anything?"),
    ("3  CARE", "Can a run choose its own representation?"),
]
chapter.figure(
    diagrams.sequence(papers),
    "programme-sequence",
    "The study's sequence of papers, and the question that each must answer.",
    alt="Three boxes joined by arrows: a paper on representations, then one on ROSE, then one on CARE.",
)

# %% [markdown]
# ## The decision rule
#
# The study makes its direction depend on one thing: whether COIN's advantage on several objectives is still
# there with more seeds and more rival representations. The advantage in question is relative. It is that the
# COIN variants without a template stand higher in the field on several objectives than on one.

# %%
COINS = [each.name for each in chapter.study.field("main") if each.family == "COIN" and not each.template]
TABLES = {
    "One objective, by RPD": ("scalar-ten-seeds", "rpd"),
    "Several, the study's reading": ("pareto-ten-seeds", "hv"),
    "Several, the library's defaults": ("pareto-ten-seeds-defaults", "hv"),
}
made, rows = set(chapter.replications()["id"]), {}
for setting, (id, metric) in TABLES.items():
    if id in made:
        table = pd.read_csv(chapter.built / f"tables/{id}.csv").query("metric == @metric")
        values = table.pivot(index="algorithm", columns="objective", values="value")
        places = values.rank(ascending=metric == "rpd", method="min")
        coins = places[places.index.isin(COINS)]
        if len(coins):
            first = f"{(coins.min() == 1).sum()} of {coins.shape[1]}"
            rows[setting] = (coins.mean(axis=None), len(places), first)
if rows:
    standings = pd.DataFrame.from_dict(rows, "index", columns=["Mean place", "Out of", "Contests led"])
    chapter.table(
        standings.rename_axis("Objectives"),
        "programme-places",
        "The COIN variants without a template in the study's field, over all objectives or sets of them. On "
        "several, places are by hypervolume under two rules of template survival.",
        formats={"Mean place": ".1f"},
    )
if len(rows) == len(TABLES):
    alone, read, default = standings["Mean place"].round(1)

    def move(place):
        way = "rise" if place < alone else "fall"
        return "stay level" if place == alone else f"{way} by {abs(place - alone):.1f} places"

    chapter.finding(
        "rule",
        f"From one objective to several, these variants {move(read)} under the study's reading of template "
        f"survival, and {move(default)} under the library's defaults.",
    )

# %% [markdown]
# A place depends on the rivals, and says nothing of the cause. Other chapters add seeds and rivals, change
# the rule of survival, and switch punishment off.

# %%
quote("sensitivity:P01", "pareto", "sensitivity", "punishment:thesis", "punishment:spread")

# %% [markdown]
# ## The first paper: two ways to publish
#
# The study weighs a **journal paper** on representations and objectives, if the pattern of results is stable,
# against a **focused conference paper** on the one claim that learning from bad orders helps when objectives
# conflict. For each we pick the tested claim that it could least do without, and ask that it hold under
# both rules of survival. That choice is this book's.

# %%
ADVICE = {
    (True, True): "The evidence supports the central claim of both the journal paper and the focused paper.",
    (True, False): "The evidence supports the journal paper's central claim, but not the focused paper's.",
    (False, True): "The evidence supports the focused paper's central claim, but not the journal paper's.",
    (False, False): "The evidence establishes the central claim of neither paper.",
}
if verdicts is None:
    chapter.say("The claims have not been tested in this build, so it offers no advice.")
else:
    lines, supported = [], []
    for paper, id in ("Journal", journal_claim), ("Focused", focused_claim):
        read, default = verdicts.loc[id, ["verdict", "verdict_defaults"]]
        verdict = f"**{WORDS[read]}**"
        if read != default:
            verdict += f" under the study's reading, and **{WORDS[default]}** under the defaults"
        lines.append(f"- {paper} paper, {id}: *{prose.text(claims[id].text)}* This is {verdict}.")
        supported.append(read == default == "holds")
    chapter.say("\n".join(lines))
    chapter.finding("headline", ADVICE[tuple(supported)])
standing("The field", "Representations")

# %% [markdown]
# Either paper will have to report the following.

# %%
quote(
    "scalar",
    "scalar:idle",
    "sensitivity:settings",
    "baselines",
    "baselines:published",
    "baselines:coin",
    "baselines:nsga",
)

# %% [markdown]
# ## The second paper: ROSE
#
# In the first paper ROSE is only a comparator. Its own is to introduce the three samplers, with and without
# templates, tuned and ablated. It must show that the relative distances do the work, and not the template.

# %%
quote("rose", "rose:idle", "rose:pareto", "rose-ablations")
standing("ROSE")

# %% [markdown]
# ## The third paper: CARE
#
# CARE lets the population decide which representation generates next. Its paper must show that the mixture
# matches its best expert, and that adapting the shares does better than fixing them.

# %%
quote("care", "care:robustness", "care-ablations", "care-plus")
standing("CARE")

# %% [markdown]
# ## A side line: EX-COIN
#
# The study pilots specialists for the ends of the front, but gives them no paper in the sequence.

# %%
quote("ex-coin", "ex-ablations")
standing("EX-COIN")

# %% [markdown]
# ## What only the authors can settle
#
# All of this rests on a {doc}`replication <replication>` from a description. Three facts about the study's
# own code would firm it up: the rule by which a child replaces its parent on several objectives, the settings
# tagged as fitted for {doc}`COIN <coin>` and its {doc}`comparators <comparators>`, and which form of the two
# hybrids was run. Given the true values of the settings, the book can be {doc}`rebuilt <manual/building>`.
