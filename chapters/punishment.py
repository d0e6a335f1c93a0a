# %% [markdown]
# # Does punishment help?
#
# COIN rewards what good orders share and punishes what bad orders repeat {cite}`wattanapornprom2013`. The
# study's central thesis is that this second signal slows the search on one objective and pays off on several,
# by keeping the population varied. Its evidence compares COIN with other algorithms, which differ in much
# else. It never switches punishment off. This chapter, which is the book's own work, does.
#
# Switching it off also changes how fast the model learns, and speed alone could explain a difference. So each
# variant runs in three arms:
#
# | Arm | Punishes | Learning rate |
# |---|---|---|
# | Punished | The worst orders | The default |
# | Same rate | Nothing | The default |
# | Matched | Nothing | Chosen so that the model loses entropy as fast as when punished |
#
# The thesis needs punishment to beat the matched arm on several objectives, and to gain more there than on
# one. Its explanation needs the punished population to be the more diverse.

# %% tags=["parameters"]
coin_methods = ["COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN"]
objectives = ["makespan", "flow_time", "makespan+flow_time"]
instances = "ta001-030"
seeds = "42,2026-2034"
population = 100
generations = 400
settings = {}
tuning_machines = [5, 10, 20]
tuning_streams = "9001"
rate_factors = [0.5, 0.7, 1, 1.4]
tracked_objectives = ["makespan", "makespan+flow_time"]
tracked_instances = "ta001-004,ta011-014,ta021-024"
tracked_seeds = "42"

# %%
import pandas as pd

import permeda
from permeda import analysis
from permeda.analysis import ablation, study
from permeda.errors import InputError
from permeda.report import Chapter, plots, prose
from permeda.report.ablation import sentence, show, tally

budget = {"population": population, "generations": generations}
chapter = Chapter(
    "punishment", coin_methods=coin_methods, objectives=objectives, instances=instances, seeds=seeds,
    **budget, settings=settings, tuning_machines=tuning_machines, tuning_streams=tuning_streams,
    rate_factors=rate_factors, tracked_instances=tracked_instances, tracked_seeds=tracked_seeds,
)  # fmt: skip
variants = [each for each in study.configure(coin_methods, settings) if each.settings.get("bad_share")]
if not variants:
    raise InputError("None of these methods punishes. Give at least one COIN variant, with a bad_share.")
names = [variant.name for variant in variants]
if others := [each.name for each in study.configure(coin_methods) if each.name not in names]:
    chapter.say(f"Left out, as there is no punishment to switch off: {prose.names(others)}.")
analysis.define_metric("diversity", "Diversity", better="higher")
analysis.define_metric("chance", "Chance", better="higher")


def unpunished(variant, arm, rate):
    return permeda.method(variant, f"{variant.name}, {arm}", bad_share=0, learning_rate=rate)


def tracked(arms):
    return [permeda.method(arm, track=True) for arm in arms]


def run_means(runs, trace):
    return [float(result.traces[trace].mean()) for result in runs["result"]]


# %% [markdown]
# ## Matching the speed of learning
#
# A model's entropy is that of its rows, scaled so that 1 is uniform over the jobs and 0 is certain. Its mean
# over a run measures speed: the sooner a model commits, the lower the mean. Each variant runs unpunished at a
# few multiples of its rate, and the matched rate is interpolated where that mean equals the punished one.
# This uses generated instances and a seed that appear in no test, and never looks at an objective value.

# %%
ladders = {v.name: [factor * v.settings["learning_rate"] for factor in rate_factors] for v in variants}
trials = [unpunished(v, f"rate {rate:g}", rate) for v in variants for rate in ladders[v.name]]
shops = ablation.tuning_shops(tuning_machines)
matched_on = list(dict.fromkeys([*objectives, *tracked_objectives]))
tuning = chapter.runs(tracked(variants + trials), shops, matched_on, tuning_streams, **budget)
entropy = tuning.assign(mean=run_means(tuning, "entropy")).groupby(["objective", "method"])["mean"].mean()


def matched_rate(name, objective):
    by_rate = pd.Series({rate: entropy[objective, f"{name}, rate {rate:g}"] for rate in ladders[name]})
    return ablation.matching_rate(by_rate, entropy[objective, name])


