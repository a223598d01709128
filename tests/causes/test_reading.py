"""A proof leaves out the rules that never read a changed amount. That must change nothing."""

import pytest

from auditflow.audit import load
from auditflow.environment.reading import EVERY_FACT, noting_reads
from auditflow.rules.catalog import select_rules
from auditflow.rules.sweep import sweep
from auditflow.xbrl.amounts import ZERO

AXIS = "srt:RangeAxis"


def ending(swept):
    return swept.status, swept.reason, {case: c.outcome for case, c in swept.checks.items()}


@pytest.mark.parametrize("name", ["pebk-q1-2024", "rcat-q3-2024", "gure-fy-2023", "nbh"])
def test_a_rule_ends_as_before_when_every_amount_that_it_did_not_read_changes(shared, name):
    env = load(shared / "filings" / f"{name}.zip", offline=True)
    numbers = [f for f in env.facts if f.value is not None and len(env.duplicates(f)) == 1]
    spared = 0
    for rule in select_rules("dqc"):
        before = sweep(env, rule)
        unread = [fact for fact in numbers if not before.may_have_read([fact])]
        spared += bool(unread)
        for change in (lambda amount: -1000 * amount - 7, lambda _: ZERO) if unread else ():
            copy = env.edited(fact._replace(value=change(fact.amount)) for fact in unread)
            assert copy.has_structure_of(env)
            assert ending(sweep(copy, rule)) == ending(before), rule.number
    assert spared > len(select_rules("dqc")) / 2


@pytest.mark.parametrize(
    ("query", "read"),
    [
        (lambda env, fact: env.facts, EVERY_FACT),
        (lambda env, fact: env.conflicts(), EVERY_FACT),
        (lambda env, fact: env.facts_on(AXIS), AXIS),
        (lambda env, fact: env.numbers_of("us-gaap:Land"), "us-gaap:Land"),
        (lambda env, fact: env.aligned(fact, "us-gaap:Land"), "us-gaap:Land"),
        (lambda env, fact: env.breakdown(fact), "us-gaap:Cash"),
        (lambda env, fact: env.duplicates(fact), "us-gaap:Cash"),
    ],
)
def test_a_query_is_noted_even_when_its_answer_is_remembered(draft, query, read):
    draft.fact("Cash", 60)
    env = load(draft.write(), offline=True)
    [fact] = env.facts_of("us-gaap:Cash")
    for _ in range(2):
        _, reads = noting_reads(lambda: env.remember("key", lambda: query(env, fact)))
        assert reads.names() == {read}
