"""The team's decision on a failed tie, and how the other commands treat it."""

import json
import random

import pytest
from support.draft import BEFORE, NOW, YEAR
from tieout.tables import allowance, change, earnings, inventory, lines, segments

from auditflow.results.diff import compare

WORK = "InventoryWorkInProcess"


@pytest.fixture
def slipped(draft):
    """A finding in the comparative column, and an observation."""
    inventory(draft)
    change(draft, WORK, BEFORE, 15_648)
    lines(draft, (NOW, BEFORE), {"ex:Deposits": (1_342_817, 1_120)})
    return draft


def test_each_junior_weighs_its_own_evidence(slipped):
    [finding] = slipped.audit("tieout").findings
    names = {
        (step.role, step.tool): {each["name"] for each in step.result["indicators"]}
        for step in finding.trail
        if step.tool.startswith("weigh_")
    }
    assert names.keys() == {("compliance", "weigh_structure"), ("forensic", "weigh_numbers")}
    structure, numbers = names.values()
    assert {"calculated", "complete"} <= structure
    assert {"holds_in_period", "slip"} <= numbers
    assert structure.isdisjoint(numbers)


def test_a_dqc_finding_on_the_same_sum_is_not_repeated(draft):
    rows = {"Cash": (8_123, 6_471), "Goodwill": (3_592, 3_817), "Assets": (12_075, 10_288)}
    lines(draft, (NOW, BEFORE), rows)
    draft.calculation("Position", "Assets", ["Cash", "Goodwill"])
    result = draft.audit("0126,tieout")
    [finding] = result.findings
    assert (finding.case.rule, finding.concept) == ("0126", "us-gaap:Assets")
    assert (finding.focus.concept, finding.focus.expected) == ("us-gaap:Goodwill", "3952")
    assert {rule.rule for rule in result.rules if rule.status == "failed"} == {
        "0126",
        "TIE-FOOTING",
    }
    assert [finding.case.rule for finding in draft.audit("tieout").findings] == ["TIE-FOOTING"]


def test_one_kind_of_tie_alone_still_reports_its_failure(draft):
    draft.fact("InventoryNet", 123_500)
    inventory(draft)
    for rule in ("TIE-FOOTING", "TIE-REPEATS"):
        assert [finding.case.rule for finding in draft.audit(rule).findings] == [rule]


def test_explain_repairs_a_tie(slipped):
    result = slipped.audit("tieout")
    cause = result.causes[0]
    assert (cause.kind, cause.concept, cause.proposed) == (
        "transposition",
        f"us-gaap:{WORK}",
        15_468,
    )
    assert cause.resolves == [result.findings[0].id]
    assert "breaks no tie" in result.cause_groups[0].message


def test_ask_does_not_reassure_past_a_tie(draft, run):
    allowance(draft)
    change(draft, "ex:Used", YEAR, -3_294)
    answer = run("ask", draft.write(), "is anything wrong?", "--format", "json")
    assert answer.returncode == 1
    assert "TIE-ROLLFORWARD.1" in [f["rule"] for f in json.loads(answer.stdout)["findings"]]


def demoted(report):
    report["observations"].append(report["findings"].pop() | {"reason": "It is fine."})


def dropped(report):
    report["observations"].clear()


def inflated(report):
    report["coverage"]["tied"] += 1


def reweighed(report):
    step = next(s for s in report["observations"][0]["trail"] if s["tool"] == "weigh_numbers")
    step["result"]["weight"] -= 1


@pytest.mark.parametrize("tamper", [None, demoted, dropped, inflated, reweighed])
def test_verify_replays_findings_observations_and_coverage(slipped, run, tmp_path, tamper):
    result = slipped.audit("tieout")
    assert (len(result.findings), len(result.observations)) == (1, 1)
    report = result.model_dump(mode="json")
    if tamper:
        tamper(report)
    (tmp_path / "report.json").write_text(json.dumps(report))
    verified = run("verify", tmp_path / "report.json", slipped.write())
    assert verified.returncode == (1 if tamper else 0), verified.stdout + verified.stderr


@pytest.mark.parametrize("table", [inventory, segments, allowance, earnings])
def test_any_material_change_to_a_tied_number_gives_a_finding(draft, table):
    table(draft)
    dice, right = random.Random(1), list(draft.facts)
    places = [n for n, fact in enumerate(right) if "unitRef" in fact[3]]
    for place in dice.sample(places, 6):
        name, value, context, extra = right[place]
        wrong = round(
            float(value) * dice.choice([0.63, 0.87, 1.14, 1.9]), extra["decimals"] or None
        )
        draft.facts = [*right[:place], (name, wrong, context, extra), *right[place + 1 :]]
        assert len(draft.audit("tieout").findings) == 1, (name, wrong)


def test_a_finding_and_its_repair_give_one_value(draft):
    earnings(draft)
    change(draft, "EarningsPerShareBasic", YEAR, "3.10")
    result = draft.audit("tieout")
    assert str(result.causes[0].proposed) == result.findings[0].focus.expected == "2.75"


@pytest.mark.parametrize(
    ("value", "outcome"), [(17_592, "fixed"), (25_000, "remaining"), (17_602, "remaining")]
)
def test_a_tie_is_fixed_only_when_it_holds(draft, value, outcome):
    inventory(draft)
    change(draft, WORK, NOW, 15_792)
    old = draft.audit("tieout")
    change(draft, WORK, NOW, value)
    diff = compare(old, draft.audit("tieout"))
    kinds = ("fixed", "remaining", "introduced", "not_rechecked")
    assert [kind for kind in kinds for _ in getattr(diff, kind)] == [outcome]
