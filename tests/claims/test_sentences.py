"""Each claim in made-up worlds: one that its sentence describes, and others that contradict it.

A world is a list of rules, written from the sentence and not from the checks. The thesis has its own file.
"""

from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from permeda.claims import Evidence, Exceeds, Places, judge
from permeda.result import Result
from permeda.study import Study

STUDY = Study.find(changes={"grids.claims.shops": [12, 60], "grids.single.repeats": 12})
CLAIMS = {claim.id: claim for claim in STUDY.module("claims").CLAIMS}

SCALAR = MS, FT, IT = "makespan", "flow_time", "idle_time"
PARETO = MS_FT, MS_IT, FT_IT, ALL = f"{MS}+{FT}", f"{MS}+{IT}", f"{FT}+{IT}", f"{MS}+{FT}+{IT}"
EXPERTS = "EHBSA", "NHBSA", "ROSE"
EVEN, DENSE, BUNCHED = np.linspace(0, 1, 5), np.linspace(0, 1, 9), (0.4, 0.41, 0.6)


@dataclass(frozen=True)
class Run:
    name: str
    objective: str
    machines: int
    budget: int
    shop: int
    settings: dict


@dataclass(frozen=True)
class Traits:
    """What a run finds. A loss is in percent, and each triple is in the order of EXPERTS."""

    loss: float = 30
    early_loss: float | None = None
    points: tuple = tuple(EVEN)
    finders: tuple | None = None
    order: tuple = tuple(range(20))
    share: tuple = (0.3, 0.4, 0.3)
    utility: tuple = (0.5, 0.5, 0.5)
    entries: tuple = (1, 1, 1)
    diversity: float = 0.5
    drift: float = 0.1


@dataclass(frozen=True)
class Rule:
    """Gives traits to the runs that it covers. A trait may be a function of the run."""

    names: tuple
    traits: dict
    where: dict = field(default_factory=dict)

    def covers(self, run):
        facts = run.settings | vars(run)
        named = not self.names or run.name in self.names
        return named and all(facts.get(key) == value for key, value in self.where.items())


def give(*names, where=None, **traits):
    return [Rule(names, traits, where or {})]


def order(*names, **where):
    """These methods lead in this order, and the rest tie far behind. A tuple shares a place."""
    tiers = [(tier,) if isinstance(tier, str) else tier for tier in names]
    return [Rule(tier, {"loss": 3 * place}, where) for place, tier in enumerate(tiers)]


def last(*names, **where):
    return give(*names, where=where, loss=60)


def winners(objectives, names):
    return [
        rule for each, name in zip(objectives, names, strict=True) for rule in order(name, objective=each)
    ]


def result(objective, traits):
    objectives = tuple(objective.split("+"))
    along = np.array(traits.points if len(objectives) > 1 else [0])
    shape = np.column_stack([along, 1 - along, 0 * along])[:, : len(objectives)]
    values = 1000 + 100 * shape + 10 * traits.loss
    history = np.tile(values.min(axis=0), (4, 1))
    if traits.early_loss is not None:
        history[:3] = 1000 + 10 * traits.early_loss
    traces = {name: np.full((4, 3), getattr(traits, name)) for name in ("share", "utility", "entries")}
    traces |= {name: np.full(4, getattr(traits, name)) for name in ("diversity", "drift")}
    sources = np.array([EXPERTS.index(name) for name in traits.finders or ["ROSE"] * len(along)])
    orders = np.tile(traits.order, (len(along), 1))
    return Result(objectives, orders, values, history, 400, 0.0, sources, EXPERTS, traces)


def stand_in(world):
    """`Study.runs` for a world, in which a later rule overrides an earlier one."""
    results = {}

    def found(run):
        traits = {}
        for rule in world:
            if rule.covers(run):
                traits |= {key: how(run) if callable(how) else how for key, how in rule.traits.items()}
        key = run.objective, repr(traits)
        if key not in results:
            results[key] = result(run.objective, Traits(**traits))
        return results[key]

    def runs(methods, problems, objectives, seeds, budget=1):
        rows = []
        for method, objective in product(methods, objectives):
            name, settings = method.name.partition(", ")[0], dict(method.settings)
            for shop, ((instance, problem), seed) in enumerate(product(problems.items(), seeds)):
                made = found(Run(name, objective, problem.machines, budget, shop, settings))
                value = np.nan if "+" in objective else made.values[0, 0]
                rows.append((method.name, objective, instance, seed, problem.machines, value, made))
        columns = ["method", "objective", "instance", "seed", "machines", "value", "result"]
        return pd.DataFrame(rows, columns=columns)

    return runs


