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
quoted = {  # the chapters whose headline is shown, and the words that link to each
    "representations": "Representations",
    "punishment": "Punishment",
    "claims": "Claims",
    "replication": "Agreement with the study",
    "baselines": "Baselines",
    "care-plus": "A new method",
}

# %%
from permeda.report import Chapter

chapter = Chapter()
findings = chapter.findings()
lines = [
    f"- {{doc}}`{topic} <{name}>`. {findings[name]['headline']}"
    for name, topic in quoted.items()
    if "headline" in findings.get(name, {})
]
chapter.say("\n".join(lines) or "The findings appear here once their chapters have been built.")

# %% [markdown]
# **The way round.** Begin with the {doc}`objectives <objectives>` and the {doc}`methods <coin>`, or go
# straight to the study's tables on {doc}`one objective <scalar>` and on {doc}`several <pareto>`. A referee
# will want the {doc}`replication at a glance <replication>` and the {doc}`tests of each claim <claims>`; the
# authors, {doc}`what the paper may say <conclusions>`.
# To run it all with your own seeds, see {doc}`building the book <manual/building>`.
