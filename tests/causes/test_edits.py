"""A repair as data: `causes[].edits`."""

import json

import pytest
from support.draft import BEFORE, NOW, SUM, YEAR
from support.repairs import assert_repair_holds

from auditflow import AuditResult
from auditflow.audit import audit_environment, load
from auditflow.rules.catalog import select_rules
from auditflow.store import Store
from auditflow.xbrl.spans import locate

PRODUCTS = "srt:ProductOrServiceAxis"


def edits(result):
    return json.loads(result.model_dump_json())["causes"][0]["edits"]


def assert_the_json_clears_its_findings(env, rules):
    result = AuditResult.model_validate_json(audit_environment(env, rules).model_dump_json())
    cases = {finding.id: finding.case.as_case() for finding in result.findings}
    assert result.causes
    for cause in result.causes:
        assert_repair_holds(env, rules, cause.edits, [cases[id] for id in cause.resolves])
    return result


def moved(sheet):
    draft = sheet(Inventory=None)
    draft.fact("Inventory", 250_869, BEFORE)
    return draft


def with_products(draft, listed, **amounts):
    draft.cube("Income", ["Revenues"], {PRODUCTS: [f"ex:{name}Member" for name in listed]})
    draft.fact("Revenues", 93_537, YEAR)
    for name, amount in ({"Tools": 61_407, "Parts": 23_958, "Service": 8_172} | amounts).items():
        draft.fact("Revenues", amount, YEAR, {PRODUCTS: f"ex:{name}Member"})
    return draft


def calculated(sheet, **weights):
    return sheet(assets={"AssetsCurrent": 1, "Plant": 1, "Goodwill": 1} | weights)


def reversed_line(sheet):
    assets = {"AssetsCurrent": 1, "Plant": 1, "Goodwill": -1}
    return sheet(assets=assets, Goodwill=(-77_350, -79_016))


@pytest.mark.parametrize(
    ("write", "kinds"),
    [
        (lambda sheet, _: sheet(Goodwill=-77_350), ["sign"]),
        (lambda sheet, _: sheet(Inventory=(250_869_000, 231_445_000)), ["scale", "scale"]),
        (lambda sheet, _: sheet(Receivables=69_541), ["value"]),
        (lambda sheet, _: sheet(Cash=(388_120, 412_733)), ["value", "value"]),
        (lambda sheet, _: moved(sheet), ["context"]),
        (lambda sheet, _: sheet(Inventory=None), ["add_fact"]),
        (lambda sheet, _: calculated(sheet, Cash=1), ["remove_arc"]),
        (lambda sheet, _: sheet(assets={"AssetsCurrent": 1, "Plant": 1}), ["add_arc"]),
        (lambda sheet, _: reversed_line(sheet), ["sign", "sign", "arc", "arc"]),
        (lambda _, draft: with_products(draft, ["Tools", "Parts"]), ["add_arc"]),
        (
            lambda _, draft: with_products(
                draft, ["Tools", "Parts", "Service", "Goods"], Goods=85_365
            ),
            ["arc", "arc"],
        ),
    ],
)
def test_each_kind_of_edit_clears_its_findings_when_read_from_the_json(sheet, draft, write, kinds):
    env = load(write(sheet, draft).write(), offline=True)
    result = assert_the_json_clears_its_findings(env, select_rules("core"))
    assert [edit.kind for edit in result.causes[0].edits] == kinds


def test_the_edits_of_a_damaged_real_filing_clear_their_findings(shared):
    env = load(shared / "planted" / "tenx-q2-2023.zip", offline=True)
    assert_the_json_clears_its_findings(env, select_rules("all"))


def test_an_edit_says_how_the_tag_is_written_and_finds_it(draft):
    draft.fact("Cash", 5)
    draft.fact("Goodwill", -310, decimals=-3, scale=3, id="g")
    path = draft.write(inline=True)
    env = load(path, offline=True)
    [edit] = edits(audit_environment(env, select_rules("0015")))
    fact = env.filing.facts[edit["fact"]]
    before = {
        "concept": "us-gaap:Goodwill",
        "entity": fact.entity,
        "period": NOW,
        "dimensions": {},
        "unit": "USD",
        "decimals": "-3",
        "value": "-310000",
    }
    assert edit == {
        "kind": "sign",
        "fact": fact.id,
        "location": {"file": "ex.htm", "line": fact.line, "id": "g"},
        "tag": {"index": fact.tag_index, "scale": 3, "sign": "-", "format": None, "printed": "310"},
        "before": before,
        "after": before | {"value": "310000"},
        "changes_figure": False,
    }
    [span] = locate(env.filing, [fact])
    assert path.read_bytes()[span.text_start : span.text_end] == b"310"


def test_a_changed_weight_is_one_edit_and_two_changes(sheet, draft):
    draft.declare("Assets", balance="debit")
    draft.declare("Plant", balance="debit")
    result = calculated(sheet, Plant=-1).audit()
    [edit] = edits(result)
    assert (edit["before"]["weight"], edit["location"]["file"]) == ("-1", "ex.xsd")
    assert edit["after"] == edit["before"] | {"weight": "1"}
    assert [change.split()[0] for change in result.causes[0].changes] == ["Remove", "Add"]


def test_an_arcs_order_may_be_too_large_to_write_out(sheet):
    draft = sheet()
    draft.arc(SUM, "Balance", "Assets", "Cash", weight=1, order="1E+5000000")
    [edit] = edits(draft.audit())
    assert (edit["kind"], edit["before"]["order"]) == ("remove_arc", "1E+5000000")


def test_every_copy_of_a_fact_has_an_edit_of_its_own(sheet):
    draft = sheet(Cash=-412_733)
    draft.fact("Cash", -413_000, decimals=-3)
    one, other = edits(draft.audit())
    assert (one["after"]["value"], other["after"]["value"]) == ("412733", "413000")
    assert one["tag"]["index"] != other["tag"]["index"]


def test_edits_survive_the_store(sheet):
    result = reversed_line(sheet).audit()
    with Store() as store:
        stored = store.load(store.save(result))
    assert [edit["kind"] for edit in edits(stored)] == ["sign", "sign", "arc", "arc"]
    assert stored.causes == result.causes


def test_a_result_without_edits_still_loads(sheet):
    data = json.loads(sheet(Goodwill=-77_350).audit().model_dump_json())
    del data["causes"][0]["edits"]
    assert AuditResult.model_validate(data).causes[0].edits == []