def three_arms(objective):
    same = [unpunished(v, "same rate", v.settings["learning_rate"]) for v in variants]
    return variants + same + [unpunished(v, "matched", rates.loc[v.name, objective]) for v in variants]


rates = pd.DataFrame({o: {name: matched_rate(name, o) for name in names} for o in matched_on})
shown = rates.rename(columns=lambda objective: f"Matched: {prose.objective(objective)}")
shown.insert(0, "Punished", [v.settings["learning_rate"] for v in variants])
chapter.table(
    shown.rename_axis("method"),
    "punishment-rates",
    "The learning rate with punishment, and the rates that match its mean entropy without.",
)
inside = sum(min(ladders[n]) < round(r, 9) < max(ladders[n]) for (n, _), r in rates.stack().items())
if inside < rates.size:
    chapter.say(f"Of these {rates.size} rates, {rates.size - inside} reached an end of the range tried.")

# %% [markdown]
# Does the match carry over to the benchmark? A small grid of its own records entropy and diversity, which is
# the share of positions at which two members of the population differ.

# %%
ARMS = {"Punished": "", "Same rate": ", same rate", "Matched": ", matched"}
LOOKS = [(plots.PALETTE[0], "-"), (plots.PALETTE[1], ":"), (plots.PALETTE[3], "--")]
traced = pd.concat(
    chapter.runs(tracked(three_arms(objective)), tracked_instances, [objective], tracked_seeds, **budget)
    for objective in tracked_objectives
)
traced = traced.assign(entropy=run_means(traced, "entropy"), diversity=run_means(traced, "diversity"))

figure, axes = plots.subplots(
    2, len(tracked_objectives), height=4.2, sharex=True, sharey="row", squeeze=False
)
for row, (trace, title) in zip(axes, [("entropy", "Model entropy"), ("diversity", "Diversity")], strict=True):
    for ax, (objective, curves) in zip(
        row, analysis.traces(traced, trace).groupby("objective", sort=False), strict=True
    ):
        for (arm, suffix), (colour, dash) in zip(ARMS.items(), LOOKS, strict=True):
            rows = analysis.select(curves, method=[name + suffix for name in names])
            ax.plot(rows.groupby("generation")["value"].mean(), color=colour, linestyle=dash, label=arm)
        ax.set(**{"title": prose.heading(objective)} if trace == "entropy" else {"xlabel": "Generation"})
        ax.grid(True)
    row[0].set_ylabel(title)
plots.legend(figure)
chapter.figure(
    figure,
    "punishment-traces",
    "Model entropy and population diversity in the three arms, averaged over variants and instances.",
    alt="Entropy and diversity by generation, with a curve for each arm and a column for each objective.",
)
means = traced.pivot_table("entropy", "objective", "method")
gaps = {
    arm: abs(means[[name + suffix for name in names]].to_numpy() - means[names].to_numpy())
    for arm, suffix in ARMS.items()
}
chapter.finding(
    "match",
    f"""At the same rate, an unpunished variant's mean entropy lies {gaps["Same rate"].mean():.3f} from its
    punished twin's on average. At the matched rate it lies {gaps["Matched"].mean():.3f} away, and at most
    {gaps["Matched"].max():.3f}.""",
)

# %% [markdown]
# ## What punishment changes
#
# Each comparison below is the punished variant minus its unpunished twin, so *better* means that punishment
# helps. One objective is scored by RPD and several by hypervolume, among the runs of this grid. Seeds are
# averaged within an instance, and the instances are the sample.

# %%
scores = ablation.score(
    pd.concat(
        chapter.runs(three_arms(objective), instances, [objective], seeds, **budget)
        for objective in objectives
    )
)
twins = {arm: {name: (name, name + ARMS[arm]) for name in names} for arm in ("Same rate", "Matched")}
same = ablation.contrasts(scores, twins["Same rate"])
show(chapter, same, "punishment-same-rate", "Punishment against none, at the same learning rate.")
chapter.say(sentence(same, "At the same rate, punishment"))

# %% [markdown]
# That comparison mixes punishment with speed. The next holds speed level.

