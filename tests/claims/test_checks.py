"""Each kind of check on made-up runs: it holds, fails when they contradict it, and is undecided on noise."""

from itertools import product
from operator import itemgetter

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from permeda.claims import Claim, Evidence, Exceeds, Grid, Pool, Within, beats, judge, leads, mean, places
from permeda.claims.cards import cards, verdict_map
from permeda.claims.checks import NoneLeadsAll
from permeda.claims.measures import Measure
from permeda.errors import InputError

COST = Measure("cost", itemgetter("value"))
GAIN = Measure("gain", itemgetter("value"), higher_is_better=True)
A, B, C, D = NAMES = "COIN", "NB-COIN", "RK-EDA", "PL-EDA"
POOL = Pool("grid", NAMES, ("makespan",))
OTHER = Pool("other", NAMES, ("makespan",))
GAP = mean(POOL, COST, A) - mean(POOL, COST, B)


def evidence(*levels, noise=0.1, instances="ta001-012", seeds="1-3", unit="instance", shift=0.0):
    """Each method at its level, which may be an array over instances. The `other` grid is shifted."""
    rng = np.random.default_rng(1)

    def experiment(methods, problems, objectives, seeds, **_):
        rows = [
            (method.name, problem.name, objectives[0], seed, level + shift * (problem.name > "ta020"))
            for method in methods
            for problem, level in zip(
                problems, np.broadcast_to(levels[NAMES.index(method.name)], len(problems)), strict=True
            )
            for seed in range(int(seeds.split("-")[1]))
        ]
        runs = pd.DataFrame(rows, columns=["method", "instance", "objective", "seed", "value"])
        return runs.assign(value=runs["value"] + noise * rng.standard_normal(len(runs)))

    grids = {"grid": Grid(instances, seeds, unit), "other": Grid("ta021-030", seeds)}
    return Evidence(grids, experiment=experiment)


def ruling(given, *parts, asides=()):
    return judge(Claim("X1", "A claim.", "scalar", parts, asides), given).studied


CHECKS = {
    "beats": (beats(A, B, POOL, COST), (1, 2, 0, 0), (2, 1, 0, 0)),
    "beats, higher is better": (beats(A, B, POOL, GAIN), (2, 1, 0, 0), (1, 2, 0, 0)),
    "leads": (leads(A, POOL, COST), (1, 2, 3, 4), (2, 3, 1, 4)),
    "leads, higher is better": (leads(A, POOL, GAIN), (4, 3, 2, 1), (3, 4, 2, 1)),
    "places, too low": (places(A, POOL, COST, 2, 3), (2, 1, 3, 4), (4, 1, 2, 3)),
    "places, too high": (places(A, POOL, COST, 2, 3), (3, 1, 2, 4), (1, 2, 3, 4)),
    "range, above": (Within("", mean(POOL, COST, A), 4.5, 5.5), (5, 0, 0, 0), (6, 0, 0, 0)),
    "range, below": (Within("", mean(POOL, COST, A), 4.5, 5.5), (5, 0, 0, 0), (4, 0, 0, 0)),
    "equivalence": (Within("", GAP, -0.5, 0.5), (1, 1, 0, 0), (2, 1, 0, 0)),
    "no worse": (Within("", GAP, high=0.5), (0, 3, 0, 0), (2, 1, 0, 0)),
    "ratio": (Within("", mean(POOL, COST, A), 0.8, 1.2, mean(POOL, COST, B)), (9, 9, 0, 0), (6, 9, 0, 0)),
}


@pytest.mark.parametrize("name", CHECKS)
def test_a_check_holds_fails_or_is_undecided_as_the_data_say(name):
    check, agreeing, contradicting = CHECKS[name]
    assert ruling(evidence(*agreeing), check).verdict == "holds"
    assert ruling(evidence(*contradicting), check).verdict == "fails"
    assert ruling(evidence(5, 5, 5, 5, noise=10), check).verdict == "undecided"


@pytest.mark.parametrize("name", CHECKS)
def test_five_instances_decide_nothing_however_many_the_seeds(name):
    check, *cases = CHECKS[name]
    for levels in cases:
        assert ruling(evidence(*levels, instances="ta001-005", seeds="1-40"), check).verdict == "undecided"


@pytest.mark.parametrize(("shift", "verdict"), [(1, "holds"), (-1, "fails"), (0, "undecided")])
def test_different_instances_are_compared_unpaired(shift, verdict):
    check = Exceeds("", mean(OTHER, COST, A), mean(POOL, COST, A))
    (part,) = ruling(evidence(1, 0, 0, 0, shift=shift), check).parts
    assert (part.verdict, part.seen.size) == (verdict, 22)
    assert part.seen.low < shift < part.seen.high


