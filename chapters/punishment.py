# %% [markdown]
# # Does punishment help?
#
# COIN rewards what good orders share and punishes what bad orders repeat {cite}`wattanapornprom2013`. The
# study's central thesis is that this second signal slows the search on one objective and pays off on several,
# by keeping the population varied. Its evidence compares COIN with other algorithms, which differ in much
# else. It never switches punishment off. This chapter, which is the book's own work, does.

# %% tags=["parameters"]
field = "coins"
grid = "follow-up"
objectives = ["makespan", "flow_time", "makespan+flow_time"]
seeds = None  # such as "1-10"; None keeps those of parameters/study.yml

# %%
from permeda import InputError, analysis
from permeda.analysis.ablation import arms
from permeda.report import Chapter, ablation, prose

chapter = Chapter()
punished = [each for each in chapter.study.field(field) if each.settings.get("bad_share")]
if not punished:
    raise InputError("None of these methods punishes. Give at least one COIN variant, with a bad_share.")

# %% [markdown]
# Each variant runs with punishment and without, at the same learning rate. A comparison is the punished
# variant minus its unpunished twin, so *better* means that punishment helps.

# %%
variants, twins = arms(punished, {"unpunished": {"bad_share": 0}})
scores = analysis.score(chapter.runs(variants, grid, objectives))
tests = analysis.compare(scores, pairs={name: (name, twin) for twin, name in twins.values()})
ablation.show(chapter, tests, "punishment-same-rate", "Punishment against none, at the same learning rate.")

# %%
chapter.finding("headline", ablation.sentence(tests, "At the same learning rate, punishment"))

# %%
several = tests[tests["objective"].str.contains("+", regex=False)]
if len(several):
    chapter.finding("thesis", ablation.sentence(several, "Where the thesis expects a gain, punishment"))
helped, harmed = (tests.loc[tests["outcome"] == outcome, "a"].unique() for outcome in ("better", "worse"))
chapter.finding(
    "spread",
    f"""On at least one objective, punishment is shown to help {prose.names(helped, none="no variant")}, and
    to harm {prose.names(harmed, none="none")}.""",
)

# %% [markdown]
# Switching punishment off also changes how fast the model learns, and this comparison does not separate the
# two. Neither arm's rate is tuned for quality, and the punished rate was fitted to the study's printed
# values. An undecided comparison is not evidence of no effect: its interval shows how large one could be.
