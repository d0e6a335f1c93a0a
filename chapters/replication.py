# %% [markdown]
# # The replication at a glance
#
# **This is a replication from a description.** We had the study's text and its printed tables, but not its
# code, its runs or most of its settings. Our random streams differ from its own, so digits cannot match. What
# can be compared is the order of the methods, the size of the values and the conclusions. This page gathers
# that comparison from the other chapters and runs nothing itself.

# %%
import pandas as pd

import permeda
from permeda.analysis import study
from permeda.report import Chapter, Markup, plots, prose

chapter = Chapter("replication")
made, agreements, pairs = chapter.replications(), chapter.agreements(), chapter.pairs()
pilots = [table for table, plan in study.PROTOCOLS.items() if plan.is_pilot]
ranged = pairs[pairs["table"].isin(pilots)].dropna(subset="within")
agreements, pairs = (rows[rows["id"] == rows["table"]] for rows in (agreements, pairs))


def extent(values, spec=".2f"):
    """`0.93 to 0.97`, one value, or nothing."""
    values = values.dropna().sort_values()
    return " to ".join(dict.fromkeys(format(value, spec) for value in [*values[:1], *values[-1:]]))


def tally(flags):
    flags = flags.dropna()
    return f"{int(flags.sum())} of {len(flags)}" if len(flags) else ""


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
# The last column counts the one-seed pilots' values that lie within the range of our seeds.

# %%
EVIDENCE = {
    "fair test": ["scalar-ta011-020", "scalar-ta021-030", "rose-variants"],
    "partly fitted": ["scalar-ten-seeds", "scalar-ta001-030", "rose-strata"],
    "rule fitted": ["pareto-ten-seeds", "ta022-case", "rose-pareto"],
    "fitted": ["scalar-ta001-010", *pilots],
}
rows = []
for kind, tables in EVIDENCE.items():
    for table in tables:
        shown = made[made["table"] == table]
        own = agreements[agreements["table"] == table]
        rows.append(
            {
                "Table": Markup(chapter.link(table, shown["label"].iloc[0])) if len(shown) else table,
                "Evidence": kind if len(own) else "not comparable" if len(shown) else "not built",
                "Rank correlation": extent(own["correlation"]),
                "Mean difference": extent(own["difference"]),
                "Same leader": tally(own["same_leader"]),
                "In our range": tally(ranged.loc[ranged["table"] == table, "within"]),
            }
        )
chapter.table(pd.DataFrame(rows), "replication-glance", "The study's tables and their agreement with ours.")
compared = agreements["table"].nunique()
if compared < len(study.PROTOCOLS):
    chapter.say(
        f"In this build, {compared} of the {len(study.PROTOCOLS)} tables follow the study's protocol. The "
        "others were not built, or use other methods, instances, settings or budgets, and are not compared."
    )

# %% [markdown]
# ## The fair test
#
# The scalar tables show whether the fitted settings carry over to instances that they never saw.

# %%
STRATA = {"scalar-ta001-010": "fitted", "scalar-ta011-020": "fair test", "scalar-ta021-030": "fair test"}
strata = agreements[agreements["table"].isin(list(STRATA))]
fair = strata[strata["table"].map(STRATA) == "fair test"]
if len(strata):
    columns = {
        "Instances": [f"{table.removeprefix('scalar-')}, {STRATA[table]}" for table in strata["table"]],
        "objective": strata["objective"],
        "Rank correlation": strata["correlation"],
        "Mean absolute difference": strata["difference"],
        "Our leader": strata["leader"],
        "Reported leader": strata["reported_leader"],
    }
    chapter.table(
        pd.DataFrame(columns), "replication-strata", "Agreement on mean RPD. Differences are in points.",
        formats={"Rank correlation": ".2f", "Mean absolute difference": ".2f"},
    )  # fmt: skip
