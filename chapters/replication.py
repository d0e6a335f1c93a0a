# %% [markdown]
# # The replication at a glance
#
# **This is a replication from a description.** We had the study's text and its printed tables, but not its
# code, its runs or most of its settings. Our random streams differ from its own, so digits cannot match. What
# can be compared is the order of the methods, the size of the values and the conclusions. This page gathers
# that comparison from the other chapters and runs nothing itself.

# %% tags=["parameters"]
fitted = "scalar-ta001-010"
fair = ["scalar-ta011-020", "scalar-ta021-030"]

# %%
import pandas as pd

import permeda
from permeda.analysis import study
from permeda.report import Chapter, agreement, plots, prose

chapter = Chapter()
protocols = chapter.study.module("tables").PROTOCOLS
pilots = [table for table, plan in protocols.items() if plan.is_pilot]

# Tables left by a build with other seeds or settings stay out. A pilot's repeat has an id of its own.
agreements = chapter.agreements().query("other_build == '' and id == table")
pairs = chapter.pairs().query("other_build == '' and id == table")
ranged = chapter.pairs().query("other_build == '' and table in @pilots").dropna(subset="within")

# %% [markdown]
# ## Every table
#
# Not all agreement is evidence. Where the study is silent, we chose some settings for their agreement with
# its values on ta001-010, so tables on those instances are *fitted*. Tables on ta011-030 played no part in
# that choice and are the *fair test*. The rule for template survival on several objectives was chosen by
# looking at the Pareto tables, which are marked *rule fitted*.
#
# The rank correlation is Spearman's, over methods, and its range is over the objectives. It means little for
# a table of three or four methods. The mean absolute difference is in the unit of each table's main measure.
# Leaders are compared only where the study prints its own: for the ROSE variants it gives their places alone.
# The last column counts the one-seed pilots' values that lie within the range of our seeds.

# %%
evidence = {
    "fair test": [*fair, "rose-variants"],
    "partly fitted": ["scalar-ten-seeds", "scalar-ta001-030", "rose-strata"],
    "rule fitted": ["pareto-ten-seeds", "ta022-case", "rose-pareto"],
    "fitted": [fitted, *pilots],
}
glance = agreement.glance(chapter, evidence, agreements, ranged)
chapter.table(glance, "replication-glance", "The study's tables and their agreement with ours.")

if agreements["table"].nunique() < len(protocols):
    chapter.say(
        f"In this build, {agreements['table'].nunique()} of the {len(protocols)} tables are compared. The "
        "others were not built with this page's seeds and settings, or depart from the study's protocol."
    )

# %% [markdown]
# ## The fair test
#
# The scalar tables show whether the fitted settings carry over to instances that they never saw.

# %%
strata = agreements.query("table == @fitted or table in @fair")
headings = {
    "table": "Table",
    "objective": "objective",
    "correlation": "Rank correlation",
    "difference": "Mean difference",
    "leader": "Our leader",
    "reported_leader": "Reported leader",
}
if len(strata):
    chapter.table(
        strata[list(headings)].rename(columns=headings),
        "replication-strata",
        f"Agreement on mean RPD. Differences are absolute, in points. Only {fitted} was used for fitting.",
        formats={"Rank correlation": ".2f", "Mean difference": ".2f"},
    )

unseen = agreements.query("table in @fair")
if len(unseen):
    correlation = agreement.extent(unseen["correlation"])
    instances = prose.names(protocols[table].instances for table in unseen["table"].unique())
    chapter.macro("fairCorrelation", correlation)
    chapter.finding(
        "headline",
        f"On {instances}, which no setting was fitted on, our rankings of the methods by RPD correlate with "
        f"the study's at {correlation}, and {agreement.tally(unseen['same_leader'])} have the same leader.",
    )
else:
    chapter.finding(
        "headline", "No table of this build follows the protocol on ta011-030, so it makes no fair test."
    )

# %%
rpd = pairs.query("metric == 'rpd' and objective != 'idle_time'")
hv = pairs.query("metric == 'hv' and table == 'pareto-ten-seeds'")
templates = [name for name in hv["method"].unique() if permeda.method(name).template]
clouds = {
    "Fitted": rpd.query("table == @fitted"),
    "Fair test": rpd.query("table in @fair"),
    "Pareto, without templates": hv.query("method not in @templates"),
    "Pareto, with templates: rule fitted": hv.query("method in @templates"),
}
points = pd.concat(clouds, names=["kind"]).reset_index("kind")
if len(points):
    chapter.figure(
        plots.panels(points, plots.against_reported, by="kind", columns=2, height=2.9),
        "replication-scatter",
        "Ours against the reported, with any 95% intervals over seeds. A point is one method on one "
        "objective or set, and the diagonal is agreement. Idle-time RPD, being far larger, is left out.",
        alt="Scatter plots of our values against the reported ones, with the line of equality.",
    )

