"""Wording that every format of the report shares."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import PurePath

from auditflow.environment.presentation import plain_label
from auditflow.report.escapes import with_labels_unescaped
from auditflow.results import AuditResult, Cause, Finding, RuleResult, Versions
from auditflow.results.causes import findings_of
from auditflow.results.evidence import Arithmetic, FactView, Location
from auditflow.results.history import HISTORY_RULE, EarlierSource
from auditflow.results.nothing_checked import checked_nothing, checks_made
from auditflow.results.review import EarlierReview, Review
from auditflow.results.validators import ValidatorOpinion, ValidatorResult
from auditflow.rules.catalog import is_tie, is_validator
from auditflow.rules.validity.official import AUTHORS
from auditflow.rules.wording import readable

MAX_LISTED = 5  # more rule numbers than this are noise in a one-line outcome
NO_TIE_OUT = "No number is tied: an earlier release made this audit."
TIED_MEANS = "A number is tied when a tie that holds would fail if it were materially wrong."
OBSERVATION_MEANS = (
    "These ties fail, but the auditors found a reason, or too little to call a number wrong."
)
ONE_FINDING = "Ties that fail because of one figure are one finding, under one of their rules."
TIE_LEGEND = (
    "On a tie that fails, the compliance auditor weighs whether the filing's structure says it "
    "should hold, and the forensic auditor whether the numbers point to a slip. Together they give "
    "the chance that a number is wrong: above one half, it is a finding."
)
RANK_LEGEND = (
    "An error is a wrong number or a reason to refuse the filing, and a warning bad modelling. The "
    "company's size is the larger of its assets and revenue; for a count of shares, its shares."
)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(clause: str | None) -> str:
    """Errors and reasons are written to follow a colon. One may start with a file's name."""
    if not clause:
        return ""
    start = clause[0].upper() if clause.partition(" ")[0].isalpha() else clause[0]
    return f"{start}{clause[1:].rstrip('.')}."


def period(text: str | None) -> str:
    return (text or "").replace("/", " to ")


def file_name(source: str) -> str:
    return PurePath(source).name or source


def place(location: Location) -> str:
    tag = f', id="{location.id}"' if location.id else ""
    if location.id and len(location.id) > 40:  # some software's differ only at the end
        tag = f', id ending "{location.id[-24:]}"'
    return f"{location.file}, line {location.line}{tag}" if location.line else location.file


def members(finding: Finding, dimensions: Mapping[str, str] | None) -> str:
    names = (finding.labels.get(member, member) for member in (dimensions or {}).values())
    return ", ".join(map(plain_label, names))


def words(fact: FactView) -> str:
    """The value of a fact that is not a number."""
    return readable(fact.text) if fact.text else "nil"


def part_label(finding: Finding, fact: FactView, dated: Callable[[str], str] = period) -> str:
    """A fact, by what sets it apart from the finding's own."""
    is_own, sums = fact.fact == finding.fact, finding.arithmetic
    if sums and is_tie(finding.case.rule):
        return _tie_part_label(finding, fact, sums, dated)
    if is_own and sums and sums.basis != "dimension":
        return fact.label
    own = {} if is_own else finding.dimensions or {}
    named = members(finding, {a: m for a, m in fact.dimensions.items() if own.get(a) != m})
    when = "" if fact.period == finding.period else dated(fact.period)
    label = "" if fact.concept == finding.concept and (named or when) else fact.label
    return ", ".join(filter(None, (label, named, when)))


def _tie_part_label(
    finding: Finding, fact: FactView, sums: Arithmetic, dated: Callable[[str], str]
) -> str:
    """By what sets it apart from the total, since the finding may be on any of the parts."""
    total = sums.total
    own = {axis: m for axis, m in fact.dimensions.items() if total.dimensions.get(axis) != m}
    named, is_earlier = members(finding, own), fact.period != total.period
    when = dated(fact.period) if is_earlier and fact.concept == total.concept else ""
    label = "" if fact.concept == total.concept and named else fact.label
    return ", ".join(filter(None, (label, named, when)))


