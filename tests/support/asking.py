"""Asking a question as the command does, and verifying the saved answer."""

from functools import cache

from auditflow import AuditResult
from auditflow.agents.questions.inquiry import Inquiry
from auditflow.audit import EXAMPLE, load, report_on
from support.verifying import verified


@cache
def example():
    return load(EXAMPLE, offline=True)


def ask(question, env=None):
    env = env or example()
    inquiry = Inquiry.of(env, question, None)
    result = inquiry.answered(report_on(env, *inquiry.plan()))
    assert verified(env, AuditResult.model_validate_json(result.model_dump_json())).faults == []
    return result
