"""The terminal report."""

from collections.abc import Iterator
from decimal import Decimal

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from auditflow.report import phrases
from auditflow.report.causes import by_cause, numbered, problems_by_cause, render_group
from auditflow.report.escapes import with_labels_unescaped
from auditflow.report.figures import factor
from auditflow.report.focus import shown
from auditflow.report.grids import indented, rows
from auditflow.report.question import print_answer
from auditflow.report.shares import print_tied
from auditflow.report.terminal import styled
from auditflow.results import AuditResult, CauseGroup, Finding, RuleResult
from auditflow.results.evidence import Arithmetic
from auditflow.results.problems import folded
from auditflow.rules.catalog import is_tie, is_validator
from auditflow.rules.validity.checks import own_words
from auditflow.xbrl.amounts import grouped

_NOTHING_TO_CHECK = "the filing has nothing that these rules check"
_LONG_COVERAGE = 10  # rules; past this the outcome has scrolled away, and is said again
_MODELS_WORDS = "In the model's words, which decide nothing"
_OBSERVED = 10  # lines with observations that are shown
_LEGEND = (
    "The compliance auditor applies the rule, the forensic auditor recomputes from the figures, "
    "and the senior weighs the two. Trust is how much of their evidence is conclusive, and "
    "conflict how far they disagree; both run from 0 to 1."
)
_SCALES = {
    "INF": "exact",
    "0": "in whole units",
    "-3": "rounded to thousands",
    "-6": "rounded to millions",
    "-9": "rounded to billions",
}
_COLOURS = {
    "violation": "red",
    "error": "red",
    "warning": "yellow",
    "observations": "yellow",
    "failed": "red",
    "consistent": "green",
    "passed": "green",
    "undecided": "yellow",
    "not_applicable": "dim",
    "accepted": "bold green",
    "refused": "bold red",
    "not_checked": "none",
}


def print_report(result: AuditResult, console: Console) -> None:
    result = with_labels_unescaped(result)
    _print_heading(result, console)
    titles = {rule.rule: rule.title for rule in result.rules}
    blocks = problems_by_cause(result)
    problems = [problem for _, problems in blocks for problem in problems]
    numbers = {f.id: number for number, problem in enumerate(problems, 1) for f in problem}
    if result.findings[1:]:
        console.print(styled(f"{phrases.problems(problems)}."))
    for group, own in blocks:
        if group:
            console.print()
            console.print(render_group(result, group, numbers))
        for problem in own:
            heading = f"{numbers[problem[0].id]}. {titles[problem[0].case.rule]}"
            console.print()
            console.print(indented(_problem(result, problem, heading, group), 3 if group else 0))
    _print_observations(result, console)
    print_tied(result, console)
    # A list of rules that passed would make a look-up read as a check.
    if not result.question or result.question.kind != "value":
        _print_coverage(result, console)
    _print_warnings(result, console)
    for legend in _legends(result):
        console.print()
        console.print(styled(legend, "dim"))
    if len(result.rules) > _LONG_COVERAGE and not result.question:
        console.print()
        where = " The report starts with the details of each finding." if result.findings else ""
        console.print(styled(f"Outcome: {phrases.outcome(result)}{where}", "bold"))


def _legends(result: AuditResult) -> Iterator[str]:
    of_ties = {is_tie(finding.case.rule) for finding in (*result.findings, *result.observations)}
    if any(finding.verdict == "violation" for finding in result.findings):
        yield phrases.RANK_LEGEND
    if False in of_ties:
        yield _LEGEND
    if True in of_ties:
        yield phrases.TIE_LEGEND


def _problem(
    result: AuditResult, problem: list[Finding], heading: str, group: CauseGroup | None
) -> RenderableType:
    """The first finding in full, and its repeats in a line each."""
    first, *others = problem
    if not others:
        return render_finding(first, heading)
    lines = []
    for finding in map(shown, others):
        lines.append(("-", _in_brief(finding, first.statement)))
        causes = phrases.causes_of(result, finding)
        if causes and not causes[0].tied and not (group and finding.id in group.findings):
            lines.append(("", f"Repair: {causes[0].message}"))
    whole = render_finding(first, f"{heading} ({phrases.repeats_of(problem)})")
    repeats = styled(f"The same problem, {phrases.count(len(others), 'more time')}", "bold")
    return Group(whole, Text(), indented(Group(repeats, rows(lines))))