def test_a_claim_about_one_instance_is_tested_over_its_seeds():
    given = evidence(1, 2, 0, 0, instances="ta004", seeds="1-10", unit="seed")
    (part,) = ruling(given, beats(A, B, POOL, COST)).parts
    assert (part.verdict, part.seen.size, part.scope) == ("holds", 10, "ta004, over seeds")


def test_an_exact_tie_is_no_lead_but_is_an_equivalence():
    given = evidence(1, 1, 2, 3, noise=0)
    checks = beats(A, B, POOL, COST), leads(A, POOL, COST), Within("", GAP, -0.1, 0.1)
    assert [part.verdict for part in ruling(given, *checks).parts] == ["undecided", "undecided", "holds"]


def test_effect_and_p_value_match_scipy():
    gaps = np.random.default_rng(3).normal(1, 1, 12)
    (part,) = ruling(evidence(0, gaps, 0, 0, noise=0), beats(A, B, POOL, COST)).parts
    assert part.seen.estimate == pytest.approx(gaps.mean())
    assert part.p == pytest.approx(stats.wilcoxon(gaps).pvalue)
    student = stats.t.interval(0.95, 11, gaps.mean(), stats.sem(gaps))
    assert student[0] < part.seen.low < gaps.mean() < part.seen.high < student[1]


def test_holm_spans_the_parts_of_a_claim_and_the_rivals_of_a_leader():
    given = evidence(1, 2, 3, 4, instances="ta001-006")  # each p is 2/64
    assert ruling(given, beats(A, B, POOL, COST)).verdict == "holds"
    both = ruling(given, beats(A, B, POOL, COST), beats(A, C, POOL, COST))
    assert [(part.verdict, part.p) for part in both.parts] == [("undecided", 4 / 64)] * 2
    assert both.as_claimed
    assert ruling(given, leads(A, POOL, COST)).verdict == "undecided"


def test_ranks_that_contradict_the_mean_decide_nothing():
    gaps = np.array([1.0] * 19 + [-100])
    given = evidence(0, gaps, 0, 0, noise=0, instances="ta001-020")
    (part,) = ruling(given, beats(A, B, POOL, COST)).parts
    assert part.p < 0.05
    assert part.verdict == "undecided"


def test_a_place_shows_the_places_left_open():
    (part,) = ruling(evidence(2, 1, 2, 3, noise=0), places(A, POOL, COST, 2, 3)).parts
    assert (part.verdict, part.effect) == ("holds", "2nd of 4 [2nd, 3rd]")


@pytest.mark.parametrize(
    ("makespans", "verdict", "effect"),
    [((2, 1, 3, 4), "holds", 1), ((1, 2, 3, 4), "fails", -1), ((1, 1, 3, 4), "undecided", 0)],
)
def test_that_none_leads_all_fails_only_if_one_method_does(makespans, verdict, effect):
    levels = {"makespan": makespans, "flow_time": (1, 3, 2, 4)}

    def experiment(methods, problems, objectives, seeds, **_):
        rows = [
            (method.name, problem.name, objective, 1, levels[objective][NAMES.index(method.name)])
            for method, problem, objective in product(methods, problems, objectives)
        ]
        return pd.DataFrame(rows, columns=["method", "instance", "objective", "seed", "value"])

    given = Evidence({"grid": Grid("ta001-012", "1")}, experiment=experiment)
    (part,) = ruling(given, NoneLeadsAll("", POOL.on(*levels), COST)).parts
    assert (part.verdict, part.seen.estimate, part.seen.as_claimed) == (verdict, effect, effect > 0)


def test_the_worst_part_decides_and_an_aside_does_not():
    given = evidence(1, 2, 1, 0, noise=0)
    true, unsure, false = (beats(A, rival, POOL, COST) for rival in (B, C, D))
    assert ruling(given, true, unsure).verdict == "undecided"
    assert ruling(given, true, unsure, false).deciding.text == false.text
    assert ruling(given, true, unsure, false).verdict == "fails"
    assert ruling(given, true, asides=[false]).verdict == "holds"


def test_a_claim_without_parts_is_refused():
    with pytest.raises(InputError, match="no part"):
        Claim("X1", "A claim.", "scalar", [])


def test_a_card_keeps_text_as_text_and_links_its_evidence():
    claim = Claim("X1", "<i>A</i>", "scalar rose", [Within("<script>", GAP, low=0)])
    judgement = judge(claim, evidence(2, 1, 0, 0))
    page = cards([judgement]) + verdict_map({"<i>": [judgement]})
    assert "<i>" not in page and "<script>" not in page
    assert "{doc}`scalar`; {doc}`rose`" in page
    assert 'id="claim-X1"' in page and 'href="#claim-X1"' in page