# %% [markdown]
# ## What does not replicate
#
# A high correlation can hide a different winner, and a paper's claims are mostly about winners. The next
# table lists each case where the study ran several seeds and its leader is not ours. If our value for its
# leader is close to our best, seed noise alone may explain the change.

# %%
upsets = agreement.upsets(chapter, agreements.query("table not in @pilots"), pairs)
if len(upsets):
    caption = "Leaders that differ. Values are RPD in percent on one objective, and hypervolume on several."
    chapter.table(upsets, "replication-leaders", caption)
else:
    chapter.say("No such case arises among the tables compared in this build.")

# %% [markdown]
# A method that is steadily better or worse than reported probably differs in a setting, though the
# description cannot tell us which. Where two methods are closer than their offsets, it does not settle which
# of them wins.

# %%
offsets = clouds["Fair test"].eval("offset = value - reported").groupby("method")["offset"].mean()
if len(offsets):
    offsets = offsets.sort_values(key=abs, ascending=False)
    largest = prose.names(f"{name} ({offset:+.2f})" for name, offset in offsets.head(3).items())
    chapter.say(
        f"On makespan and flow time in the fair test, our mean RPD departs most from the reported for "
        f"{largest}. A minus means that ours does better."
    )
    caption = "Our mean RPD less the reported. In points, on makespan and flow time in the fair test."
    chapter.table(offsets.to_frame(), "replication-offsets", caption, formats={"offset": "+.2f"}, folded=True)

# %% [markdown]
# Other chapters qualify the study's conclusions, each on its own runs.

# %%
topics = {
    ("scalar", "idle"): "Idle time",
    ("rose", "idle"): "ROSE on idle time",
    ("pareto", "survival"): "Templates on several objectives",
    ("care", "headline"): "CARE",
    ("ex-coin", "headline"): "EX-COIN",
}
findings = chapter.findings()
for (page, key), topic in topics.items():
    if key in findings.get(page, {}):
        chapter.say(f"{{doc}}`{topic} <{page}>`. {findings[page][key]}")

# %% [markdown]
# The study ran its pilots on one seed, so we ask whether each value lies within the range of our seeds. A
# dagger in a pilot's own table marks one that does not.

# %%
for page, rows in ranged.groupby("page"):
    n = chapter.replications().set_index("id").loc[rows["id"], "seeds"].max()
    chapter.finding(
        f"pilots-{page}",
        f"In the {{doc}}`{page} <{page}>` chapter, {rows['within'].mean():.0%} of the {len(rows)} reported "
        f"values lie within the range of our {n} seeds. Another seed of our own code would do so about "
        f"{(n - 1) / (n + 1):.0%} of the time, or more often where values tie.",
    )

# %% [markdown]
# ## The settings that the study does not state
#
# Each has a tag for its source: **P**, the published algorithm; **L**, the behaviour of the COIN author's
# public library {cite:p}`coinlibrary`, which is not the code behind the study's tables; **F**, fitted to the
# study's values on ta001-010 (for CARE, ta001-005; for template survival, the Pareto tables); and **I**,
# inferred, or the usual choice. The tag is *changed* where `parameters/study.yml` or the build sets another
# value. The {doc}`sensitivity chapter <sensitivity>` shows how much the main ones matter.

# %%
unstated = [  # who, what, the settings that hold it, and its source
    ("All", "Without a template, offspring replace the population", "replacement elite", "P, L"),
    ("All", "A share selects at least two individuals", "", "I"),
    ("All", "The archive never feeds learning", "", "L"),
    ("All but COIN", "Several objectives are ranked by Pareto depth, then crowding distance", "", "I"),
    ("Templates", "Survival and archive on several objectives", "pareto_survival archive_from", "F"),
    ("COIN family", "The form of the reward and punishment update", "", "P"),
    ("COIN family", "The good and bad shares (published: 0.25 each)", "good_share bad_share", "F"),
    ("COIN family", "The step (published: 0.05) and the floor", "learning_rate floor", "F"),
    ("COIN family", "Whether the closing edge is counted", "closing_edge", "L"),
    ("HNE-COIN", "Percent kept of a fresh draft; the study describes a parent", "least_kept most_kept", "L"),
    ("CNE-COIN", "A coin picks the model at each step; the study describes a chain", "evidence", "L"),
    ("Histogram family", "The bias", "bias", "P"),
    ("Histogram family", "The closing edge, and the order of filling", "closing_edge fill_order", "L"),
    ("ROSE family", "The exponents and the longest window", "position_power relation_power window", "L"),
    ("ROSE family", "A template's kept jobs start the window, in random order", "", "F"),
    ("RK-EDA", "The share selected and the least deviation", "selection_share least_deviation", "F"),
    ("GM-EDA", "The share selected and the bounds of each spread", "selection_share least_q most_q", "F"),
    ("PL-EDA", "The share selected; a worth is n less the mean position", "selection_share mm_steps", "F"),
    ("CARE", "Experts fill contiguous blocks, are ranked before survival and learn from survivors", "", "F"),
    ("CARE", "Tied ranks are averaged", "", "I"),
    ("EX-COIN", "With templates, each block learns alone; Pareto scores rank all the children", "", "I"),
    ("Indicators", "Bounds span every archive of an instance; the reference point is 1.1", "", "I"),
    ("EX tables", "The formulas for convergence, non-dominated ratio and spread", "", "L"),
    ("Protocols", "The ten-seed tables use ta001-020, and their last five seeds are 2030-2034", "", "I"),
    ("Protocols", "The field of 21 runs on ta021-030, on five seeds", "", "I"),
]
names = protocols["rose-variants"].methods
original = study.with_survival(names, "carried_score", ["COIN/WT", "NB-COIN/WT"])
chapter.table(
    agreement.choices(chapter.study.field(names, as_studied=True), original, unstated),
    "replication-settings",
    "What we supplied where the study is silent, or where its values and its prose disagree.",
)