def shuffled(run):
    return tuple(np.random.default_rng([run.shop, *run.name.encode()]).permutation(20))


def best_expert_by(*contexts):
    def utility(run):
        turns = {
            "objective": SCALAR.index(run.objective),
            "size": (5, 10, 20).index(run.machines),
            "stage": np.arange(4),
        }
        best = sum(turns[context] for context in contexts) % 3
        return (0.4 + 0.3 * np.eye(3)[best]).tolist()

    return give(CARE, utility=utility)


def taking_turns(*names):
    """On each shop another of these wins, and the others come third and fourth."""
    return [
        Rule((name,), {"loss": lambda run, turn=turn: (0, 6, 9)[(run.shop + turn) % 3]})
        for turn, name in enumerate(names)
    ]


def doubling(*falls):
    """The four of the EX pilot start level, and end at these losses on twice the budget."""
    pilot = zip((MO, MO_SNE, THIRDS, DUAL), falls, strict=True)
    return give(loss=10) + [Rule((name,), {"loss": loss}, {"budget": 2}) for name, loss in pilot]


RK, NB, NB_WT, NH_WT, EH_WT = "RK-EDA", "NB-COIN", "NB-COIN/WT", "NHBSA/WT", "EHBSA/WT"
ROSE, SR, SH, CARE, PLAIN = "ROSE/WT", "SR-ROSE/WT", "SH-ROSE/WT", "CARE/WT", "CARE/WO"
EDGES, POSITIONS = ("COIN", "COIN/WT", "EHBSA/WO", EH_WT), (NB, NB_WT, "NHBSA/WO", NH_WT)
FIVE = RK, NB, NB_WT, NH_WT, EH_WT
MO, MO_SNE, DUAL, THIRDS = "MO NB-COIN", "MO SNE-COIN", "Dual-SNE", "EX-NB-COIN 34:33:33"
TENTHS, FIFTHS = "EX-NB-COIN 10:10:80", "EX-NB-COIN 20:20:60"
WO_ALONE, WO_TENTHS = "MO NHBSA/WO", "EX-NHBSA/WO 10:10:80"
NH_ALONE, NH_TENTHS, NH_FIFTHS = "MO NHBSA/WT", "EX-NHBSA/WT 10:10:80", "EX-NHBSA/WT 20:20:60"
WT_TENTHS, WT_FIFTHS, WT_THIRDS = (f"EX-NB-COIN/WT {each}" for each in ("10:10:80", "20:20:60", "33:33:34"))
MOSTLY_NHBSA, MOSTLY_ROSE = (0.15, 0.7, 0.15), (0.15, 0.15, 0.7)
NHBSA_FIRST = "NHBSA", "NHBSA", "ROSE", "EHBSA", "EHBSA"

