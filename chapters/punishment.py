# %% [markdown]
# # Does punishment help?

# %% tags=["parameters"]
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
import pandas as pd

from permeda import InputError, analysis, claims
from permeda.analysis.ablation import one_family
from permeda.analysis.metrics import describe
from permeda.claims.cards import cards
from permeda.claims.measures import HV
from permeda.report import Chapter, ablation, plots, prose

chapter = Chapter()
study = chapter.study
thesis = study.module("claims").thesis
evidence = claims.Evidence(study)
judgement = claims.judge(thesis.C03, evidence)
if judgement.verdict == "untested":
    raise InputError(f"The thesis cannot be tested: {judgement.studied.deciding.note}.")
speed, fronts = judgement.studied.parts
asides = {aside.text: aside for aside in judgement.studied.asides}
(final,) = (asides[check.text] for check in thesis.ASIDES["final values"])

SPEED = "rpd_area", "slows convergence", "speeds up convergence", "RPD points, on average over a run"
FINAL = "rpd", "worsens them", "improves them", "RPD points"
FRONTS = "hv", "improves the fronts", "worsens the fronts", "in hypervolume"
DIVERSITY = (
    "mean_diversity",
    "keeps populations more varied",
    "leaves populations less varied",
    "in diversity",
)


def effect(part, metric, more, less, unit):
    """What punishment does, by where the interval lies against the margin."""
    margin, words = describe(metric).margin, "has an effect of unsettled size"
    if part.low > margin:
        words = more
    elif part.high < -margin:
        words = less
    elif -margin < part.low and part.high < margin:
        words = "makes no difference worth claiming"
    elif part.high <= margin:
        words = f"falls short of the {margin:g} needed to say that it {more}"
    return f"{words} ({part.estimate:+.3f} {unit}; interval {part.low:+.3f} to {part.high:+.3f})"


def both(speed, fronts):
    return (
        f"on makespan and flow time punishment {effect(speed, *SPEED)}, "
        f"and on pairs of objectives it {effect(fronts, *FRONTS)}"
    )


def scope(part):
    budget = f"{study.population * study.generations:,} evaluations a run"
    link = chapter.link("table", "table-punishment-thesis")
    return f"Both arms are tuned, and run on {prose.count(part.size, 'shop')} with {budget} ({link})."


# %%
verdicts = {"holds": "holds", "fails": "fails", "undecided": "is undecided"}
chapter.finding(
    "headline",
    f"""The thesis that punishment slows COIN on one objective and is an advantage on several
    **{verdicts[judgement.verdict]}**: averaged over the eight variants, {both(speed, fronts)}.
    As for the final makespans and flow times, it {effect(final, *FINAL)}. {scope(speed)}""",
)

# %% [markdown]
# COIN rewards what good orders share and punishes what bad orders repeat {cite}`wattanapornprom2013`. The
# study's evidence for its thesis compares COIN with other algorithms, which differ in much else. Here each
# variant meets itself without punishment. Each arm is tuned separately with the same effort, since switching
# punishment off also changes the learning rate that suits a model. The test is claim C03 of {doc}`claims`.
#
# ## The two halves
#
# Every difference is with punishment less without. Convergence is the area under the best-so-far curve: the
# mean, over a run's evaluations, of its distance above the best value that any arm reaches on that shop.
# It counts both a late start and a poor end, so final values are checked beside it.

# %%
chapter.say(cards([judgement]))
columns = ["role", "check", "verdict", "n", "effect", "low", "high"]
caption = "The thesis: with punishment less without. Column n counts the shops, and only the parts decide."
formats = dict.fromkeys(columns[-3:], "+.3f")
parts = claims.part_table([judgement])
parts["check"] += ": " + parts["unit"]
chapter.table(parts[columns], "punishment-thesis", caption, None, formats, True)
chapter.say(chapter.keep(evidence.runs()))

# %%
chapter.finding(
    "slower",
    f"""That COIN converges more slowly with punishment **{verdicts[speed.verdict]}**: over the eight
    variants, on makespan and flow time, punishment {effect(speed, *SPEED)}. {scope(speed)}""",
)
chapter.finding(
    "fronts",
    f"""That COIN finds better fronts with punishment **{verdicts[fronts.verdict]}**: over the eight
    variants, on pairs of objectives, punishment {effect(fronts, *FRONTS)}. {scope(fronts)}""",
)

# %%
measured = {thesis.SINGLE: thesis.AREA, thesis.IDLE: thesis.IDLE_AREA, thesis.PAIRS: HV}
scores = {measure.metric: evidence.scores(pool, measure) for pool, measure in measured.items()}
curves = pd.concat([analysis.curves(scores["rpd_area"]), analysis.curves(scores["excess_area"], "excess")])
curves["method"] = curves["method"].isin(thesis.COINS).map({True: "Punished", False: "Unpunished"})
curves = curves.groupby(["objective", "metric", "method", "generation"], sort=False, as_index=False).mean()
figure = plots.panels(curves, plots.convergence, log=True)
for ax in figure.axes:
    ax.set_xlabel(f"Evaluations / {study.population}")
caption = "The best so far above each shop's best, averaged over the eight variants and all shops."
alt = "Falling curves with punishment and without, in a panel for each single objective."
chapter.figure(figure, "punishment-convergence", caption, alt)

# %% [markdown]
# ## Variant by variant

# %%
twins = {name: (name, twin.label) for name, twin in thesis.TWINS.items()}
tests = one_family(*(analysis.compare(frame, metric, twins) for metric, frame in scores.items()))
caption = "Each variant tuned with punishment, less itself tuned without. Better means that punishment helps."
ablation.show(chapter, tests, "punishment-variants", caption)

# %%
six, two = ([asides[check.text] for check in thesis.ASIDES[key]] for key in ("whole orders", "templates"))
outcomes = tests["outcome"]
chapter.finding(
    "variants",
    f"""For the six COIN variants without a template, {both(*six)}. For the two
    with a template, {both(*two)}. {scope(six[0])} These are averages: variant by variant and objective by
    objective, punishment is shown to help in {outcomes.eq("better").sum()} of {len(outcomes)} cases and to
    harm in {outcomes.eq("worse").sum()} ({chapter.link("table", "table-punishment-variants")}).""",
)

# %% [markdown]
# ## Does punishment keep the population varied?
#
# That is the study's explanation. Diversity is the share of positions at which two members differ, averaged
# over all pairs of members and over the run, so a larger population does not score more for its size alone.

# %%
(varied,) = (asides[check.text] for check in thesis.ASIDES["diversity"])
pair = prose.names(map(prose.objective, evidence.objectives(thesis.TRACKED)))
chapter.finding(
    "diversity",
    f"""Averaged over the eight COIN variants on {pair}, punishment {effect(varied, *DIVERSITY)}. Diversity is
    the share of positions at which two members differ. {scope(varied)} The arms also differ in their other
    tuned settings, so this does not show that punishment itself is the cause.""",
)

# %% [markdown]
# ## The tuned settings
#
# Each arm was tuned once, on shops used nowhere else. The intervals above are over shops, for these settings:
# they do not cover the luck of the tuning. A small `bad_share` means that tuning kept little punishment.
# An arm with no changes is the declared method, which no trial beat.

# %%
settings = pd.DataFrame(
    (arm.label, objective, ", ".join(f"{name} = {value}" for name, value in entry["settings"].items()))
    for arm in thesis.ARMS
    for objective, entry in study.tuning[arm.label].items()
).set_axis(["method", "objective", "changes"], axis=1)
chapter.table(settings, "punishment-settings", "What tuning changed in each arm.", folded=True)
