"""The filer's first question: is it valid, and would EDGAR take it?"""

from collections.abc import Mapping, Sequence

from auditflow.environment import Environment
from auditflow.results.audit import AuditResult, RuleResult
from auditflow.results.finding import Finding
from auditflow.results.from_check import finding_id
from auditflow.results.validators import Acceptance, ValidatorOpinion, ValidatorResult
from auditflow.rules import validity
from auditflow.rules.model import Case
from auditflow.rules.validity.checks import fault_name
from auditflow.xbrl.messages import ValidatorRun

_NUMBERS = {rule.number for rule in validity.rules()}
_MAX_NAMED = 4


def with_acceptance(
    env: Environment, result: AuditResult, opinions: Mapping[Case, list[ValidatorOpinion]]
) -> AuditResult:
    """Adds the validators' opinions to its findings, and the answer that follows from them."""
    by_id = {finding_id(env.filing.sha256, case): said for case, said in opinions.items()}
    findings = [
        f.model_copy(update={"validators": by_id[f.id]}) if f.id in by_id else f
        for f in result.findings
    ]
    result = result.model_copy(update={"findings": findings, "validators": _validators(env)})
    return result.model_copy(update={"acceptance": acceptance_of(env, result)})


def _validators(env: Environment) -> list[ValidatorResult]:
    return [
        ValidatorResult(
            validator=name,
            version=run.version,
            rule_set=run.rule_set,
            errors=sum(message.level == "error" for message in run.messages),
            warnings=sum(message.level == "warning" for message in run.messages),
            failures=list(run.failures),
        )
        for name, run in env.filing.validator_runs.items()
    ]


def acceptance_of(env: Environment, result: AuditResult) -> Acceptance:
    answer, pages = _answer(env, result), env.filing.other_pages
    if not pages or env.filing.from_edgar or pages[0] in answer.message:
        return answer
    others = f" and {len(pages) - 1:,} more" if pages[1:] else ""
    note = f" Tagged apart from this document, and not validated: {pages[0]}{others}."
    return answer.model_copy(update={"message": answer.message + note})


def _answer(env: Environment, result: AuditResult) -> Acceptance:
    """Only the SEC's own validator can say that EDGAR would accept a filing."""
    rules = [rule for rule in result.rules if rule.rule in _NUMBERS]
    invalid = [f for f in result.findings if f.case.rule in _NUMBERS and f.severity == "error"]
    refusing = [finding for finding in result.findings if _is_edgar_error(finding)]
    run, is_filed = env.filing.validator_runs.get("edgar"), env.filing.from_edgar
    is_checked = len(rules) == len(_NUMBERS) and not any(rule.is_incomplete for rule in rules)
    valid = False if invalid else True if is_checked and not is_filed else None
    if not (run and run.is_conclusive):
        refusing = list({finding.id: finding for finding in (*invalid, *refusing)}.values())
    if is_filed:
        message = (
            "EDGAR has accepted this filing: it was fetched there, so its validity was skipped."
        )
        message += f" Today it would be refused, for {_errors(refusing)}." if refusing else ""
        return Acceptance(verdict="accepted", valid=valid, message=message, findings=[])
    if refusing:
        reason = "it is not valid XBRL, and has" if invalid else "the SEC's validator reports"
        message = f"EDGAR would refuse this filing: {reason} {_errors(refusing)}."
        if not (run and run.is_conclusive):
            message += f" The Filer Manual was not checked{_why_not(run)}."
        ids = [finding.id for finding in refusing]
        return Acceptance(verdict="refused", valid=valid, message=message, findings=ids)
    if run and run.is_conclusive:
        message = (
            f"EDGAR would accept this filing's XBRL, by the SEC's validator {run.version}. "
            "The submission's header and its untagged documents were not checked."
        )
        message += f" Arelle alone reports {_errors(invalid)}." if invalid else ""
        return Acceptance(verdict="accepted", valid=valid, message=message, findings=[])
    message = (
        f"{_validity(env, rules, valid)} "
        f"Whether EDGAR would accept it was not checked{_why_not(run)}."
    )
    return Acceptance(verdict="not_checked", valid=valid, message=message, findings=[])


def _is_edgar_error(finding: Finding) -> bool:
    return any(each.validator == "edgar" and each.level == "error" for each in finding.validators)


def _errors(findings: Sequence[Finding]) -> str:
    names = list(dict.fromkeys(fault_name(finding.rule, finding.message) for finding in findings))
    more = f"; and {len(names) - _MAX_NAMED:,} more" if names[_MAX_NAMED:] else ""
    errors = f"{len(findings):,} error{'s' * (len(findings) > 1)}"
    return f"{errors} ({'; '.join(names[:_MAX_NAMED])}{more})"


def _validity(env: Environment, rules: Sequence[RuleResult], valid: bool | None) -> str:
    if valid and (names := env.filing.trimmed):
        return (
            f"The filing is valid XBRL, but for what was left out of {names[0]} and must go before "
            "it is filed: sec.gov's scripts, or lines before the XML declaration."
        )
    if valid:
        return "The filing is valid XBRL."
    if reason := next((rule.reason for rule in rules if rule.is_incomplete), None):
        return f"The filing's validity was not fully checked: {reason}."
    return f"The filing's validity was not {'fully ' * bool(rules)}checked (--rules validity)."


def _why_not(run: ValidatorRun | None) -> str:
    return f": {run.failures[0].rstrip('.')}" if run else " (--validator edgar)"