def bound(finding: Finding) -> str:
    """What goes before the expected amount, where that is a limit."""
    sums = finding.arithmetic
    if sums and sums.total.fact != finding.fact:  # then it is a part, bounded from the other side
        return {">=": "at most", "<=": "at least"}.get(sums.comparison, "")
    return limit(sums) if sums and finding.expected == Decimal(sums.computed) else ""


def limit(sums: Arithmetic) -> str:
    return {">=": "at least", "<=": "at most"}.get(sums.comparison, "")


def total_label(finding: Finding, sums: Arithmetic, dated: Callable[[str], str] = period) -> str:
    """Some rules report a finding on another fact than the one that their arithmetic tests."""
    total = sums.total
    if total.fact == finding.fact:
        return "Reported"
    when = "" if total.period == finding.period else f", {dated(total.period)}"
    return f"Reported: {total.label}{when}"


def causes_of(result: AuditResult, finding: Finding) -> list[Cause]:
    """Best first."""
    return [with_labels_unescaped(c) for c in result.causes if finding.id in findings_of(c)]


def validator_run(run: ValidatorResult) -> str:
    rule_set = f" with {run.rule_set}" if run.rule_set else ""
    found = f"{count(run.errors, 'error')} and {count(run.warnings, 'warning')}"
    failed = f"; {count(len(run.failures), 'check')} that it could not make" if run.failures else ""
    return f"{AUTHORS[run.validator]} {run.version}{rule_set}: {found}{failed}."


def validator_opinion(opinion: ValidatorOpinion) -> str:
    author = AUTHORS[opinion.validator]
    said = {
        "confirmed": f"{author} confirms this",
        "validator_only": f"{author} reports this",
        "not_reported": f"{author} disagrees",
    }[opinion.agreement]
    if opinion.validator == "edgar" and opinion.level:
        outcome = (
            "would refuse the filing for it" if opinion.level == "error" else "would only warn"
        )
        said += f", and EDGAR {outcome}"
    return " ".join(filter(None, (f"{said}.", opinion.disagreement)))


def agreements(finding: Finding) -> list[str]:
    """In a few words each."""
    words = {
        "confirmed": "confirmed by",
        "validator_only": "reported by",
        "not_reported": "not reported by",
    }
    return [f"{words[each.agreement]} {each.validator.upper()}" for each in finding.validators]


def decision(review: Review) -> str:
    state = review.state.replace("_", " ")
    return f"{state} by {review.by} on {review.at:%Y-%m-%d}: {review.note}"


def earlier_decision(review: EarlierReview) -> str:
    return f"Changed since it was reviewed. {review.change} The decision then: {decision(review)}"


def list_releases(versions: Versions) -> str:
    """The releases of the DQC's lists. The JSON says which file is of which."""
    return ", ".join(sorted(set(versions.lists.values())))


def rule_status(rule: RuleResult) -> str:
    if rule.status == "passed" and rule.observed:
        return "observations"
    partly = rule.status == "failed" and rule.reason
    return "failed, not fully checked" if partly else rule.status.replace("_", " ")


def outcome(result: AuditResult) -> str:
    violations = [finding for finding in result.findings if finding.verdict == "violation"]
    waived = sum(not finding.is_open for finding in violations)
    return tally(result, len(violations), waived)


def outcome_kind(result: AuditResult, exit_status: int) -> str:
    """Which colour the outcome has. Status 0 alone does not earn green."""
    if exit_status == 1:
        return "failed"
    return "undecided" if exit_status or checked_nothing(result) else "passed"