# %%
matched = ablation.contrasts(scores, twins["Matched"])
show(chapter, matched, "punishment-matched", "Punishment against none, at a matched speed of learning.")


def by_outcome(rows):
    verbs = {"better": "helps", "worse": "harms", "undecided": "makes no detectable difference to"}
    groups = {verb: rows.loc[rows["outcome"] == outcome, "label"] for outcome, verb in verbs.items()}
    return "; it ".join(f"{verb} {prose.names(labels)}" for verb, labels in groups.items() if len(labels))


chapter.say(
    "\n".join(
        f"- On **{prose.objective(objective)}**, punishment {by_outcome(rows)}."
        for objective, rows in matched.groupby("objective", sort=False)
    )
)
chapter.finding("matched", f"At a matched speed, punishment is {tally(matched)}.")

# %% [markdown]
# ## More on several objectives than on one?
#
# RPD and hypervolume have different units, and a result that is significant in one panel and not in another
# does not show that the two differ. The common measure here is the chance that a punished run beats an
# unpunished run on the same instance, with ties counting half. At 0.5 punishment makes no difference. The
# chances are averaged over the variants, and compared instance by instance.

# %%
KINDS = {False: "One objective", True: "Several objectives"}
chances = pd.concat(
    ablation.superiority(scores, pairs.values()).assign(arm=arm) for arm, pairs in twins.items()
)
chances["kind"] = chances["objective"].str.contains("+", regex=False).map(KINDS)
kinds = list(chances["kind"].unique())


def chance_tests(rows, label):
    """Each kind of objective against an even chance, and several against one."""
    table = rows.pivot_table("chance", "instance", "kind").assign(even=0.5)
    long = table.melt(var_name="method", value_name="chance", ignore_index=False).reset_index()
    pairs = {f"{label}: {kind.lower()}": (kind, "even") for kind in kinds}
    if len(kinds) == 2:
        pairs[f"{label}: several minus one"] = (KINDS[True], KINDS[False])
    return ablation.contrasts(long.assign(objective="all"), pairs, metric="chance")


pooled = ablation.one_family(*(chance_tests(rows, arm) for arm, rows in chances.groupby("arm", sort=False)))
offset = (pooled["b"] == "even") * 0.5
chapter.table(
    pd.DataFrame(
        {
            "comparison": pooled["label"],
            "chance": pooled["difference"] + offset,
            "95% from": pooled["low"] + offset,
            "to": pooled["high"] + offset,
            "effect": pooled["effect"],
            "p_holm": pooled["p_holm"],
        }
    ),
    "punishment-chances",
    """The chance that a punished run beats an unpunished one, over all variants, with bootstrap intervals.
    Chances are tested against 0.5 and their differences against 0, as one Holm family.""",
)
final = pooled.set_index("label")


def three_tests(arm):
    return (
        final.loc[f"{arm}: {row}"] for row in ("one objective", "several objectives", "several minus one")
    )


if len(kinds) == 2:
    one, several, _ = (0.5 + test["difference"] for test in three_tests("Matched"))
    same_one, same_several, _ = (0.5 + test["difference"] for test in three_tests("Same rate"))
    chapter.finding(
        "headline",
        f"""At matched learning speed, punished COIN beats unpunished in {one:.0%} of contests on one
        objective and {several:.0%} on several; at the same learning rate, in {same_one:.0%} and
        {same_several:.0%}.""",
    )
    chapter.macro("punishmentChanceOne", one, ".2f")
    chapter.macro("punishmentChanceSeveral", several, ".2f")
else:
    chapter.finding("headline", f"At matched learning speed, punishment is {tally(matched)}.")

# %% [markdown]
# An average over variants could hide opposite effects, so here is each by itself.

# %%
each = analysis.select(chances, arm="Matched").groupby(["kind", "a", "instance"], sort=False)["chance"].mean()
figure, axes = plots.subplots(
    1, len(kinds), height=0.9 + 0.19 * len(names), sharex=True, sharey=True, squeeze=False
)
for ax, kind in zip(axes[0], kinds, strict=True):
    table = each[kind].unstack().loc[names]
    low, high = analysis.bootstrap(table.to_numpy())
    estimates = pd.DataFrame(
        {"method": names, "value": table.mean(axis=1).to_numpy(), "low": low, "high": high}
    )
    plots.forest(estimates, ax, xlabel="Chance that the punished run is better").set_title(kind)
    ax.axvline(0.5, color="grey", linewidth=0.8, zorder=0)