def _in_brief(finding: Finding, beside: str | None) -> str:
    where = finding.statement if finding.statement != beside else None
    about = (finding.label, phrases.members(finding, finding.dimensions), where)
    text = ", ".join(filter(None, (*about, phrases.period(finding.period))))
    if finding.reported is None:
        place = is_validator(finding.case.rule) and finding.location
        text = f"{phrases.place(place)}: {own_words(finding.message)}" if place else finding.message
    elif finding.expected is None:
        text += f": {grouped(finding.reported)}"
    else:
        expected = f"{_bound(finding)}{grouped(finding.expected)}"
        text += f": {grouped(finding.reported)}, expected {expected}"
    state = (
        "open again" if finding.earlier_review else phrases.state(finding.verdict, finding.review)
    )
    notes = [*([] if state == "open" else [state]), *phrases.agreements(finding)]
    return f"{text} [{', '.join([*notes, f'id {finding.id}'])}]"


def _print_observations(result: AuditResult, console: Console) -> None:
    if not result.observations:
        return
    console.print()
    console.print(styled("Observations", "bold"))
    console.print(indented(styled(phrases.OBSERVATION_MEANS, "dim")))
    lines, problems = [], folded(map(shown, result.observations))
    for problem in problems[:_OBSERVED]:
        first = problem[0]
        where = (first.statement, phrases.members(first, first.dimensions))
        about = ", ".join(filter(None, (*where, phrases.period(first.period))))
        more = f" And {len(problem) - 1:,} more on this line." if problem[1:] else ""
        chance = f"Chance that a number is wrong: {phrases.probability(first)}."
        lines += [("-", f"{about}{': ' * bool(about)}{first.message}{more}")]
        lines += [("", f"Reason: {first.reason} {chance}")]
    if left := sum(map(len, problems[_OBSERVED:])):
        lines.append(("-", f"And {left:,} less likely; the HTML, XLSX and JSON reports have all."))
    console.print(indented(rows(lines)))


def print_explanation(result: AuditResult, console: Console) -> None:
    """The causes in full, and the findings in a line each."""
    result = with_labels_unescaped(result)
    _print_heading(result, console)
    numbers = numbered(result)
    for group, findings in by_cause(result):
        console.print()
        if group:
            console.print(render_group(result, group, numbers, in_full=True))
            console.print()
        else:
            console.print(styled("Other findings", "bold"))
        lines = [(f"{numbers[f.id]}.", f"{f.message} [{f.rule}, id {f.id}]") for f in findings]
        console.print(indented(rows(lines)))


def _print_heading(result: AuditResult, console: Console) -> None:
    filing = result.filing
    colour = _COLOURS[phrases.outcome_kind(result, result.exit_status)]
    ended = f"period ended {filing.period_end}" if filing.period_end else None
    about = (filing.form, ended, f"CIK {filing.cik}", result.versions.taxonomy)
    console.print(styled(filing.entity or filing.source, "bold"))
    facts = phrases.count(filing.facts, "tagged fact")
    console.print(styled(", ".join([*filter(None, about), facts])))
    if question := result.question:
        print_answer(result, question, _COLOURS[question.verdict], console)
    else:
        if acceptance := result.acceptance:
            console.print(styled(acceptance.message, _COLOURS[acceptance.verdict]))
        console.print(styled(phrases.outcome(result), f"bold {colour}"))


def _print_coverage(result: AuditResult, console: Console) -> None:
    console.print()
    console.print(styled("What was checked", "bold"))
    console.print(indented(_coverage(result.rules)))
    with_findings = {finding.case.rule for finding in result.findings}
    failed = (rule.rule for rule in result.rules if rule.status == "failed")
    if any(is_tie(number) and number not in with_findings for number in failed):
        console.print(indented(styled(phrases.ONE_FINDING, "dim")))
    lists = phrases.list_releases(result.versions)
    versions = f"Rule set: {result.versions.rules}." + (f" DQC lists: {lists}." if lists else "")
    console.print(indented(styled(versions, "dim")))
    for validator in result.validators:
        console.print(indented(styled(phrases.validator_run(validator))))
    if result.previous:
        compared = [
            ("" if n else "Compared with", phrases.earlier(s))
            for n, s in enumerate(result.previous)
        ]
        console.print(indented(rows(compared)))
    if result.coverage:
        console.print()
        console.print(styled("What was not checked", "bold"))
        console.print(indented(rows(("-", text) for text in result.coverage.not_checked)))