def tally(result: AuditResult, violations: int, waived: int) -> str:
    """The outcome, where the findings are counted but not at hand."""
    unchecked = [r.rule for r in result.rules if r.is_incomplete]
    checks = checks_made(result)
    if violations:
        text = count(violations, "finding") + (f", {waived} waived." if waived else ".")
    elif unchecked:
        text = "No findings, but the check is incomplete."
    elif not checks:
        text = "Nothing was checked: none of the rules applies to this filing."
    elif checked_nothing(result):
        text = f"No number was checked, only how the filing is tagged ({count(checks, 'check')})."
    elif result.findings:
        text = "No findings: what was checked is consistent."
    else:
        text = f"No findings in {count(checks, 'check')}."
    others = [r.rule for r in result.rules if not (r.is_incomplete or is_validator(r.rule))]
    if len(unchecked) > MAX_LISTED and not others:
        but = ", but for validity" if len(unchecked) < len(result.rules) else ""
        text += f" No rule was fully checked{but}."
    elif unchecked:
        text += f" Not fully checked: rule{'s' * (len(unchecked) > 1)} {', '.join(unchecked)}."
    if result.observations:
        text += f" {count(len(result.observations), 'observation')}."
    coverage = result.coverage
    return f"{text} {tied_of(coverage.tied, coverage.numbers) if coverage else NO_TIE_OUT}"


def tied_of(tied: int, numbers: int) -> str:
    if not numbers:
        return "It has no numbers to tie."
    return f"Tied: {tied:,} of {count(numbers, 'number')} ({share(tied, numbers)})."


def tied_share(tied: int | None, numbers: int | None) -> str:
    """Of a stored run. One that an earlier release made has no counts."""
    return "no tie-out" if tied is None or numbers is None else f"{share(tied, numbers)} tied"


def share(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{100 * part // max(whole, 1)}%"


def observed(rule: RuleResult) -> str:
    if not rule.observed:
        return ""
    return f"{rule.observed:,} {'fails' if rule.observed == 1 else 'fail'}, listed as observations"


def impact(size: float | None) -> str:
    if size is None:
        return ""
    if size >= 10:
        return f"{size:,.0f} times the company's size"
    percent = f"{size:.0%}" if size >= 0.1 else f"{size:.1%}" if size >= 0.001 else "under 0.1%"
    return f"{percent} of the company's size"


def probability(finding: Finding) -> str:
    """The evidence never makes it certain."""
    return f"{min(max(finding.probability, 0.01), 0.99):.0%}"


def fused(finding: Finding) -> str:
    """The senior's conclusion."""
    verdict: str = finding.fused_verdict
    if is_tie(finding.case.rule) and finding.verdict == "violation":
        verdict = f"{probability(finding)} likely to be a real fault"
    return f"{verdict}; trust {finding.trust:.2f}, conflict {finding.conflict:.2f}"


def state(verdict: str, review: Review | None) -> str:
    if review:
        return review.state.replace("_", " ")
    return "open" if verdict == "violation" else verdict


def repeats(states: Mapping[str, int], filings: int = 1) -> str:
    """How many findings a problem has. No decision on one of them stands for another."""
    found = count(sum(states.values()), "finding")
    found += f" in {filings:,} filings" if filings > 1 else ""
    if states.keys() == {"open"}:
        return found
    return f"{found}: {', '.join(f'{number:,} {name}' for name, number in states.items())}"


def repeats_of(problem: Iterable[Finding]) -> str:
    return repeats(Counter(state(finding.verdict, finding.review) for finding in problem))


def problems(found: Sequence[Sequence[Finding]]) -> str:
    severities = Counter(first.severity for first, *_ in found if first.verdict == "violation")
    kinds = ", ".join(count(number, name) for name, number in sorted(severities.items()))
    return f"{count(len(found), 'problem')}, most important first{f': {kinds}' if kinds else ''}"


def allowance(finding: Finding) -> str:
    return "rounding allows" if is_tie(finding.case.rule) else "the rule allows"


def constant(rule: str) -> str:
    """What the amount in a relation is that is no fact of the filing."""
    return "From earlier filings" if rule == HISTORY_RULE else "Fixed amount"


def earlier(source: EarlierSource) -> str:
    is_whole = source.origin == "filing"
    where = file_name(source.source) if is_whole else f"company facts, {source.accession}"
    return f"the {source.form} for {source.period_end} ({where})"
