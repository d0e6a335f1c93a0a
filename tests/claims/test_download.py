"""Every number on a card is in the claim's table, and follows from the download with SciPy alone."""

import re
from html import unescape
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from permeda.claims import (
    Claim,
    Exceeds,
    NoneLeadsAll,
    Within,
    beats,
    interval_table,
    judge,
    leads,
    mean,
    places,
    value_table,
)
from permeda.claims.cards import cards
from permeda.claims.quantities import Quantity
from permeda.report.escaping import csv_text

from .drawn import COST, SIZES, Drawn, field

(A, B, C, D), POOL = field(4)


def half(name, parity):
    return Quantity(lambda evidence: mean(POOL, COST, name).values(evidence).iloc[parity::2], "rpd", (POOL,))


CHECKS = {
    "paired": beats(A, B, POOL, COST),
    "unpaired": Exceeds("Unpaired", half(B, 0), half(A, 1)),
    "lead": leads(A, POOL, COST),
    "place": places(B, POOL, COST, 2, 2),
    "range": Within("A range", mean(POOL, COST, A), 0.8, 1.2),
    "ratio": Within("A ratio", mean(POOL, COST, C), 1.2, 1.8, per=mean(POOL, COST, A)),
    "none": NoneLeadsAll("None leads", POOL, COST),
}


@pytest.fixture(params=CHECKS)
def judgement(request):
    values = np.random.default_rng(5).exponential(size=(SIZES[-1], 4)) + np.array([0, 0.3, 0.5, 2])
    claim = Claim("X", "A claim.", "", [CHECKS[request.param]], [beats(A, D, POOL, COST)])
    return judge(claim, Drawn(values), taillard=Drawn(values[::-1]))


def downloaded(frame):
    return pd.read_csv(StringIO(csv_text(frame)))


def recomputed(values, confidence):
    samples = [sample.to_numpy() for _, sample in values.groupby("sample")["value"]]
    test = stats.ttest_ind(*samples, equal_var=False) if samples[1:] else stats.ttest_1samp(samples[0], 0)
    low, high = test.confidence_interval(confidence)
    centre, t = (low + high) / 2, stats.t.ppf((1 + confidence) / 2, test.df)
    third = sum(
        sign * stats.moment(each, 3) / len(each) ** 2 for sign, each in zip((1, -1), samples, strict=False)
    )
    shift = third / ((high - centre) / t) ** 2 * (2 * t**2 + 1) / 6
    return centre, low + min(shift, 0), high + max(shift, 0)


def test_every_interval_and_effect_follows_from_the_values(judgement):
    values = downloaded(value_table([judgement])).groupby(["reading", "check", "row"])
    rows, effects = downloaded(interval_table([judgement])), {}
    for row in rows.itertuples():
        own = values.get_group((row.reading, row.check, row.row))
        found = recomputed(own, row.confidence)
        assert (*found, len(own)) == pytest.approx((row.difference, row.low, row.high, row.instances))
        effects.setdefault((row.reading, row.check), []).append(found)

    card = cards([judgement]).partition("claim-evidence")[0]
    for number, shown in enumerate(re.findall(r"<small>(.*?\])", card), 1):
        found = np.array(effects["study", number])
        if shown.startswith("Place"):
            centre, low, high = found.T
            assert shown == f"Place {1 + sum(centre < 0)} [{1 + sum(high < 0)}, {4 - sum(low > 0)}]"
        else:
            printed = [float(each) for each in re.findall(r"-?\d+\.\d+", shown)]
            assert (np.abs(found - printed) <= 0.005).all(axis=1).any()
    assert number == 2


def test_every_figure_of_a_card_is_at_its_evidence_link(judgement):
    card, _, table = unescape(cards([judgement])).partition('<div id="evidence-X">')
    assert 'href="#evidence-X"' in card
    figures = [each for line in re.findall("<small>(.*?)</small>", card) for each in line.split("; ")]
    figures += re.findall(r"would take ([\w ,]+shops)", card)
    assert len(figures) >= 6
    assert [each for each in figures if each not in table] == []
    part = judgement.studied.parts[0]
    assert all(
        each in table for each in (f"{part.stage} of 3", f"n = {part.size}", f"{100 * part.confidence:.6g}%")
    )


def test_that_none_leads_lists_one_row_for_each_method():
    _, pool = field(16, ["makespan", "flow_time", "idle_time"])
    values = np.random.default_rng(6).normal(size=(SIZES[-1], 16)) / 100
    judgement = judge(Claim("X", "", "", [NoneLeadsAll("", pool, COST)]), Drawn(values))
    assert (judgement.verdict, len(judgement.tests)) == ("fails", 720)  # All are level, so all are best.
    assert cards([judgement]).count(" ahead of ") == 16
