"""Each kind of check on made-up runs: it holds, fails when they contradict it, and is undecided on noise."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from permeda import analysis
from permeda.claims import (
    Claim,
    Exceeds,
    Imported,
    Measure,
    NoneLeadsAll,
    Pool,
    Within,
    beats,
    judge,
    leads,
    mean,
    places,
    verdict_table,
)
from permeda.claims.cards import cards, listing, verdict_map
from permeda.claims.measures import RANK, RPD, each
from permeda.errors import InputError

# Values stand for scores. RPD's margin is 0.1.
COST = Measure("rpd", read=lambda runs: runs["value"])
GAIN = Measure("hv", read=lambda runs: runs["value"])
A, B, C, D = NAMES = "COIN", "NB-COIN", "RK-EDA", "PL-EDA"
POOL = Pool("claims", NAMES, ("makespan",), machines=5)
OTHER = Pool("claims", NAMES, ("makespan",), machines=20)
GAP = mean(POOL, COST, A) - mean(POOL, COST, B)


def made_up(*levels, noise=0.1, shops=12, seeds=3, machines=5, objective="makespan"):
    """Each method at its level, which may be an array over instances."""
    rows = [
        (name, f"m{machines}-{shop}", seed, np.broadcast_to(level, shops)[shop])
        for (name, level), shop, seed in product(zip(NAMES, levels, strict=False), range(shops), range(seeds))
    ]
    runs = pd.DataFrame(rows, columns=["method", "instance", "seed", "value"])
    runs["value"] += noise * np.random.default_rng(machines).standard_normal(len(runs))
    return runs.assign(objective=objective, machines=machines, generations=400, best_known=np.nan)


def evidence(*levels, **options):
    return Imported({}, made_up(*levels, **options))


def ruling(given, *parts, asides=(), alpha=0.05):
    return judge(Claim("X1", "A claim.", "scalar", parts, asides), given, alpha).studied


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
    assert ruling(evidence(5, 5, 5, 5, noise=10), check, alpha=0.005).verdict == "undecided"


@pytest.mark.parametrize("name", CHECKS)
def test_one_instance_decides_nothing_however_many_the_seeds(name):
    check, *cases = CHECKS[name]
    for levels in cases:
        assert ruling(evidence(*levels, shops=1, seeds=40), check).verdict == "undecided"


@pytest.mark.parametrize(("shift", "verdict"), [(1, "holds"), (-1, "fails"), (0.1, "undecided")])
def test_different_instances_are_compared_unpaired(shift, verdict):
    runs = pd.concat([made_up(1, 0, 0, 0), made_up(1 + shift, 0, 0, 0, shops=10, machines=20)])
    (part,) = ruling(Imported({}, runs), Exceeds("", mean(OTHER, COST, A), mean(POOL, COST, A))).parts
    assert (part.verdict, part.size) == (verdict, 22)
    assert part.low < shift < part.high


def test_a_claim_about_one_instance_is_tested_over_its_seeds():
    pool = Pool("case", NAMES, ["makespan"], instance="m5-3")
    (part,) = ruling(evidence(1, 2, 0, 0, seeds=10), beats(A, B, pool, COST)).parts
    assert (part.verdict, part.size, part.scope) == ("holds", 10, "m5-3, over 10 seeds")


@pytest.mark.parametrize(("gap", "noise"), [(0, 0), (0.05, 0.01)])
def test_level_methods_are_equivalent_and_neither_beats_the_other(gap, noise):
    checks = beats(A, B, POOL, COST), leads(A, POOL, COST), Within("", GAP, -0.1, 0.1)
    parts = ruling(evidence(1, 1 + gap, 2, 3, noise=noise), *checks).parts
    assert [part.verdict for part in parts] == ["fails", "fails", "holds"]


@pytest.mark.parametrize("alpha", [0.05, 0.001])
def test_the_intervals_of_all_parts_are_one_family_without_the_asides(alpha):
    gaps = np.linspace(-1, 3, 12)
    parts = beats(A, B, POOL, COST), leads(A, POOL, COST)
    ruled = ruling(evidence(0, gaps, 5, 6, noise=0), *parts, asides=parts, alpha=alpha)
    student = stats.t.interval(1 - 2 * alpha / 4, 11, gaps.mean(), stats.sem(gaps))
    assert (ruled.parts[0].low, ruled.parts[0].high) == pytest.approx(student)
    assert list(ruled.tests["role"]) == ["part"] * 4 + ["aside"] * 4


@pytest.mark.parametrize("measure", [RPD, RANK])
def test_a_lead_has_the_estimates_of_compare(measure):
    runs = made_up(100, 101, 102, 103, noise=2).round()  # with ties
    tests = ruling(Imported({}, runs), leads(A, POOL, measure)).tests
    compared = analysis.compare(analysis.scalar_scores(runs), measure.metric, against=A)
    columns = ["difference", "error", "margin"]
    assert tests[columns].to_numpy() == pytest.approx(compared[columns].to_numpy())


def test_a_place_shows_the_places_left_open():
    (part,) = ruling(evidence(2, 1, 2, 3, noise=0), places(A, POOL, COST, 2, 3)).parts
    assert (part.verdict, part.effect) == ("holds", "Place 2 [2, 3]")


@pytest.mark.parametrize(
    ("makespans", "verdict"),
    [((2, 1, 3, 4), "holds"), ((1, 2, 3, 4), "fails"), ((1, np.resize([0, 2], 12), 3, 4), "undecided")],
)
def test_that_none_leads_all_fails_only_if_one_method_does(makespans, verdict):
    runs = pd.concat([made_up(*makespans), made_up(1, 3, 2, 4, objective="flow_time")])
    assert (
        ruling(Imported({}, runs), NoneLeadsAll("", POOL.on("makespan", "flow_time"), COST)).verdict
        == verdict
    )


def test_the_worst_part_decides_and_an_aside_does_not():
    given = evidence(1, 2, np.resize([0, 2], 12), 0, noise=0)
    true, unsure, false = (beats(A, rival, POOL, COST) for rival in (B, C, D))
    assert ruling(given, true, unsure).verdict == "undecided"
    assert ruling(given, true, unsure, false).deciding.text == false.text
    assert ruling(given, true, unsure, false).verdict == "fails"
    assert ruling(given, true, asides=[false]).verdict == "holds"


def test_an_untested_part_hides_no_part_that_fails():
    given, absent = evidence(1, 2, 3, 0), beats(A, "GM-EDA", POOL, COST)
    assert ruling(given, absent, beats(A, B, POOL, COST)).verdict == "untested"
    assert ruling(given, absent, beats(A, D, POOL, COST)).verdict == "fails"


def test_an_untestable_claim_says_why():
    judgement = judge(Claim("X1", "A claim.", "", untestable="it names no method"), evidence(1, 2))
    assert judgement.verdict == "untested"
    assert "it names no method" in cards([judgement])


def test_imported_runs_judge_only_the_claims_that_they_cover():
    ours, theirs = evidence(1, 2, 3, 4), evidence(2, 1)
    duel = Pool("claims", (A, B), ["makespan"])
    checks = beats(A, B, duel, COST), beats(A, B, POOL, COST), beats(A, B, duel, each("rpd", len))
    judged = [judge(Claim("X1", "", "", [check]), ours, imported=theirs) for check in checks]
    assert list(verdict_table(judged)["verdict_imported"]) == ["fails", "", ""]
    assert judged[0].verdict == "holds"
    assert "on the imported runs" in cards(judged[:1]) and "imported" not in cards(judged[1:2])
    assert "On imported runs" in listing(judged) and "On imported runs" not in listing(judged[1:])


def test_imported_methods_are_compared_only_where_all_ran():
    runs = made_up(1, 2, 3, 4).query("method != 'COIN' or instance != 'm5-0'")
    assert ruling(Imported({}, runs), beats(B, C, POOL, COST)).deciding.size == 11


def test_a_range_without_bounds_is_refused():
    with pytest.raises(InputError, match="needs a bound"):
        Within("", GAP)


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
