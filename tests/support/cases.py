"""Small filings with one case for the auditors, and scripted policies to work on it."""

from auditflow.agents.state import Report
from auditflow.audit import load
from auditflow.results.from_check import finding_of
from auditflow.rules.catalog import select_rules
from auditflow.rules.sweep import sweep
from auditflow.tools.checkers import CheckResult
from auditflow.tools.registry import ToolCall
from support.draft import BEFORE, NOW


def wrong_total(draft):
    """Assets are 1,000 now, where their parts add up to 900. The year before foots."""
    draft.calculation("BalanceSheet", "Assets", ["Cash", "Inventory"])
    for period, values in {NOW: (400, 500, 1000), BEFORE: (300, 450, 750)}.items():
        for concept, value in zip(("Cash", "Inventory", "Assets"), values, strict=True):
            draft.fact(concept, value, period)
    return opened(draft)


def opened(draft):
    env = load(draft.write(), offline=True)
    return env, findings_of(env)


def findings_of(env, rules="core"):
    """Of the failed checks, before the team has seen them."""
    checks = (check for rule in select_rules(rules) for check in sweep(env, rule).checks.values())
    return [finding_of(env, check) for check in checks if check.outcome == "violation"]


def on_case(tool, state, **changes):
    return ToolCall(tool, state.case.model_dump(exclude_defaults=True) | changes)


def checkers_report(state, **changes):
    """What the junior's latest check_rule said."""
    step, result = state.results(CheckResult).popitem()
    values = {"reported": result.fact.value, "expected": result.expected, "cites": [step]}
    return Report(**{"verdict": result.verdict} | values | changes)


def steps_of(finding, role, tool=None):
    return [step for step in finding.trail if step.role == role and tool in (None, step.tool)]


def substance(findings):
    """All that a model must not be able to change."""
    own = {"account", "model", "model_failure", "cites"}
    exclude = {"trail": True, "rounds": True, "auditors": {"__all__": own}}
    return [finding.model_dump(exclude=exclude) for finding in findings]
