from collections.abc import Container, Iterator
from datetime import date
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.paths import Path, below, net_weights
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, Concept, concepts, local_name

RULE = dqc_rule(
    "0043",
    "Incorrect calculation weights in operating cash flows",
    kind="structure",
    severity="error",  # what foots with the wrong weight has a value with the wrong sign
    idle="the filing has no calculation of operating cash flow",
    relies_on=("calculations",),
)

_OPERATING = "us-gaap:NetCashProvidedByUsedInOperatingActivities"
_CONTINUING = f"{_OPERATING}ContinuingOperations"
_DISCONTINUED = "us-gaap:IncomeLossFromDiscontinuedOperationsNetOfTax"
_LISTS = {name: frozenset(concepts(names)) for name, names in data("0043").items()}


@RULE.assertion(9875)
def parents_share_has_the_sign(env: Environment) -> Conditions:
    """The parent's share of income from discontinued operations must have the sign of the whole,
    unless a noncontrolling interest is reported."""
    for share in env.numbers_of(f"{_DISCONTINUED}AttributableToReportingEntity"):
        others = env.aligned(share, f"{_DISCONTINUED}AttributableToNoncontrollingInterest")
        for whole in () if any(f.amount for f in others) else env.aligned(share, _DISCONTINUED):
            yield require(
                share.amount * whole.amount >= 0,
                share,
                "{reported}, but {whole:label} is {whole}, and no noncontrolling interest explains "
                "the opposite signs. Correct one sign, or tag the noncontrolling interest's share "
                f"as {_DISCONTINUED}AttributableToNoncontrollingInterest.",
                whole=whole,
            ).citing(related=[whole])


@RULE.assertion(9873)
def discontinued_income_is_deducted(env: Environment) -> Conditions:
    """That income must not be added into the operating cash flow of continuing operations."""
    text = (
        "{subject:line} is added into the operating cash flow of continuing operations, which "
        f"excludes it. Deduct it, or tag the total as {_OPERATING}."
    )
    for line, weight, path in _lines(env, _CONTINUING):
        if line in _LISTS["discontinued_income"]:
            yield require(weight <= 0, line, text).at(path[0].role, detail=_CONTINUING).citing(path)


@RULE.assertion(9873)
def income_is_added(env: Environment) -> Conditions:
    """In the calculation of operating cash flow, income must be added."""
    if _CONTINUING in below(env.graph, CALCULATION, [_OPERATING]):
        return
    text = (
        "{subject:line} is deducted in operating cash flow, which starts from income. Give it a "
        "weight of +1 and tag a loss as a negative value; or, if discontinued operations are being "
        f"taken out, tag the total as {_CONTINUING}."
    )
    income = _income(env)
    for line, weight, path in _lines(env, _OPERATING):
        if line in income:
            yield require(weight >= 0, line, text).at(path[0].role, detail=_OPERATING).citing(path)


@RULE.assertion()
def adjustments_follow_their_balance(env: Environment) -> Conditions:
    """Debit adjustments must be added and credit adjustments deducted, counting weights through
    every subtotal."""
    if not (totals := env.facts_of(_OPERATING) or env.facts_of(_CONTINUING)):
        return
    # A wrong weight affects every period, and is reported once.
    total = max(totals, key=lambda f: (-len(f.dimensions), f.period.end or date.min, f.period.days))
    income = _income(env) | _LISTS["either_way"]
    if total.concept == _OPERATING:
        income |= {c.name for c in _own_credits(env, "netincome") if c.is_monetary}
    for line, weight, path in _lines(env, total.concept, stop=income):
        if line not in income and (balance := env.filing.dts.concepts[line].balance):
            right = 1 if balance == "debit" else -1
            condition = require(
                weight * right > 0,
                total,
                "The calculation of {subject:line} {does} {line:line}, a {balance}. Going from "
                "income to cash, a {balance} is {should}: make it count once, as {right:+}, and "
                "check the sign of its values.",
                does="adds" if weight > 0 else "deducts" if weight else "both adds and deducts",
                should="added back" if right > 0 else "deducted",
                line=line,
                balance=balance,
                right=right,
            ).numbered(7488 if total.concept == _OPERATING else 6833)
            yield condition.at(path[0].role, detail=line).citing(path)


def _lines(
    env: Environment, total: str, stop: Container[str] = ()
) -> Iterator[tuple[str, Decimal, Path]]:
    """What adds into a total in each role, with its net weight."""
    for role in dict.fromkeys(arc.role for arc in env.graph.children(CALCULATION, total)):
        weights = net_weights(env.graph, total, role)
        for line, path in below(env.graph, CALCULATION, [total], role, stop).items():
            yield line, weights[line], path


def _income(env: Environment) -> frozenset[str]:
    investees = {c.name for w in ("equitymethod", "equityincomeloss") for c in _own_credits(env, w)}
    own = {concept.name for concept in _own_credits(env, "incomeloss")} - investees
    return _LISTS["discontinued_income"] | _LISTS["other_income"] | own


def _own_credits(env: Environment, word: str) -> list[Concept]:
    own = (c for c in env.filing.dts.concepts.values() if not c.standard and c.balance == "credit")
    return [concept for concept in own if word in local_name(concept.name).lower()]
