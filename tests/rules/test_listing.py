"""`auditflow rules`, and the page that repeats it."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from auditflow.cli.app import build_app
from auditflow.errors import UsageError
from auditflow.rules.catalog import select_rules

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"


def rules(*arguments):
    return CliRunner().invoke(build_app(), ["rules", *arguments], catch_exceptions=False).stdout


def test_the_list_has_every_rule_that_an_audit_runs():
    numbers = [rule.number for rule in select_rules("all")]
    assert re.findall(r"^(\d{4}|[A-Z]+-[A-Z]+)  ", rules(), re.M) == numbers
    listing = json.loads(rules("--format", "json"))
    assert [rule["rule"] for rule in listing["rules"]] == numbers
    assert listing["unchecked"] == [] and len(select_rules("dqc")) == 177


def test_the_tie_outs_rules_are_a_group_of_their_own():
    ties = [rule.number for rule in select_rules("tieout")]
    listing = json.loads(rules("--format", "json"))["rules"]
    assert [rule["rule"] for rule in listing if rule["family"] == "tieout"] == ties
    assert re.findall(r"^(\S+) +tieout  ", rules(), re.M) == ties
    counts = f"{len(select_rules('dqc'))} rules of DQC v31, {len(ties)} of AuditFlow's tie-out"
    assert counts in rules()
    assert "AuditFlow, tieout" in rules("tie-footing")


@pytest.mark.parametrize("name", ["0118", "118", "DQC.US.0118.9575"])
def test_one_rule_is_described(name):
    described = json.loads(rules(name, "--format", "json"))
    assert (described["rule"], described["family"]) == ("0118", "arithmetic")
    assert described["description"] in " ".join(rules(name).split())


@pytest.mark.parametrize(
    ("name", "fault"), [("0002", "there is no rule"), ("x", "there is no rule")]
)
def test_an_unknown_rule_is_refused(name, fault):
    with pytest.raises(UsageError, match=fault):
        rules(name)


def test_the_docs_have_the_commands_table():
    rows = [
        "|".join(row.split("|")[:4]) + "|" for row in rules("--format", "markdown").splitlines()
    ]
    remedy = "regenerate the table as docs/writing-rules.md says"
    assert "\n\n{}\n\n".format("\n".join(rows)) in PAGE.read_text("utf-8"), remedy


def test_every_rule_has_a_severity():
    severities = {r["rule"]: r["severity"] for r in json.loads(rules("--format", "json"))["rules"]}
    assert {severity.partition(";")[0] for severity in severities.values()} == {"error", "warning"}
    assert (severities["0091"], severities["0168"]) == ("error", "warning; error under 10098")