def _print_warnings(result: AuditResult, console: Console) -> None:
    if result.warnings:
        console.print()
        console.print(styled("Warnings", "bold"))
        console.print(indented(rows([("-", warning) for warning in result.warnings])))
    if usage := result.usage:
        console.print()
        console.print(styled("Models, replayed" if usage.replayed else "Models", "bold"))
        drivers = [(role.capitalize(), model) for role, model in usage.models.items()]
        tokens = f"{usage.prompt_tokens:,} in, {usage.completion_tokens:,} out"
        used = ("Tokens", f"{tokens}, in {phrases.count(usage.requests, 'request')}")
        console.print(indented(rows([*drivers, used])))


def render_finding(finding: Finding, heading: str) -> RenderableType:
    finding = shown(finding)
    title = styled(heading, "bold") + styled(f"  {finding.rule}  ", "dim")
    state = finding.severity if finding.verdict == "violation" else finding.verdict
    title += styled(state, _COLOURS[state])
    if finding.review:
        title += styled(f", {finding.review.state.replace('_', ' ')}")
    elif finding.earlier_review:
        title += styled(", open again", "yellow")
    unit = f" {finding.unit}" if finding.unit else ""
    sums = finding.arithmetic
    about = [
        ("Statement", finding.statement),
        ("Line", finding.concept and f"{finding.label} ({finding.concept})"),
        ("Members", phrases.members(finding, finding.dimensions)),
        ("Period", phrases.period(finding.period)),
        ("Reported", _amount(finding.reported, "", unit)),
        ("Expected", _amount(finding.expected, _bound(finding), unit)),
        ("Place", phrases.place(finding.location) if finding.location else None),
        ("In doubt", phrases.impact(finding.impact)),
    ]
    body: list[RenderableType] = [styled(finding.message), Text(), rows(about)]
    if sums and sums.parts:
        body += [Text(), _arithmetic(finding, sums)]
    if evidence := _evidence(finding):
        body += [Text(), rows(evidence)]
    body += [Text(), rows(_opinions(finding))]
    return Group(title, indented(Group(*body)))


def _bound(finding: Finding) -> str:
    sums = finding.arithmetic
    return f"{phrases.bound(finding)} ".lstrip() if sums and sums.basis != "sign" else ""


def _amount(amount: Decimal | None, prefix: str, unit: str) -> str | None:
    return None if amount is None else f"{prefix}{grouped(amount)}{unit}"


def _arithmetic(finding: Finding, sums: Arithmetic) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    table.add_column(justify="right", no_wrap=True)
    table.add_column(style="dim", overflow="fold")

    def row(sign: str, label: str, amount: Decimal | str | None, note: str = "") -> None:
        shown = "no value" if amount is None else grouped(amount)
        table.add_row(styled(sign), styled(label), styled(shown), styled(note))

    for part in sums.parts:
        sign = "-" if part.weight.startswith("-") else "+"
        label = f"{phrases.part_label(finding, part.fact)} {factor(part.weight)}".rstrip()
        note = f"{_precision(part.fact.decimals)}; file line {part.fact.location.line}"
        is_blamed = part.fact.fact == finding.fact and finding.verdict == "violation"
        row(sign, label, part.fact.value, f"IN DOUBT; {note}" if is_blamed else note)
    if unlisted := sums.part_count - len(sums.parts):
        table.add_row("", styled(f"and {phrases.count(unlisted, 'more line')}"))
    for concept in sums.absent:
        row("", finding.labels[concept], None)
    if sums.constant != "0":
        row("+", phrases.constant(finding.case.rule), sums.constant)
    row("=", "Computed", sums.computed)
    row("", phrases.total_label(finding, sums), sums.total.value, _precision(sums.total.decimals))
    row(
        "",
        "Absolute difference",
        sums.gap,
        f"{phrases.allowance(finding)} {grouped(sums.tolerance)}",
    )
    return table


