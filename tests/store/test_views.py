import re
from decimal import Decimal
from pathlib import Path

import sqlalchemy as sa

MANUAL = (Path(__file__).parents[2] / "docs" / "store.md").read_text("utf-8")


def ask(store, sql):
    with store.database.reading() as connection:
        return connection.execute(sa.text(sql)).all()


def test_the_views_show_each_standing_finding_once_with_its_evidence(store, example):
    older = example.versions.model_copy(update={"auditflow": "0.0.1"})
    store.save(example.model_copy(update={"versions": older}))
    store.save(example)
    finding = example.findings[1]
    for state in ("confirmed", "waived"):
        store.review(finding.id, state, by="Kim", note="Agreed.")
    store.record_failure("a.zip", "broken")

    def about(columns, view, order="1"):
        sql = f"SELECT {columns} FROM {view} WHERE finding_id = '{finding.id}' ORDER BY {order}"
        return ask(store, sql)

    [(reported, *rest)] = about("reported, entity, review_state", "v_findings")
    assert (Decimal(reported), rest) == (finding.reported, [example.filing.entity, "waived"])
    assert about("step", "v_trail", "position") == [(step.id,) for step in finding.trail]
    assert about("role, summary", "v_reports") == [(a.role, a.summary) for a in finding.auditors]
    assert about("state, in_force", "v_reviews") == [("confirmed", False), ("waived", True)]
    evidence = about("part, fact", "v_evidence")
    assert ("subject", finding.fact) in evidence
    assert all(("operand", part.fact.fact) in evidence for part in finding.arithmetic.parts)
    causes = [(cause.message,) for cause in example.causes if finding.id in cause.resolves]
    assert causes and sorted(about("message", "v_causes")) == sorted(causes)
    assert ask(store, "SELECT count(*) FROM v_runs") == [(2,)]
    assert ask(store, "SELECT status FROM v_coverage") == [("failed",)] * 3
    assert ask(store, "SELECT source, error FROM v_failures") == [("a.zip", "broken")]


def test_the_manual_lists_every_view_with_its_columns(store):
    rows = re.findall(r"^\| `(v_\w+)` \|.*\| (.*) \|$", MANUAL, re.M)
    inspector = sa.inspect(store.database.engine)
    assert {view: columns.split(", ") for view, columns in rows} == {
        view: [column["name"] for column in inspector.get_columns(view)]
        for view in inspector.get_view_names()
    }


def test_the_manuals_queries_run(store, example):
    store.save(example)
    queries = re.findall(r"```sql\n(.*?)```", MANUAL, re.S)
    assert queries
    assert all(ask(store, query) for query in queries)