# For each claim: the world of its sentence, then changes to it, each of which makes the sentence false.
# fmt: off
WORLDS = {
    "C01": [give(order=shuffled), give(order=tuple(range(20)))],
    "C02": [winners(SCALAR, (RK, NB_WT, ROSE)),
            last(RK), last(NB_WT), order((ROSE, NH_WT), objective=IT)],
    "C04": [winners(PARETO, (RK, RK, "HNE-COIN", RK)), order(RK, "HNE-COIN", objective=FT_IT)],
    "C05": [order("SNE-COIN", "CNE-COIN"), order("CNE-COIN", "SNE-COIN")],
    "C06": [give(PLAIN, share=(0.1, 0.8, 0.1)), give(PLAIN, share=(0.3, 0.4, 0.3))],
    "C07": [give(PLAIN, share=MOSTLY_NHBSA), give(CARE, share=MOSTLY_ROSE)],
    "C08": [order(CARE, PLAIN), *(order(PLAIN, CARE, objective=each) for each in SCALAR)],
    "C09": [order(CARE, objective=MS), order(ROSE, CARE)],
    "C10": [order(ROSE, objective=MS, machines=5), order(NH_WT, ROSE)],
    "C11": [give(CARE, share=MOSTLY_NHBSA, utility=[MOSTLY_NHBSA] + [MOSTLY_ROSE] * 3),
            give(CARE, share=[MOSTLY_ROSE] + [MOSTLY_NHBSA] * 3), give(CARE, utility=MOSTLY_ROSE)],
    "C12": [order(CARE, NH_WT), give(CARE, entries=(0, 1, 0)), order((CARE, NH_WT))],
    "C13": [give(CARE, early_loss=35) + give(NH_WT, early_loss=40),
            give(CARE, early_loss=45), give(CARE, loss=29), give(CARE, loss=31)],
    "C14": [give(CARE, loss=3) + taking_turns(EH_WT, NH_WT, ROSE), give(CARE, loss=-3), last(CARE)],
    "C15": [order((CARE, ROSE), objective=IT, machines=5), order(CARE, ROSE), order(NH_WT, RK, (CARE, ROSE))],
    "C16": [order(CARE),
            order(EH_WT, CARE, objective=MS), order(NH_WT, CARE, objective=FT),
            order(ROSE, CARE, objective=IT)],
    "C17": [give(CARE, PLAIN, where={"credit": "rank"}, share=MOSTLY_NHBSA), give(share=MOSTLY_NHBSA)],
    "C18": [best_expert_by("objective", "size", "stage"), best_expert_by("size", "stage"),
            best_expert_by("objective", "stage"), best_expert_by("objective", "size")],
    "C19": [order(RK, NB_WT, NH_WT, CARE, objective=MS, machines=5), order(CARE, RK), order(*FIVE, CARE)],
    "C20": [order(NB_WT, RK, NH_WT, CARE, objective=FT, machines=5),
            order(RK, NB_WT), order(NB_WT, CARE, RK), order(NB_WT, RK, NB, NH_WT, EH_WT, CARE)],
    "C21": [give(CARE, loss=3) + winners(SCALAR, (RK, NB_WT, ROSE)) + give(NB, NH_WT, loss=9),
            order(NB_WT, CARE)],
    "C22": [winners(SCALAR, (RK, RK, ROSE)), order(RK, ROSE)],
    "C23": [order((MO, MO_SNE)), order((THIRDS, MO_SNE), MO), order((MO, DUAL), MO_SNE)],
    "C24": [order(MO, TENTHS) + order(THIRDS, gated=True), last(MO), last(TENTHS), give(THIRDS, loss=30)],
    "C25": [order(THIRDS, budget=2), order(THIRDS)],
    "C26": [give(DUAL, points=(0.5,)) + order(MO, DUAL, budget=2),
            last(DUAL, budget=2), give(DUAL, where={"budget": 2}, points=EVEN)],
    "C27": [doubling(0, 3, 8, 8), doubling(3, 0, 8, 8), doubling(0, 10, 3, 3)],
    "C28": [order(TENTHS, MO), order(MO) + last(TENTHS), give(MO, loss=0, points=DENSE)],
    "C29": [order(MO) + give(FIFTHS, points=DENSE), order(FIFTHS, MO), give(THIRDS, points=DENSE)],
    "C30": [order(TENTHS, MO), give(TENTHS, points=(0, 0.5)), give(TENTHS, points=(0.5, 1)),
            order(THIRDS, TENTHS, MO)],
    "C31": [order(WO_TENTHS, WO_ALONE), order(WO_ALONE, WO_TENTHS)],
    "C32": [order(TENTHS, WO_TENTHS), order(WO_TENTHS, TENTHS)],
    "C33": [give(NH_ALONE, loss=0, points=BUNCHED) + give(NH_TENTHS, NH_FIFTHS, loss=1),
            last(NH_ALONE), give(NH_ALONE, points=(0.3, 0.5, 0.7)) + give(NH_FIFTHS, points=(0.45, 0.5)),
            give(NH_ALONE, points=EVEN) + give(NH_TENTHS, NH_FIFTHS, points=(-0.2, -0.19, 1.2))],
    "C34": [order(NH_FIFTHS, NH_TENTHS), order(NH_TENTHS, NH_FIFTHS)],
    "C35": [order(WT_THIRDS, WT_FIFTHS), order(WT_FIFTHS, WT_THIRDS)],
    "C36": [give(points=BUNCHED) + give(WT_FIFTHS, points=EVEN),
            give(WT_THIRDS, points=DENSE**3),
            give(WT_FIFTHS, points=EVEN**4) + give(WT_THIRDS, points=(0, 1))],
    "C37": [order(WT_THIRDS) + give(where={"replacement": "generational"}, loss=30),
            order(WT_THIRDS), order(WT_TENTHS, WT_THIRDS)],
    "C38": [order(ROSE, objective=IT, machines=5), order(NB_WT, ROSE)],
    "C39": [order(NH_WT, objective=IT, machines=10), order(ROSE, NH_WT)],
    "C40": [last(ROSE, objective=IT, machines=20) + order(RK, ROSE, objective=MS, machines=20),
            order(RK, ROSE), last(ROSE)],
    "C41": [order(NH_WT, ROSE, NB_WT, EH_WT) + last(ROSE, machines=20) + order(ROSE, NH_WT, budget=4),
            order(NH_WT, NB_WT, ROSE, budget=4), order(NH_WT, ROSE)],
    "C42": [order(ROSE, machines=5) + order(RK, ROSE, machines=10) + order(RK, NB, ROSE, machines=20),
            order(ROSE, RK, machines=10), order(RK, ROSE, NB, machines=20),
            give(ROSE, where={"machines": 20}, loss=200)],
    "C43": [give(RK, NB, NB_WT, where={"machines": 5}, early_loss=30)
            + give(*EDGES, where={"machines": 20}, early_loss=30) + give(loss=0),
            give(early_loss=lambda run: len(run.name))],
    "C44": [order(ROSE, SR, SH, "ROSE/WO", "SR-ROSE/WO", "SH-ROSE/WO"),
            order(ROSE, "ROSE/WO", SR, "SR-ROSE/WO", SH, "SH-ROSE/WO"),
            order(SH, "SH-ROSE/WO", SR, "SR-ROSE/WO", ROSE, "ROSE/WO"), last(SR)],
    "C45": [order(ROSE, SR), *(order(SR, ROSE, objective=each) for each in SCALAR)],
    "C46": [order(ROSE) + order(ROSE, SH, budget=4) + order(ROSE, SH, selection_share=0.5),
            give(SH, where={"budget": 4}, loss=30), give(SH, where={"selection_share": 0.5}, loss=30),
            order(SH, ROSE)],
    "C47": [order(ROSE, SR, SH), order(SR, ROSE, objective=MS_IT), order(ROSE, SH, SR, objective=ALL)],
    "C48": [winners(PARETO, (RK, RK, "SNE-COIN", RK)), order(ROSE, RK, objective=MS_FT)],
    "C49": [order(*FIVE, ROSE, machines=20), last(ROSE, objective=IT)],
    "C50": [order(ROSE, objective=IT, machines=5) + last(ROSE, objective=IT, machines=20), order(ROSE)],
    "C51": [order(RK, ROSE) + order(ROSE, RK, objective=IT) + last(ROSE, relation_power=0),
            order(ROSE, RK, objective=FT), order(ROSE, relation_power=0),
            order((ROSE, EH_WT), objective=IT) + last(ROSE, relation_power=0)],
    "H01": [order(EDGES, POSITIONS), order(POSITIONS, EDGES, objective=MS),
            order(POSITIONS, EDGES, objective=IT)],
    "H02": [order("SNE-COIN", "COIN") + last("COIN", machines=20), order("SNE-COIN", "COIN"),
            last("SNE-COIN")],
    "H03": [order(POSITIONS, EDGES, objective=FT), order(EDGES, POSITIONS)],
    "H04": [order(("COIN/WT", NB_WT)) + last("COIN/WT", NB_WT, objective=MS_FT) + give(NB_WT, diversity=0.2),
            last("COIN/WT"), last(NB_WT), give(NB, diversity=0.1)],
    "H05": [order(NB, "CNB-COIN"), order("CNB-COIN", NB, objective=FT)],
    "H07": [give(CARE, finders=NHBSA_FIRST), give(CARE, finders=NHBSA_FIRST[::-1]),
            give(CARE, finders=["NHBSA"] * 5)],
    "H08": [give(DUAL, drift=0.3, loss=40), give(drift=0.3)],
}
# fmt: on
CONTRADICTIONS = [(id, number) for id, worlds in WORLDS.items() for number in range(1, len(worlds))]


