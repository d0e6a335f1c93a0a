# %% [markdown]
# # The replication at a glance
#
# We had the study's text and printed tables, but not its code, its runs or most of its settings. Digits
# cannot match, so this page compares the order of the methods, the size of the values and the leaders.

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

# %%
unseen = agreements.query("table in @fair")
headline = "No table of this build follows the protocol on ta011-030, so it makes no fair test."
if len(unseen):
    correlation = agreement.extent(unseen["correlation"])
    instances = prose.names(protocols[table].instances for table in unseen["table"].unique())
    chapter.macro("fairCorrelation", correlation)
    headline = (
        f"On {instances}, which no setting was fitted on, our rankings of the methods by RPD correlate with "
        f"the study's at {correlation}, and {agreement.tally(unseen['same_leader'])} have the same leader."
    )
chapter.finding("headline", headline)

# %% [markdown]
# ## Every table
#
# Where the study is silent, we chose some settings to agree with its values on ta001-010, so those tables
# are *fitted* and those on ta011-030 are the *fair test*. The rule for template survival was chosen from the
# Pareto tables, so their agreement is no test of it; they are marked *rule fitted*.

# %%
evidence = {
    "fair test": [*fair, "rose-variants"],
    "partly fitted": ["scalar-ten-seeds", "scalar-ta001-030", "rose-strata"],
    "rule fitted": ["pareto-ten-seeds", "ta022-case", "rose-pareto"],
    "fitted": [fitted, *pilots],
}
glance = agreement.glance(chapter, evidence, agreements, ranged)
caption = """Agreement with the study's tables. Ranges are over objectives, and differences are absolute, in
    each table's main measure. The last column counts one-seed pilots' values within our seeds' range."""
chapter.table(glance, "replication-glance", caption)

if len(ranged):
    n = chapter.replications().set_index("id").loc[ranged["id"], "seeds"]
    chapter.finding(
        "pilots",
        f"Of the pilots' {len(ranged)} reported values, {ranged['within'].mean():.0%} lie in our seeds' "
        f"range. Another seed of our own code would do so about {((n - 1) / (n + 1)).mean():.0%} of the "
        "time, or more often where values tie.",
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
# A high correlation can hide a different winner. Where the two leaders' intervals overlap, seed noise may
# explain the change; a method that is steadily off its reported value probably differs in a setting.

# %%
upsets = agreement.upsets(chapter, agreements.query("table not in @pilots"), pairs)
if len(upsets):
    caption = "Leaders that differ. Values are RPD in percent on one objective, and hypervolume on several."
    chapter.table(upsets, "replication-leaders", caption)
elif len(agreements):
    chapter.say("No leader differs among the tables of several seeds that this build compares.")

offsets = clouds["Fair test"].eval("offset = value - reported").groupby("method")["offset"].mean()
if len(offsets):
    largest = prose.names(f"{name} ({offsets[name]:+.2f})" for name in offsets.abs().nlargest(3).index)
    chapter.say(f"On the fair test's makespan and flow time, our RPD is furthest off for {largest}.")

# %% [markdown]
# ## The settings that the study does not state
#
# Sources: **P**, the published algorithm; **L**, the COIN author's public library {cite:p}`coinlibrary`,
# which is not the study's code; **F**, fitted as above (for CARE, on ta001-005); **I**, inferred; *changed*,
# set otherwise in this build. The {doc}`chapter on representations <representations>` tunes them.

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
    "The settings in use where the study is silent. Tags: P, as published; L, as in the library of COIN's "
    "author; F, fitted to the study's values; I, inferred; changed, set for this build.",
)

# %% [markdown]
# ## Notes for the study's authors
#
# Wherever the study prints a value twice, the two agree. These points may help before submission; all their
# figures are the study's own, or arithmetic on them.

# %%
printed = study.reported().set_index(["table", "objective", "metric", "algorithm"])["value"].sort_index()
wins = printed["scalar-ten-seeds", "idle_time", "wins"]
ranks = printed["pilot-field", "makespan", "mean_rank"]
distances = printed.xs(("makespan+flow_time", "MO NB-COIN"), level=["objective", "algorithm"])

chapter.say(f"""
    **Points that bear on a conclusion**

    1. *Template survival on several objectives is not stated*, and the template rows of the Pareto and EX
       tables may partly measure it. Check this first: {{doc}}`both readings <pareto>` are run here.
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
