"""The tools that gather the evidence on a tie that fails: one for each junior."""

from auditflow.environment import Environment
from auditflow.results.base import Amount, Shape
from auditflow.results.case import CaseName
from auditflow.results.evidence import FactView
from auditflow.rules.model import Source
from auditflow.rules.tieout.family import log_odds, weight
from auditflow.tools.base import Tool
from auditflow.tools.cases import find_check
from auditflow.xbrl.amounts import plain


class WeighedIndicator(Shape):
    name: str
    says: str
    weight: float  # log odds that a number is wrong; negative if it speaks against that


class Weighing(Shape):
    case: CaseName
    holds: bool | None  # null where the case was not checked
    fact: FactView | None
    expected: Amount | None
    indicators: list[WeighedIndicator]  # empty unless the case is a tie that fails
    weight: float  # their sum


class StructureWeighing(Weighing):
    pass


class NumbersWeighing(Weighing):
    pass


def weigh_structure(env: Environment, arguments: CaseName) -> StructureWeighing:
    """For a tie that fails, say whether the filing's structure requires it to hold: what declares
    it, whether one table shows its figures together, and whether all its parts have values."""
    return StructureWeighing(**vars(_weigh(env, arguments, "structure")))


def weigh_numbers(env: Environment, arguments: CaseName) -> NumbersWeighing:
    """For a tie that fails, say what the numbers show: whether it holds in other columns, whether
    one slip would close it, and whether the same figure breaks other ties or passes them."""
    return NumbersWeighing(**vars(_weigh(env, arguments, "numbers")))


def _weigh(env: Environment, name: CaseName, source: Source) -> Weighing:
    check = find_check(env, name)
    own = [i for i in check.indicators if i.source == source and check.outcome == "violation"]
    own.sort(key=lambda indicator: -abs(weight(indicator)))
    return Weighing(
        case=CaseName.of(check.case),
        holds={"consistent": True, "violation": False}.get(check.outcome),
        fact=FactView.of(env, check.fact, check.case.statement) if check.fact else None,
        expected=None if check.expected is None else plain(check.expected),
        indicators=[WeighedIndicator(name=i.name, says=i.text, weight=weight(i)) for i in own],
        weight=log_odds(own),
    )


TOOLS = [Tool.of("rules", weigh_structure), Tool.of("arithmetic", weigh_numbers)]