def ruling(monkeypatch, claim, world):
    monkeypatch.setattr(STUDY, "runs", stand_in(world))
    # The worlds know nothing of the rule of survival, so one reading is enough.
    return judge(claim, Evidence(STUDY).under_defaults()).studied


def names_a_winner(check):
    return isinstance(check, Exceeds) or (isinstance(check, Places) and check.worst == 1)


def test_every_testable_claim_has_its_worlds():
    assert {id for id, claim in CLAIMS.items() if not claim.untestable} == {*WORLDS, "C03"}
    assert {id for id, _ in CONTRADICTIONS} == set(WORLDS)


@pytest.mark.parametrize("id", WORLDS)
def test_a_claim_holds_where_its_sentence_is_true(monkeypatch, id):
    claim = replace(CLAIMS[id], asides=list(filter(names_a_winner, CLAIMS[id].asides)))
    judged = ruling(monkeypatch, claim, WORLDS[id][0])
    assert [check.text for check in (*judged.parts, *judged.asides) if check.verdict != "holds"] == []


@pytest.mark.parametrize(("id", "number"), CONTRADICTIONS)
def test_a_claim_fails_where_its_sentence_is_false(monkeypatch, id, number):
    world = WORLDS[id][0] + WORLDS[id][number]
    assert ruling(monkeypatch, replace(CLAIMS[id], asides=()), world).verdict == "fails"