if len(fair):
    chapter.finding(
        "headline",
        f"On instances not used for fitting, our scalar rankings correlate with the study's at "
        f"{extent(fair['correlation'])}, and name the same leader in {tally(fair['same_leader'])} cases.",
    )
    chapter.macro("fairCorrelation", extent(fair["correlation"]))
else:
    chapter.finding(
        "headline", "This build does not follow the study's protocol on ta011-030, so it makes no fair test."
    )

# %%
rpd = pairs[(pairs["metric"] == "rpd") & (pairs["objective"] != "idle_time")]
hv = pairs[(pairs["metric"] == "hv") & (pairs["table"] == "pareto-ten-seeds")]
templated = hv["method"].map(lambda name: "/WT" in name).astype(bool)
fair_rpd = rpd[rpd["table"].map(STRATA) == "fair test"]
clouds = {
    "Fitted: ta001-010": rpd[rpd["table"].map(STRATA) == "fitted"],
    "Fair test: ta011-030": fair_rpd,
    "Pareto, without templates": hv[~templated],
    "Pareto, with templates: rule fitted": hv[templated],
}
clouds = {title: cloud for title, cloud in clouds.items() if len(cloud)}
if clouds:
    lines = -(-len(clouds) // 2)
    figure, panels = plots.subplots(lines, 2, height=0.6 + 2.9 * lines)
    for (title, cloud), ax in zip(clouds.items(), panels.flat, strict=False):
        plots.against_reported(cloud, ax).set_title(title)
    for ax in panels.flat[len(clouds) :]:
        ax.remove()
    plots.legend(figure)
    chapter.figure(
        figure, "replication-scatter",
        "Ours against the reported, with 95% intervals over seeds. A point is one method on one objective or "
        "set of them, and the diagonal is agreement. Idle-time RPD is left out, as its scale is far larger.",
        alt="Scatter plots of our values against the reported ones, with the line of equality.",
    )  # fmt: skip

# %% [markdown]
# ## What does not replicate
#
# A high correlation can hide a different winner, and a paper's claims are mostly about winners. The next
# table lists each case where the study ran several seeds and its leader is not ours. If our value for its
# leader is close to our best, seed noise alone may explain the change.

# %%
upsets = agreements[~agreements["table"].isin(pilots) & agreements["same_leader"].eq(False)]
rows = []
for upset in upsets.itertuples():
    own = pairs.query("table == @upset.table and objective == @upset.objective and metric == @upset.metric")
    ours, theirs = (
        own.set_index("method").reindex(names.split(", ")).iloc[0]
        for names in (upset.leader, upset.reported_leader)
    )
    shown = "{}, place {:.0f}" if upset.metric == "place" else "{} {:.3f}"
    overlap = ours["low"] <= theirs["high"] and theirs["low"] <= ours["high"]
    rows.append(
        {
            "Table": Markup(chapter.link(upset.table, upset.label)),
            "objective": prose.briefly(upset.objective),
            "Our leader": shown.format(ours.name, 1 if pd.isna(ours["value"]) else ours["value"]),
            "Its leader, in our runs": shown.format(theirs.name, theirs["value"]),
            "Intervals overlap": None if pd.isna(ours["low"]) else bool(overlap),
        }
    )
if rows:
    chapter.table(
        pd.DataFrame(rows), "replication-leaders",
        "Leaders that differ. Values are RPD in percent for the scalar tables, hypervolume for the Pareto.",
    )  # fmt: skip
else:
    chapter.say("No such case arises among the tables compared in this build.")

# %%
points = []
if len(fair_rpd):
    offsets = (fair_rpd["value"] - fair_rpd["reported"]).groupby(fair_rpd["method"]).mean()
    largest = offsets[offsets.abs().nlargest(3).index]
    points.append(
        "**Single methods.** On makespan and flow time in the fair test, our mean RPD departs most from the "
        f"reported for {prose.names(f'{name} ({offset:+.2f})' for name, offset in largest.items())}, where a "
        "minus means that ours does better. An unstated setting is the likely cause of a steady offset, but "
        "the description cannot tell us which."
    )
    rivals = upsets.loc[upsets["metric"] == "rpd", ["leader", "reported_leader"]].stack().str.split(", ")
    if contested := [f"{name} {offsets[name]:+.2f}" for name in rivals.explode().unique()]:
        points.append(
            f"**Scalar leaders.** The same offsets for the contested leaders are {prose.names(contested)}. "
            "Where two methods are closer than their offsets, the description does not settle which wins."
        )
found = chapter.findings()
if idle := found.get("scalar", {}).get("idle"):
    points.append(f"**Idle time.** {idle} {found.get('rose', {}).get('idle', '')}")
if survival := found.get("pareto", {}).get("survival"):
    points.append(f"**Templates on several objectives.** {found['pareto']['headline']} {survival}")
for page, topic in {"care": "CARE", "ex-coin": "EX-COIN"}.items():
    if headline := found.get(page, {}).get("headline"):
        points.append(f"**{topic} beyond one seed.** {headline}")
if points:
    chapter.say("\n".join(f"- {point}" for point in points))
if len(ranged):
    seeds = made.loc[made["id"].isin(ranged["id"]), "seeds"].max()
    shares = ranged.groupby("table")["within"].mean()
    chapter.finding(
        "pilots",
        f"Of {len(ranged)} values reported by the one-seed pilots, {ranged['within'].mean():.0%} lie within "
        f"the range of our {seeds} seeds. Another seed of our own code would do so about "
        f"{(seeds - 1) / (seeds + 1):.0%} of the time, or more often where values tie.",
    )
    chapter.say(
        f"The share is lowest ({shares.min():.0%}) in {prose.names(shares.index[shares == shares.min()])}. "
        "A dagger marks each value outside the range in the pilots' own tables."
    )

# %% [markdown]
# ## The settings that the study does not state
#
# Each has a tag for its source: **P**, the published algorithm; **L**, the behaviour of the COIN author's
# public library {cite:p}`coinlibrary`, which is not the code behind the study's tables; **F**, fitted to the
# study's values on ta001-010 (for CARE, ta001-005; for template survival, the Pareto tables); and **I**,
# inferred, or the usual choice. The {doc}`sensitivity chapter <sensitivity>` shows how much the main ones
# matter.

# %%
coin, histogram, rose, keys, mallows, luce = (
    permeda.method(name).settings
    for name in ("HNE-COIN", "NHBSA/WO", "ROSE/WT", "RK-EDA", "GM-EDA", "PL-EDA")
)
UNSTATED = [
    ("All", "Without a template, offspring replace the population, with no elite", "P, L"),
    ("All", "A share selects at least two individuals", "I"),
    ("All", "The archive never feeds learning", "L"),
    ("All but COIN", "Several objectives are ranked by Pareto depth, then crowding distance", "I"),
    ("Templates", "On several objectives, survival is by carried score; COIN/WT and NB-COIN/WT archive "
     "survivors", "F"),
    ("COIN family", "The form of the reward and punishment update", "P"),
    ("COIN family", f"Good and bad shares {coin['good_share']:.0%} and {coin['bad_share']:.0%}, step "
     f"{coin['learning_rate']}, floor {coin['floor']} (published: 25%, 25%, step 0.05)", "F"),
    ("COIN family", "The closing edge is counted", "L"),
    ("HNE-COIN", f"Keeps {coin['least_kept']}-{coin['most_kept']}% of a fresh NB-COIN draft, where the study "
     "describes a partial parent", "L"),
    ("CNE-COIN", "Tosses a coin between its two models at each step, where the study describes a chain", "L"),
    ("Histograms", f"Bias {histogram['bias']}", "P"),
    ("Histograms", "EHBSA omits the closing edge; NHBSA fills from left to right", "L"),
    ("ROSE family", f"Exponents {rose['position_power']} and {rose['relation_power']}; a window of 1 to "
     f"{rose['window']} jobs", "L"),
    ("ROSE family", "A template's kept jobs start the window, in random order", "F"),
    ("RK-EDA", f"Selects {keys['selection_share']:.0%}; least deviation {keys['least_deviation']}", "F"),
    ("GM-EDA", f"Selects {mallows['selection_share']:.0%}; each spread lies in {mallows['least_q']} to "
     f"{mallows['most_q']}", "F"),
    ("PL-EDA", f"Selects {luce['selection_share']:.0%}; a job's worth is n less its mean position", "F"),
    ("CARE", "Experts fill contiguous blocks, are ranked before survival and learn from survivors", "F"),
    ("CARE", "Tied ranks are averaged", "I"),
    ("EX-COIN", "With templates, each block learns alone; Pareto scores rank all the children", "I"),
    ("Indicators", "Bounds span every archive of an instance; the reference point is 1.1", "I"),
    ("EX tables", "The formulas for convergence, non-dominated ratio and spread", "L"),
    ("Protocols", "The ten-seed tables use ta001-020, and their last five seeds are 2030-2034", "I"),
    ("Protocols", "The field of 21 runs on ta021-030, on five seeds", "I"),
]  # fmt: skip
chapter.table(
    pd.DataFrame(
        [(part, Markup(prose.text(choice), "wraps"), tag) for part, choice, tag in UNSTATED],
        columns=["Applies to", "Our choice", "Tag"],
    ),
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
def printed(table, objective, method, metric):
    rows = study.reported(table).set_index(["objective", "algorithm", "metric"])["value"]
    return rows[objective, method, metric]


def idle_wins(method):
    return f"{printed('scalar-ten-seeds', 'idle_time', method, 'wins'):.0f} for {method}"


def pilot_rank(method):
    return f"{printed('pilot-field', 'makespan', method, 'mean_rank'):.2f} for {method}"


def plain_distance(table, metric="convergence"):
    return f"{printed(table, 'makespan+flow_time', 'MO NB-COIN', metric):.3f}"


chapter.say(f"""
    **Points that bear on a conclusion**

    1. *Template survival on several objectives is not stated.* If our inference is right, the template rows
       of the Pareto and EX tables partly measure that rule. We suggest checking this first; the
       {{doc}}`Pareto chapter <pareto>` shows both readings.
    2. *ROSE/WT's lead on idle time depends on the metric.* On ten seeds it leads by RPD, but the wins are
       {idle_wins("ROSE/WT")}, {idle_wins("NB-COIN/WT")} and {idle_wins("NHBSA/WT")}. A best of zero
       seems to be treated in two ways: the pilot takes the plain difference, and later tables divide by 1.
    3. *CARE/WT is said to outrank its experts on makespan.* That holds among the four, but in the whole
       field the mean ranks are {pilot_rank("ROSE/WT")} and {pilot_rank("CARE/WT")}.
    4. *CARE/WO's share of about 65% for NHBSA is the controller's ceiling*, as the
       {{doc}}`CARE chapter <care>` derives. It points to one expert's dominance more than to a balance.
    5. *The Pareto case for COIN has partial support.* RK-EDA, which has no punishment, leads all four sets
       by IGD+, and it is absent from the ta022 table that COIN variants lead.
    6. *Problem scale here is the number of machines.* All of ta001-030 have 20 jobs. On ta021-030, idle time
       is ROSE/WT's worst objective by place, which qualifies the closing claim that it is its best.
    7. *Each EX table has its own pooled front.* MO NB-COIN at 800 generations has a convergence of
       {plain_distance("ex-budget", "convergence_800")}, {plain_distance("ex-ratio")} and
       {plain_distance("ex-nhbsa-wo")} in three tables. The template runs also change the replacement policy,
       which confounds their comparison with the others.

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
