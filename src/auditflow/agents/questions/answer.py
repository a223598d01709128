"""Writing the answer from a question's plan and the results of its checks."""

from decimal import Context

from auditflow.agents.questions.citing import Citations
from auditflow.agents.questions.keywords import rules_of
from auditflow.agents.questions.plan import Pair, Plan
from auditflow.agents.questions.reading import Reading
from auditflow.agents.questions.unchecked import listed
from auditflow.agents.questions.verdict import elsewhere, subject_of, verdict_on
from auditflow.environment import Environment
from auditflow.results import AuditResult, RuleResult
from auditflow.results.question import CitedFact, Movement, ShownTie
from auditflow.rules.kit.rule import Kind
from auditflow.rules.model import Verdict
from auditflow.xbrl.amounts import EXACT, plain, rounded

_KINDS: dict[Kind, str] = {"sum": "sums", "sign": "negative values"}
_NO_ASSURANCE = {
    "value": "This is a look-up, not a check that the figures are right.",
    "changes": "The movements are as reported, not checked.",
}


def worded(
    env: Environment, reading: Reading, plan: Plan, result: AuditResult
) -> tuple[Verdict, str]:
    gaps, said = list(dict.fromkeys(plan.gaps)), list(dict.fromkeys(plan.said))
    observed = _observed(result)
    verdict: Verdict
    if reading.kind == "check":
        # A tie that fails is no support, even where the auditors doubt that a number is wrong.
        is_of_ties = reading.topics or (not reading.rules and (plan.asked or reading.asks_if_right))
        made = result.model_copy(update={"rules": [_without_observed(r) for r in result.rules]})
        verdict, opening = verdict_on(made, gaps + observed if is_of_ties else gaps)
        sentences = [opening, *_kinds_checked(reading), *([] if is_of_ties else observed), *said]
    else:
        failed = [subject_of(f) for f in result.findings if f.verdict == "violation"]
        is_open = gaps or observed or plan.asked or any(r.is_incomplete for r in result.rules)
        is_clear = reading.kind == "unsupported" and not is_open
        verdict = "violation" if failed else "consistent" if is_clear else "undecided"
        findings = (
            [f"{_count(len(failed), 'finding')} on this: {listed(failed)}."] if failed else []
        )
        sentences = [*said, *gaps, *findings, *observed, _NO_ASSURANCE.get(reading.kind, "")]
    return verdict, " ".join(filter(None, sentences)) + elsewhere(env, result)


def cited(
    env: Environment, reading: Reading, plan: Plan
) -> tuple[list[CitedFact], list[ShownTie], list[Movement]]:
    citations = Citations(env)
    movements = [_movement(citations, pair) for pair in plan.pairs]
    for fact in plan.asked:
        citations.cite(fact, asked=True)
    # The sums of a whole filing are an audit's workpaper, and no answer.
    is_narrow = reading.kind != "changes" and (reading.is_named or reading.topics)
    ties = citations.ties(c for c in plan.checks if is_narrow or c.outcome == "violation")
    return citations.facts, ties, movements


def _kinds_checked(reading: Reading) -> list[str]:
    """So that a word which was taken for a kind of check cannot pass for more."""
    kinds = [name for kind, name in _KINDS.items() if set(rules_of(kind)) <= set(reading.rules)]
    return [f"The question was taken to be about {' and '.join(kinds)}."] if kinds else []


def _observed(result: AuditResult) -> list[str]:
    if not result.observations:
        return []
    subjects = listed([subject_of(observation) for observation in result.observations])
    number = _count(len(result.observations), "observation")
    return [f"{number}, where a tie fails but the auditors doubt a mistake: {subjects}."]


def _without_observed(rule: RuleResult) -> RuleResult:
    """So that no tie that fails is counted among the checks that pass."""
    return rule.model_copy(update={"checked": rule.checked - rule.observed})


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _movement(citations: Citations, pair: Pair) -> Movement:
    now, before = pair.fact.amount, pair.earlier.amount
    change = EXACT.subtract(now, before)
    share = Context().divide(change, before).scaleb(2) if now > 0 and before > 0 else None
    return Movement(
        statement=pair.statement,
        fact=citations.cite(pair.fact, asked=True),
        earlier=citations.cite(pair.earlier, asked=True, filing=pair.filing),
        change=plain(change),
        percent=None if share is None else plain(rounded(share, 1)),
    )
