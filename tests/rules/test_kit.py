"""What the kit's runner does for every rule."""

import pytest

from auditflow.audit import audit_environment, load
from auditflow.plugin import Rule, UndecidedError, all_but, at_most, only, require
from auditflow.rules.catalog import all_rules, select_rules

GOODWILL = "us-gaap:Goodwill"


def audit(draft, *tests, **options):
    rule = Rule("ACME1", "Ours")
    for number, test in enumerate(tests, 1):
        rule.assertion(number, **options)(test)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(all_rules(), rule.number, rule)
        return audit_environment(load(draft.write(), offline=True), [rule])


def no_goodwill(env):
    for fact in env.numbers_of(GOODWILL):
        yield require(not fact.value, fact, "{reported}.")


@pytest.fixture
def draft(draft):
    draft.fact("Goodwill", 600)
    draft.fact("Assets", 500)
    return draft


@pytest.mark.parametrize(
    ("options", "status", "skips"),
    [
        ({"forms": only("10-K|20-F")}, "failed", []),
        ({"forms": only("10-Q")}, "not_applicable", []),
        ({"forms": all_but("10-K")}, "not_applicable", []),
        ({"forms": only("10-Q", "only a quarter")}, "not_applicable", ["only a quarter"]),
        ({"since": 2025, "until": 2025}, "failed", []),
        ({"since": 2026}, "not_applicable", []),
        ({"until": 2024}, "not_applicable", []),
    ],
)
def test_forms_and_years(draft, options, status, skips):
    [rule] = audit(draft, no_goodwill, **options).rules
    assert (rule.status, [skip.reason for skip in rule.skipped]) == (status, skips)


@pytest.mark.parametrize(
    ("forms", "status"),
    [(only("10-K"), "undecided"), (all_but("8-K", "why"), "undecided"), (all_but("8-K"), "failed")],
)
def test_a_cover_without_a_form(draft, forms, status):
    draft.facts = [fact for fact in draft.facts if fact[0] != "dei:DocumentType"]
    assert audit(draft, no_goodwill, forms=forms).rules[0].status == status


@pytest.mark.parametrize("error", [UndecidedError("its list is missing"), KeyError("a fault")])
def test_an_assertion_that_stops_does_not_stop_the_next(draft, error):
    def stops(env):
        raise error

    result = audit(draft, stops, no_goodwill)
    assert [finding.rule for finding in result.findings] == ["ACME1.2"]
    assert error.args[0] in result.rules[0].reason


def test_a_subject_that_stops_does_not_stop_the_next(draft):
    def test(env, concept):
        if concept != GOODWILL:
            raise UndecidedError("its list is missing")
        yield from no_goodwill(env)

    result = audit(draft, test, each=lambda env: ["us-gaap:Assets", GOODWILL])
    assert (len(result.findings), result.rules[0].reason) == (1, "its list is missing")


def test_a_message_is_filled_from_the_filing_and_its_braces_stay_text(draft):
    def test(env):
        [goodwill], [assets] = env.numbers_of(GOODWILL), env.numbers_of("us-gaap:Assets")
        text = "{reported}, {gap} than {limit:label}, {limit}. {words}"
        yield at_most(goodwill, assets, text, words="{gap}")

    [finding] = audit(draft, test).findings
    assert finding.message == '"Goodwill" is reported as 600, 100 more than "Assets", 500. {gap}'


@pytest.mark.parametrize(
    ("method", "status"), [("unless", "not_applicable"), ("excused_if", "passed")]
)
def test_only_unless_skips_what_holds(draft, method, status):
    def test(env):
        yield getattr(require(True, GOODWILL, "{never filled}"), method)(True, "an exception")

    assert audit(draft, test).rules[0].status == status


def test_a_place_may_be_given_in_steps(draft):
    def test(env):
        for detail in "xy":
            yield (
                require(False, env.numbers_of(GOODWILL)[0], "No.").at(detail=detail).at(axis="a:A")
            )

    cases = [(f.case.axis, f.case.detail) for f in audit(draft, test).findings]
    assert cases == [("a:A", "x"), ("a:A", "y")]


def test_a_family_selects_its_rules_and_each_states_its_requirement():
    dqc, ties = select_rules("dqc"), select_rules("tieout")
    assert all(rule.number.isdigit() for rule in dqc)
    assert all(rule.number.startswith("TIE-") for rule in ties)
    rules = [*dqc, *ties, *select_rules("validity")]
    assert rules == list(all_rules().values())
    assert all(assertion.requirement for rule in rules for assertion in rule.assertions)
