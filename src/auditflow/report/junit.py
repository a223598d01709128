"""A result as JUnit XML: a test for each finding, and for each rule that has none.

It keeps to the schema of Jenkins's xUnit plug-in, which allows `file` on a suite but neither `file`
nor `line` on a test. So a file's findings are one suite, and each starts with FILE:LINE.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from lxml import etree

from auditflow.report import phrases
from auditflow.report.ci import Annotation, annotations
from auditflow.report.terminal import safe
from auditflow.results import AuditResult, RuleResult
from auditflow.results.nothing_checked import checked_nothing


class _Test(NamedTuple):
    rule: str
    name: str
    outcome: Literal["failure", "error", "skipped"] | None = None  # None is a pass
    type: str = ""
    lines: Sequence[str] = ()


def report(result: AuditResult) -> bytes:
    filing = result.filing
    # GitLab keeps only one test of a name, also among the reports of several filings.
    name = " ".join(filter(None, (filing.entity, filing.form, filing.period_end)))
    name = name or phrases.file_name(filing.source)
    by_file: dict[str, list[_Test]] = {}
    for annotation in annotations(result):
        by_file.setdefault(annotation.path.as_posix(), []).append(_finding(annotation))
    suites = [_suite(f"{name}: {file}", tests, file=file) for file, tests in by_file.items()]
    rules = _suite(f"{name}: rules", list(_rules(result)))
    properties = etree.Element("properties")
    for key, value in (("outcome", phrases.outcome(result)), ("sha256", filing.sha256)):
        etree.SubElement(properties, "property", name=key, value=safe(value))
    rules.insert(0, properties)
    return _document([*suites, rules])


def failure_report(source: str, error: str) -> bytes:
    test = _Test("Audit", "The filing can be audited", "error", "not audited", [error])
    return _document([_suite(source, [test])])


def _finding(annotation: Annotation) -> _Test:
    finding = annotation.finding
    test = _Test(finding.case.rule, f"{annotation.about} ({finding.rule}, {finding.key})")
    if finding.verdict == "consistent":
        return test
    place = annotation.path.as_posix() + (f":{annotation.line}" if annotation.line else "")
    first, *rest = annotation.sentences
    test = test._replace(lines=[f"{place}: {first}", *rest])
    if finding.is_open:
        return test._replace(outcome="failure", type=finding.severity)
    if finding.verdict == "violation":
        return test._replace(outcome="skipped", type="waived")
    return test._replace(outcome="error", type="not checked")


def _rules(result: AuditResult) -> Iterator[_Test]:
    with_findings = {finding.case.rule for finding in result.findings}
    nothing = phrases.outcome(result) if checked_nothing(result) else None
    for rule in result.rules:
        test = _Test(rule.rule, rule.title)
        if rule.is_incomplete:
            why = f"Not fully checked: {rule.reason}"
            yield test._replace(outcome="error", type="not checked", lines=[why])
        elif rule.rule in with_findings:
            continue
        elif skip := _why_skipped(rule) or nothing:
            yield test._replace(outcome="skipped", type="skipped", lines=[skip])
        else:
            yield test


def _why_skipped(rule: RuleResult) -> str:
    if rule.status == "not_applicable":
        return f"Not applicable: {rule.reason}"
    return phrases.ONE_FINDING if rule.status == "failed" else phrases.observed(rule)


def _suite(name: str, tests: Sequence[_Test], file: str | None = None) -> etree._Element:
    suite = etree.Element("testsuite", name=safe(name))
    if file:
        suite.set("file", safe(file))
    counts = Counter(test.outcome for test in tests)
    suite.set("tests", str(len(tests)))
    suite.set("failures", str(counts["failure"]))
    suite.set("errors", str(counts["error"]))
    suite.set("skipped", str(counts["skipped"]))
    for test in tests:
        classname = safe(f"AuditFlow.{test.rule}")
        case = etree.SubElement(suite, "testcase", classname=classname, name=safe(test.name))
        if test.outcome:
            lines = list(map(safe, test.lines))
            # GitLab shows only the text, and other readers only the message.
            said = etree.SubElement(case, test.outcome, type=test.type, message=" ".join(lines))
            said.text = "\n".join(lines)
    return suite


def _document(suites: Sequence[etree._Element]) -> bytes:
    root = etree.Element("testsuites", name="AuditFlow")
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(suite.attrib[total]) for suite in suites)))
    root.extend(suites)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
