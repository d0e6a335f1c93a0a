"""Only what is open goes on to more shops, and no run is fetched twice."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from permeda.claims import Claim, Evidence, Pool, Within, beats, judge, leads, mean, variant
from permeda.claims import evidence as evidence_module
from permeda.claims.measures import RPD
from permeda.study import Study

from .drawn import COST, SIZES, Drawn, field

NAMES, POOL = field(4)
SWING = np.resize([-1.0, 1.0], SIZES[-1])


def behind(*gaps):
    """The first method leads the others by exactly these means, with a deviation of 1."""
    return Drawn(np.column_stack([0 * SWING, *(gap + SWING for gap in gaps)]))


def judged(evidence, *parts, asides=(), **others):
    return judge(Claim("X1", "", "", parts, asides), evidence, **others)


def test_each_row_stops_at_the_stage_that_decides_it_and_all_share_one_level():
    judgement = judged(behind(1, 0.35, 0.22), leads(NAMES[0], POOL, COST))
    assert judgement.verdict == "holds"
    assert list(judgement.tests["instances"]) == list(SIZES)
    assert list(judgement.tests["confidence"]) == pytest.approx([1 - 2 * 0.05 / (3 * 3)] * 3)


def test_decided_checks_and_asides_cost_no_further_stage():
    evidence, (_, pair), (_, three) = behind(1, 0.1, 0.1), field(2), field(3)
    sure, unsure = beats(NAMES[0], NAMES[1], pair, COST), beats(NAMES[0], NAMES[2], three, COST)
    judged(evidence, sure, unsure, asides=[beats(NAMES[0], NAMES[3], POOL, COST)])
    assert dict(evidence.asked) == {pair: 1, three: 3, POOL: 1}


def test_a_claim_that_fails_stops_with_other_parts_open():
    evidence = behind(0.1, -1, 0)
    assert judged(evidence, *(beats(NAMES[0], name, POOL, COST) for name in NAMES[1:])).verdict == "fails"
    assert {stage for _, stage in evidence.asked} == {1}


@pytest.mark.parametrize("gap", [0.13, 0.07])
def test_an_open_claim_says_how_many_shops_would_decide_it(gap):
    shortfall = judged(behind(gap), beats(*NAMES[:2], field(2)[1], COST)).studied.shortfall
    assert shortfall.enough
    assert shortfall.count == pytest.approx((2.13 / 0.03) ** 2, rel=0.12)


def test_no_sample_decides_a_mean_on_its_bound():
    shortfall = judged(behind(0.1), beats(*NAMES[:2], field(2)[1], COST)).studied.shortfall
    assert str(shortfall) == "more than 90,000 shops"


def test_other_evidence_gets_one_stage_and_no_say():
    other = behind(-1)
    judgement = judged(behind(0.22), beats(*NAMES[:2], field(2)[1], COST), taillard=other)
    assert (judgement.verdict, judgement.taillard.verdict) == ("holds", "fails")
    assert {stage for _, stage in other.asked} == {1}


@pytest.fixture
def real(monkeypatch):
    """Evidence on tiny real runs, and the frames that its study has handed over."""
    monkeypatch.setenv("PERMEDA_JOBS", "1")
    study = Study(Path(__file__).parents[2], "quick", {"population": 20, "generations": 3})
    fetched, runs = [], study.runs

    def spy(*args, **options):
        fetched.append(runs(*args, store=False, **options))
        return fetched[-1]

    monkeypatch.setattr(study, "runs", spy)
    return Evidence(study), fetched


def test_a_run_is_fetched_once_across_pools_and_stages(real):
    evidence, fetched = real
    for machines, arms in (10, NAMES[:2]), (None, NAMES[1:]), (None, NAMES):
        for stage in 1, 2:
            evidence.at(stage).means(Pool("claims", arms, ["makespan"], machines=machines), RPD)
    runs = pd.concat(fetched)
    assert len(runs) == len(runs.drop_duplicates(["method", "instance"])) == 4 * 9


def test_runs_that_made_room_come_back_the_same(real, monkeypatch):
    evidence, pool = real[0].at(2), Pool("claims", NAMES, ["makespan"])
    monkeypatch.setattr(evidence_module, "MOST_KEPT", 0)
    first, again = (evidence.scores(pool, RPD)["score"] for _ in range(2))
    assert first.equals(again)
    assert sum(map(len, real[1])) == 4 * (9 + 3)


def test_one_instance_gains_seeds_from_stage_to_stage(real):
    pool = Pool("single", NAMES[:2], ["makespan"], instance="ta004")
    assert [len(real[0].at(stage).means(pool, RPD)) for stage in (1, 2)] == [2, 3]
    assert sum(map(len, real[1])) == 2 * 3


def test_after_tuning_a_claim_takes_the_tuned_settings_or_is_untested(real):
    evidence, fetched = real
    evidence.study.tuning = {"COIN": {"makespan": {"settings": {"learning_rate": 0.321}}}}

    def verdict(arm):
        check = Within("", mean(Pool("claims", [arm], ["makespan"]), RPD, arm), high=1)
        return judged(evidence.after_tuning(), check).verdict

    assert verdict("COIN") == "holds"
    assert fetched[0]["method_settings"].str.contains("0.321").all()
    assert verdict("NB-COIN") == verdict(variant("COIN", "fast", learning_rate=0.5)) == "untested"
