"""Every case of checks/expected.json, through the command line. The files are model-written."""

import json

import pytest
from support import ROOT

CHECKS = ROOT / "tests" / "checks"
CASES = json.loads((CHECKS / "expected.json").read_text("utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_check(case, run, monkeypatch):
    monkeypatch.chdir(CHECKS)
    status, out, err = run(*case["args"], "--format", "json")
    if status == 2 and case.get("match") == "not good":
        assert "never mention" in err
        return
    assert status == 0, err
    output = json.loads(out)
    body = [row for row in output["sentences"] if row["kind"] == "body"]
    texts = [row["text"] for row in body]
    text, ordered = " ".join(texts), case.get("in_order", [])
    assert [each for each in case.get("whole", []) if texts.count(each) != 1] == [], case["why"]
    assert [each for each in case.get("contains", []) + ordered if each not in text] == []
    assert [each for each in case.get("never", []) if each in text] == []
    assert sorted(ordered, key=text.find) == ordered
    assert set(case.get("removed", [])) <= {row["text"] for row in output.get("removed", [])}
    if "speaker" in case:
        assert case["speaker"] in [row["speaker"] for row in body]
    if "match" in case:
        assert (output["match"] == "good") == (case["match"] == "good")