def _precision(decimals: str | None) -> str:
    if decimals is None:
        return "no precision given"
    if decimals in _SCALES:
        return _SCALES[decimals]
    if (places := int(decimals)) > 0:
        return f"to {phrases.count(places, 'decimal place')}"
    return f"rounded to the nearest {10**-places:,}" if places > -15 else f"decimals {decimals}"


def _evidence(finding: Finding) -> list[tuple[str, str | None]]:
    arcs: list[str] = []
    for before, arc in zip([None, *finding.path], finding.path, strict=False):
        if not before or (before.target, before.standard) != (arc.source, arc.standard):
            owner = "Taxonomy" if arc.standard else "Filing"
            arcs.append(f"{owner}: {finding.labels[arc.source]}")
        arcs[-1] += f" > {finding.labels[arc.target]}"
    facts = [
        f"{phrases.part_label(finding, fact)}: "
        f"{grouped(fact.value) if fact.value else phrases.words(fact)}"
        for fact in finding.related
    ]
    return [("" if n else "Evidence", line) for n, line in enumerate((arcs + facts)[:12])]


def _opinions(finding: Finding) -> list[tuple[str, str | None]]:
    said: list[tuple[str, str | None]] = []
    for opinion in finding.auditors:
        said.append((opinion.role.capitalize(), opinion.summary))
        said.append(("", opinion.account and f"{_MODELS_WORDS}: {opinion.account}"))
        if failure := opinion.model_failure:
            said.append(("", f"The built-in policy took over from {opinion.model}: {failure}."))
    said.append(
        ("Senior", phrases.fused(finding) + ("; needs review" if finding.needs_review else ""))
    )
    said += [("Validator", phrases.validator_opinion(each)) for each in finding.validators]
    if review := finding.review:
        said.append(("Review", f"{review.state.replace('_', ' ')} by {review.by}: {review.note}"))
    elif earlier := finding.earlier_review:
        said.append(("Review", phrases.earlier_decision(earlier)))
    return [*said, ("Id", finding.id)]


def _coverage(rules: list[RuleResult]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    folds = _folds(rules) if len(rules) > _LONG_COVERAGE else {}
    folded = {rule.rule for fold in folds.values() for rule in fold}
    first_with: dict[str, str] = {}
    for rule in (rule for rule in rules if rule.rule not in folded):
        line = f"{rule.title}: {phrases.count(rule.checked, 'check')}"
        if rule.reason:
            first = first_with.setdefault(rule.reason, rule.rule)
            same = f"not fully checked, for the same reason as rule {first}"
            reason = rule.reason if first == rule.rule else same
            line = f"{line}; {reason}" if rule.checked else f"{rule.title}: {reason}"
        state = "observations" if rule.status == "passed" and rule.observed else rule.status
        status = styled(state.replace("_", " "), _COLOURS[state])
        line = "; ".join(filter(None, (line, phrases.observed(rule))))
        table.add_row(styled(rule.rule), status, styled(line))
        for skip in rule.skipped:
            examples = "; ".join(skip.subjects[:3]) + ("; ..." if len(skip.subjects) > 3 else "")
            note = f"{skip.count} skipped: {skip.reason}" + (f" ({examples})" if examples else "")
            table.add_row("", "", styled(note, "dim"))
    for (ending, reason), fold in folds.items():
        note = reason or phrases.count(sum(rule.checked for rule in fold), "check")
        line = f"{', '.join(rule.rule for rule in fold)}: {note}"
        table.add_row("", styled(ending.replace("_", " "), _COLOURS[ending]), styled(line))
    return table


def _folds(rules: list[RuleResult]) -> dict[tuple[str, str], list[RuleResult]]:
    """The rules of which there is the same to say, by their status and that."""
    alike: dict[tuple[str, str], list[RuleResult]] = {}
    for rule in sorted(rules, key=lambda rule: rule.status, reverse=True):
        if not (rule.status == "failed" or rule.skipped or rule.observed):
            reason = _NOTHING_TO_CHECK if rule.status == "not_applicable" else rule.reason or ""
            alike.setdefault((rule.status, reason), []).append(rule)
    return {
        key: fold
        for key, fold in alike.items()
        if len(fold) > _LONG_COVERAGE or key[0] == "not_applicable"
    }
