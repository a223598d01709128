from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.relation import Relation, Term, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.securities import WITH_INTEREST, WITHOUT_INTEREST, Balance, Measures
from auditflow.rules.kit import Condition, Conditions, compare
from auditflow.rules.wording import quoted
from auditflow.xbrl.amounts import ONE, grouped
from auditflow.xbrl.values import CALCULATION, Decimals, Fact

RULE = dqc_rule(
    "0140",
    "Debt securities from amortized cost to fair value",
    kind="sum",
    idle="no available-for-sale debt securities have a cost, unrealized gains and a fair value",
)

_GAIN, _LOSS = (
    f"us-gaap:AvailableForSaleDebtSecuritiesAccumulatedGrossUnrealized{side}BeforeTax"
    for side in ("Gain", "Loss")
)
_SLACK = 4
_FINEST = 5  # decimals


class _Reconciliation(NamedTuple):
    number: int
    measures: Measures

    def subjects(self, env: Environment) -> list[Fact]:
        return env.numbers_of(_GAIN)

    def test(self, env: Environment, gain: Fact) -> Conditions:
        cost, allowance, net_cost, fair_value = (_given(env, gain, b) for b in self.measures)
        if not fair_value or not (cost or net_cost):
            return
        loss = env.lines_beside(gain, _LOSS)
        start = added(net_cost) or added(cost) + added(allowance, -ONE)
        # A balance that is the sum of two parts has no precision of its own.
        whole = [b[0] for b in (cost, allowance, net_cost, loss) if len(b) == 1]
        decimals = min(_FINEST, coarsest(gain, *whole))
        terms = start + added([gain]) + added(loss, -ONE)
        condition = _message(env, _equal(fair_value, terms, decimals))
        condition.reported_on((cost or allowance or net_cost)[0])  # as the DQC has it
        if condition.fails:
            explained = self._is_explained(env, gain, cost, net_cost, decimals)
            condition.unless(explained, "the filer's calculation has further lines that explain it")
        yield condition

    def _is_explained(
        self, env: Environment, at: Fact, cost: list[Fact], net_cost: list[Fact], decimals: Decimals
    ) -> bool:
        """Whether the filer's calculation from fair value to cost has more lines, and adds up."""
        usual = {_GAIN, _LOSS, *self.measures.allowance, *self.measures.fair_value}
        totals = ((self.measures.cost.total, cost), (WITH_INTEREST.net_cost.total, net_cost))
        for name, total in totals:
            if lines := self._calculation(env, name):
                terms = tuple(Term(w, f) for line, w in lines for f in env.lines_beside(at, line))
                is_usual = usual.issuperset(line for line, _ in lines)
                return not is_usual and (not total or _equal(total, terms, decimals).holds)
        return False

    def _calculation(self, env: Environment, total: str) -> list[tuple[str, Decimal]]:
        """One that is in several roles counts once."""
        arcs = env.graph.children(CALCULATION, total)
        roles = {arc.role for arc in arcs if arc.target == self.measures.fair_value.total}
        return list(dict.fromkeys((arc.target, arc.weight) for arc in arcs if arc.role in roles))


RULE.table(
    """The fair value of available-for-sale debt securities must equal their amortized cost, less
    the allowance for credit losses, plus unrealized gains, less unrealized losses, to within four
    units of precision. This holds with accrued interest and without it. Current and noncurrent
    parts stand in for a missing total. It is excused where the filer's calculation from fair value
    to cost has further lines, and adds up.""",
    _Reconciliation(9861, WITH_INTEREST),
    _Reconciliation(9862, WITHOUT_INTEREST),
)


def _given(env: Environment, at: Fact, balance: Balance) -> list[Fact]:
    total = env.lines_beside(at, balance.total)
    return total or env.lines_beside(at, balance.current, balance.noncurrent)


def _equal(parts: list[Fact], terms: tuple[Term, ...], decimals: Decimals) -> Relation:
    first, *rest = parts
    decimals = decimals if rest else min(decimals, first.decimals)
    return Relation("identity", first, "=", terms + added(rest, -ONE), decimals, _SLACK)


def _message(env: Environment, relation: Relation) -> Condition:
    def lines() -> Iterator[str]:
        for weight, fact in relation.terms:
            sign = "plus" if weight > 0 else "less"
            yield f"{sign} {quoted(env, fact.concept)} of {grouped(fact.amount)}"

    return compare(
        relation,
        "{reported}, which is {gap} than {lines}, which come to {computed}. Correct the wrong "
        "value or sign: gains and losses are both tagged as positive. If the table has a further "
        "column, add it to the calculation of amortized cost.",
        lines=lambda: ", ".join(lines()).removeprefix("plus "),
    )
