import pytest

from auditflow.audit import EXAMPLE, load
from auditflow.tools.registry import ToolCall, observe

NOW = "2025-09-30"


@pytest.fixture
def call():
    env = load(EXAMPLE, offline=True)

    def call(tool, **arguments):
        observation = observe(env, ToolCall(tool, arguments))
        return observation.error or observation.result

    return call


def test_a_total_can_be_redone_from_a_search(call):
    total = call("search_concepts", text="current assets total").items[0].concept
    children = call("calculation_children", concept=total, statement="Balance Sheets").items
    facts = [call("find_facts", concept=arc.target, period=NOW).items[0] for arc in children]
    added = call("weighted_sum", terms=[{"fact": fact.fact} for fact in facts])
    assert (added.value, added.low, added.high) == ("26495000", "26493500", "26496500")
    assert call("rounding_interval", fact=facts[0].fact).low == "8314500"


def test_the_structure_can_be_walked(call):
    assert call("describe_concept", concept="Assets").balance == "debit"
    assert call("calculation_parents", concept="AssetsCurrent").items[0].source == "us-gaap:Assets"
    members = call("axis_members", axis="ProductOrServiceAxis").items
    assert [member.label for member in members] == ["Products", "Services", "Subscriptions"]
    assert call("list_statements", concept="Assets").items[0].title == "Balance Sheets"
    lines = call("statement_lines", statement="Balance Sheets").items
    assert next(line.label for line in lines if line.is_total).startswith("Total")
    assert call("list_periods", concept="Assets").items[0].period == NOW
    path = call("concept_path", source="Assets", target="InventoryNet").items
    assert [arc.target for arc in path] == ["us-gaap:AssetsCurrent", "us-gaap:InventoryNet"]
    assert call("standard_calculations", concept="Assets").total > 0


def test_pages_are_bounded_and_together_complete(call):
    offset, found = 0, []
    while offset is not None:
        page = call("search_concepts", text="", offset=offset)
        assert len(page.items) <= 25
        found += [match.concept for match in page.items]
        offset = page.next_offset
    assert len(set(found)) == page.total > 25


@pytest.mark.parametrize(
    ("tool", "arguments", "mend"),
    [
        ("guess", {}, "use one of search_concepts"),
        ("find_facts", {"name": "Assets"}, "find_facts takes concept, period"),
        ("find_facts", {"concept": "Assetts"}, "did you mean us-gaap:Assets"),
        ("rounding_interval", {"fact": -1}, "take ids from find_facts"),
        ("statement_lines", {"statement": "Statements"}, "several statements"),
        ("check_rule", {"rule": "7"}, "choose among"),
    ],
)
def test_a_misuse_says_how_to_mend_the_call(call, tool, arguments, mend):
    assert mend in call(tool, **arguments)
