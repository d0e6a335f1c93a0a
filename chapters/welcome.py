# %% [markdown]
# # What permutation models learn
#
# An estimation of distribution algorithm (EDA) learns a model of good job orders and draws new ones from it.
# It may learn which job follows which, where each job stands, or how far apart two jobs are. **Which suits
# which flow-shop objective, and does learning from bad orders help when objectives conflict?**
#
# This book re-runs a study of that question. It is a **replication from a description**: the study's code
# was not available, and settings that it leaves out were inferred or fitted. Every result is computed as
# the book is built; the study's own values are marked as reported.

# %% tags=["parameters"]
quoted = ["scalar", "pareto", "punishment", "baselines", "claims"]

# %%
from permeda.report import Chapter, prose

chapter = Chapter("welcome")
findings, agreements = chapter.findings(), chapter.agreements()
TOPICS = {"scalar": "One objective", "pareto": "Several objectives", "care-plus": "CARE+"}

points = {name: findings[name]["headline"] for name in quoted if "headline" in findings.get(name, {})}
# Pilots and repeats are left out: these are the tables that rank the whole field on several seeds.
field = agreements[agreements["id"].str.fullmatch(r"(scalar|pareto)-ten-seeds")].dropna(subset="correlation")
if len(field):
    points = {
        "replication": f"In the study's main tables, our ranking of the methods has a median correlation of "
        f"{field['correlation'].median():.2f} with the reported one, and the same leader in "
        f"{field['same_leader'].sum()} of {prose.count(len(field), 'comparison')}."
    } | points
lines = [
    f"- {{doc}}`{TOPICS.get(name, name.capitalize())} <{name}>`. {sentence}"
    for name, sentence in points.items()
]
chapter.say("\n".join(lines) or "The findings appear here once their chapters have been built.")

# %% [markdown]
# **The way round.** Begin with the {doc}`objectives <objectives>` and the {doc}`methods <coin>`, or go
# straight to the {doc}`study's tables <scalar>`. A referee will want the {doc}`replication at a glance
# <replication>` and the {doc}`tests of each claim <claims>`; the authors, {doc}`what to publish <programme>`.
# To run it all with your own seeds, see {doc}`building the book <manual/building>`.
