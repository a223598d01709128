import os
import subprocess
import sys
import threading
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables import RunnableLambda
from support.cases import checkers_report, on_case, opened, steps_of, wrong_total
from support.draft import BEFORE, NOW, YEAR

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.state import Report
from auditflow.agents.team import Team
from auditflow.audit import audit_environment, load
from auditflow.rules.catalog import select_rules


def investigate(draft, **policies):
    [finding] = Team(**policies).investigate(*wrong_total(draft))
    assert (finding.verdict, finding.reported, finding.expected) == ("violation", 1000, 900)
    return finding


def verdicts(finding):
    return {opinion.role: opinion.verdict for opinion in finding.auditors}


def test_the_built_in_team_agrees_in_one_round(draft):
    finding = investigate(draft)
    assert verdicts(finding) == {"compliance": "violation", "forensic": "violation"}
    assert (finding.rounds, finding.conflict, finding.needs_review) == (1, 0, False)
    assert [step.error for step in finding.trail if step.error] == []


def test_the_gate_refuses_a_report_before_the_checker_has_run(draft):
    def hasty(state):
        return builtin_policy(state) if state.steps else Report(verdict="consistent", cites=[])

    early, final = steps_of(investigate(draft, compliance=hasty), "compliance", "report")
    assert "check_rule" in early.error
    assert (final.error, final.arguments["verdict"]) == (None, "violation")


def test_the_gate_refuses_a_value_that_no_cited_observation_has(draft):
    def inventive(state):
        if not state.steps:
            return [on_case("check_rule", state)]
        return checkers_report(state, expected="901" if len(state.steps) == 1 else "900")

    invented, final = steps_of(investigate(draft, compliance=inventive), "compliance", "report")
    assert "901 is in no observation" in invented.error
    assert final.error is None


def test_the_senior_repairs_a_wrong_period(draft):
    def a_year_behind(state):
        if state.feedback:
            return builtin_policy(state)
        return [] if state.steps else [on_case("check_rule", state, period=BEFORE)]

    finding = investigate(draft, compliance=a_year_behind)
    [feedback] = steps_of(finding, "senior", "feedback")
    assert feedback.arguments["to"] == "compliance"
    assert feedback.arguments["objections"] == [f"you checked {BEFORE}; the case is {NOW}"]
    assert (finding.rounds, verdicts(finding)["compliance"]) == (2, "violation")
    assert {step.round for step in steps_of(finding, "forensic")} == {1}


def test_the_loop_stops_at_round_three(draft):
    def obstinate(state):
        if not state.steps:
            return [on_case("check_rule", state)]
        return checkers_report(state, verdict="consistent")

    finding = investigate(draft, compliance=obstinate)
    assert finding.rounds == 3
    assert [step.round for step in steps_of(finding, "senior", "feedback")] == [1, 2]
    assert verdicts(finding) == {"compliance": "undecided", "forensic": "violation"}


def twelve_rounded_parts(draft):
    members = [f"ex:Product{n}Member" for n in range(12)]
    draft.cube("Income", ["Revenues"], {"srt:ProductOrServiceAxis": members})
    for member in members:
        draft.fact("Revenues", 100_000, YEAR, {"srt:ProductOrServiceAxis": member}, decimals=-3)
    draft.fact("Revenues", 1_205_000, YEAR, decimals=-3)
    return "within their rounding"


def a_line_left_out(draft):
    draft.calculation("BalanceSheet", "Assets", ["Cash", "Inventory"])
    draft.show("BalanceSheet", "Land")
    for concept, value in {"Cash": 400, "Inventory": 500, "Land": 100, "Assets": 1000}.items():
        draft.fact(concept, value)
    return "a line that the calculation leaves out"


@pytest.mark.parametrize("filing", [twelve_rounded_parts, a_line_left_out])
def test_the_juniors_can_disagree_and_the_failed_check_stays_a_finding(draft, filing):
    explanation = filing(draft)
    [finding] = Team().investigate(*opened(draft))
    assert verdicts(finding) == {"compliance": "violation", "forensic": "consistent"}
    assert explanation in finding.auditors[1].summary
    assert (finding.verdict, finding.needs_review) == ("violation", True)
    assert finding.conflict > 0.3
    assert finding.reported - finding.expected in (Decimal(5000), Decimal(100))


def test_langsmith_stays_off_whatever_the_environment_says(monkeypatch, run):
    requests = []

    class LangSmith(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"{}")

        do_GET = do_PATCH = do_POST

    with HTTPServer(("127.0.0.1", 0), LangSmith) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for prefix in ("LANGSMITH", "LANGCHAIN"):
            monkeypatch.setenv(f"{prefix}_TRACING_V2", "true")
            monkeypatch.setenv(f"{prefix}_TRACING", "true")
            monkeypatch.setenv(f"{prefix}_API_KEY", "test")
            monkeypatch.setenv(f"{prefix}_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        done = run("audit", "--example")
        from_audit = list(requests)
        # Any other program is traced in this environment, so the test can fail.
        other = "from langchain_core.runnables import RunnableLambda as R; R(str).invoke(1)"
        subprocess.run([sys.executable, "-c", other], timeout=300, capture_output=True)
        server.shutdown()
    assert (done.returncode, from_audit) == (1, []), done.stderr
    assert requests


@pytest.mark.parametrize("name", ["LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"])
def test_an_audit_leaves_its_callers_environment_alone(draft, monkeypatch, name):
    monkeypatch.setenv(name, "true")
    draft.fact("Goodwill", -5)
    assert len(draft.audit().findings) == 1
    assert len(investigate_in_threads(draft)) == 1
    assert os.environ[name] == "true"


def investigate_in_threads(draft):
    env = load(draft.write(), offline=True)
    return audit_environment(env, select_rules("core"), Team(concurrency=2)).findings


def test_the_tracer_of_a_callers_chain_sees_nothing_of_an_audit(draft):
    seen = []

    class Tracer(BaseCallbackHandler):
        def on_chain_start(self, serialized, inputs, **details):
            seen.append(inputs)

    draft.fact("Goodwill", -5)
    chain = RunnableLambda(lambda rules: len(draft.audit(rules).findings))
    assert chain.invoke("core", {"callbacks": [Tracer()]}) == 1
    assert seen == ["core"]
