import json
from types import SimpleNamespace

import pytest

from permeda import InputError
from permeda.report.advice import Verdicts

ORIGIN = {"preset": "study", "overrides": [], "digest": "d", "code": "c"}
CLAIMS = """id,verdict,verdict_defaults,claim,scope,verdict_taillard,would_decide
A,holds,fails,First.,60 shops,fails,
B,fails,fails,Second <b>.
C,undecided,undecided,Third.,1 shop,holds,about 80 shops
D,untested,untested,Fourth.
E,fails,fails,Fifth.
"""
CHECKS = """id,reading,role,verdict,check,unit,effect,low,high,scope,note
A,study,part,holds,X beats Y,RPD,0.4,0.2,0.6,60 shops,
A,defaults,part,fails,X beats Y,RPD,-9,-10,-8,60 shops,
A,study,aside,fails,An aside,RPD,-9,-10,-8,60 shops,
B,study,part,holds,One half,RPD,1,0.5,1.5,60 shops,
B,study,part,fails,The other,RPD,-1,-1.5,-0.5,60 shops,
C,study,part,undecided,Close,Excess,1234.5,,,1 shop,
D,study,part,untested,No test,,,,,,It names no measure.
E,study,part,fails,Level,RPD,0,-0.01,0.01,900 shops,
"""


def verdicts(folder, origin=ORIGIN):
    (folder / "records").mkdir()
    (folder / "records/claims.json").write_text(json.dumps({"files": ["claims.csv"], "origin": origin}))
    (folder / "claims.csv").write_text(CLAIMS)
    (folder / "claim-checks.csv").write_text(CHECKS)
    return Verdicts(SimpleNamespace(built=folder, origin=ORIGIN))


def test_only_a_claim_that_holds_may_be_said_with_its_effect_scope_and_card(tmp_path):
    (item,) = verdicts(tmp_path).to_say("ABCDE")
    for words in "0.4", "0.2, 0.6", "60 shops", "claims.html#claim-A", "rule of template survival":
        assert words in item
    assert "instances it fails" in item
    assert item.count("X beats Y") == 1 and "aside" not in item and "another build" not in item


def test_each_other_verdict_has_its_own_advice(tmp_path):
    partly, undecided, untested, failed = verdicts(tmp_path).to_change("ABCDE")
    assert "Cut it down" in partly and "Shown: “One half”" in partly and "Second <b>" not in partly
    assert "hypothesis" in undecided and "1,234" in undecided
    assert "about 80 shops" in undecided and "Taillard" not in undecided
    assert "conjecture" in untested and "names no measure" in untested
    assert "Drop it" in failed


def test_a_statement_keeps_its_scope(tmp_path):
    assert verdicts(tmp_path).statement("A") == "*First.* (A; 60 shops)."


def test_verdicts_of_another_build_are_marked(tmp_path):
    assert all("another build" in item for item in verdicts(tmp_path, ORIGIN | {"code": "x"}).to_change("BD"))


def test_an_unknown_claim_is_refused(tmp_path):
    with pytest.raises(InputError, match="Z"):
        verdicts(tmp_path).to_say("Z")


def test_a_build_without_verdicts_gives_no_advice(tmp_path):
    none = Verdicts(SimpleNamespace(built=tmp_path, origin=ORIGIN))
    assert none.to_say("A") == none.to_change("A") == []


def test_a_verdict_is_given_with_what_tuning_makes_of_it(tmp_path):
    verdicts(tmp_path)
    record = {"files": ["tuned-checks.csv"], "origin": ORIGIN}
    (tmp_path / "records/representations.json").write_text(json.dumps(record))
    tuned = "E,study,part,holds,Level,RPD,0.7,0.6,0.8,150 shops,\n"
    (tmp_path / "tuned-checks.csv").write_text(CHECKS.splitlines(True)[0] + tuned)
    both = Verdicts(SimpleNamespace(built=tmp_path, origin=ORIGIN))
    assert "after it, the verdict is *holds*" in both.statement("E") and "tuning" not in both.statement("A")
    assert "After equal tuning (150 shops)" in both.to_change("E")[0] and "0.7" in both.to_change("E")[0]