# %% [markdown]
# ## Notes for the study's authors
#
# The study's numbers are in good order: wherever a value is printed twice, the two agree. The points below
# arose in reading it closely, and are offered in case they help before submission. All figures in this
# section are the study's own, or arithmetic on them. Where a point is an inference, we may be mistaken.

# %%
printed = study.reported().set_index(["table", "objective", "metric", "algorithm"])["value"].sort_index()
wins = printed["scalar-ten-seeds", "idle_time", "wins"]
ranks = printed["pilot-field", "makespan", "mean_rank"]
distances = printed.xs(("makespan+flow_time", "MO NB-COIN"), level=["objective", "algorithm"])

chapter.say(f"""
    **Points that bear on a conclusion**

    1. *Template survival on several objectives is not stated.* If our inference is right, the template rows
       of the Pareto and EX tables partly measure that rule. We suggest checking this first; the
       {{doc}}`Pareto chapter <pareto>` shows both readings.
    2. *ROSE/WT's lead on idle time depends on the metric.* On ten seeds it leads by RPD, but the wins are
       {wins["ROSE/WT"]:.0f} for ROSE/WT, {wins["NB-COIN/WT"]:.0f} for NB-COIN/WT and
       {wins["NHBSA/WT"]:.0f} for NHBSA/WT. A best of zero seems to be treated in two ways: the pilot takes
       the plain difference, and later tables divide by 1.
    3. *CARE/WT is said to outrank its experts on makespan.* That holds among the four, but in the whole
       field the mean ranks are {ranks["ROSE/WT"]:.2f} for ROSE/WT and {ranks["CARE/WT"]:.2f} for CARE/WT.
    4. *CARE/WO's share of about 65% for NHBSA is the controller's ceiling*, as the
       {{doc}}`CARE chapter <care>` derives. It points to one expert's dominance more than to a balance.
    5. *The Pareto case for COIN has partial support.* RK-EDA, which has no punishment, leads all four sets
       by IGD+, and it is absent from the ta022 table that COIN variants lead.
    6. *Problem scale here is the number of machines.* All of ta001-030 have 20 jobs. On ta021-030, idle time
       is ROSE/WT's worst objective by place, which qualifies the closing claim that it is its best.
    7. *Each EX table has its own pooled front.* MO NB-COIN at 800 generations has a convergence of
       {distances["ex-budget", "convergence_800"]:.3f}, {distances["ex-ratio", "convergence"]:.3f} and
       {distances["ex-nhbsa-wo", "convergence"]:.3f} in three tables. The template runs also change the
       replacement policy, which confounds their comparison with the others.

    **Points of presentation**

    8. Three tie rules are in use: average ranks in the pilot's field, dense ranks among CARE's experts, and
       minimum ranks in the strata. The rank in the ROSE strata table is a fourth thing, the place by RPD.
    9. HC-COIN and CNE-COIN seem to be one method. The robustness table drops it without ranking again,
       which leaves a mean rank above 16 in a table of 16.
    10. The ten-seed tables do not list their seeds or instances. The Pareto panels are labelled TA020, while
        200 blocks imply twenty instances.
    11. The non-dominated ratios in an EX table sum to more than 1. They fit the share of a method's archive
        that is on the front, and not its share of that front.
    12. NB-COIN-E, EX-COIN, EX-NB and EX-NB-COIN appear to name one method.
    13. The text mentions blocking, but the idle times fit a flow shop with unlimited buffers. Two idle times
        called optimal, on ta003 and ta004, are best read as the best observed.
""")