chapter.figure(
    figure,
    "punishment-chances",
    "The chance that punishment wins at a matched speed, with uncorrected 95% bootstrap intervals.",
    alt="An interval for each COIN variant, on one objective and on several, beside a line at 0.5.",
)
by_variant = each.groupby(["kind", "a"], sort=False).mean().unstack("kind", sort=False)
if len(names) > 1:
    most = by_variant.mean(axis=1).idxmax()
    rest = prose.names(f"{by_variant.drop(most)[kind].mean():.0%} on {kind.lower()}" for kind in kinds)
    chapter.finding(
        "spread",
        f"{prose.text(most)} fares best under punishment. Without it, the matched chance is {rest}.",
    )

# %% [markdown]
# ## Does it keep the population diverse?
#
# The study's explanation is that punishment preserves disagreement. If so, a punished population should be
# the more diverse even when its model is just as certain. Here *better* means more diverse, over the whole
# run.

# %%
diverse = {arm: ablation.contrasts(traced, pairs, metric="diversity") for arm, pairs in twins.items()}
diversity_tests = ablation.one_family(*(tests.assign(label=tests["b"]) for tests in diverse.values()))
show(
    chapter,
    diversity_tests,
    "punishment-diversity",
    "Mean diversity with punishment, minus that of the unpunished arm named.",
)
chapter.finding(
    "diversity",
    f"""Over all variants, punishment changes mean diversity by
    {diverse["Same rate"]["difference"].mean():+.3f} at the same rate, and by
    {diverse["Matched"]["difference"].mean():+.3f} at a matched speed, on a scale from 0 to 1.""",
)

# %% [markdown]
# ## What this supports

# %%
ACTS = {"better": "helps", "worse": "harms", "undecided": "has no detectable effect"}
if len(kinds) == 2:
    for key, arm, lead in (
        ("thesis", "Matched", "a matched speed"),
        ("same-rate", "Same rate", "the same rate"),
    ):
        one, several, gap = three_tests(arm)
        outcomes = {several["outcome"], gap["outcome"]}
        verdict = "holds" if outcomes == {"better"} else "fails" if "worse" in outcomes else "is undecided"
        chapter.finding(
            key,
            f"""At {lead}, and averaged over variants, punishment {ACTS[one["outcome"]]} on one objective and
            {ACTS[several["outcome"]]} on several. Its chance of winning on several minus that on one is
            {gap["difference"]:+.3f} ({prose.p_value(gap["p_holm"])}). On this comparison, the thesis that it
            helps on several objectives, and more than on one, **{verdict}**.""",
        )
else:
    chapter.say("The thesis compares one objective with several, and this build ran only one kind.")
harmed = matched.loc[matched["outcome"] == "worse", "label"].unique()
if len(harmed):
    chapter.say(
        f"""Punishment is not a general benefit: even at a matched speed it significantly harms
        {prose.names(harmed)} on at least one objective set."""
    )
spread = diversity_tests.loc[diversity_tests["b"].str.endswith(ARMS["Matched"]), "outcome"]
chapter.finding(
    "mechanism",
    f"""As for the explanation, at a matched speed the punished population is significantly more diverse in
    {(spread == "better").sum()} of {len(spread)} comparisons, and less diverse in
    {(spread == "worse").sum()}.""",
)

# %% [markdown]
# The match equalises mean entropy, not the shape of its fall, and neither arm's rate is tuned for quality.
# Diversity is measured by position, so it misses an edge model that settles on one cycle of jobs. Matching
# changes only the unpunished arm, so within a fixed budget it can handicap that arm; hence both comparisons
# are given. The punished rate was fitted to the study's printed values. Template variants use the library's
# survival rule here; {doc}`sensitivity` varies that rule and the size of the punished group. The chance of
# winning is scale-free but not noise-free: it moves further from 0.5 where runs vary less. An undecided
# comparison is not evidence of no effect, and its interval shows how large an effect could remain.
