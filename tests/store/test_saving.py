from auditflow.store import FindingQuery


def test_smoke(store, example):
    rules = ["0015", "0117", "0126"]
    batch = store.start_screening("x", ["a", example.filing.source], rules)
    run = store.save(example, screening=batch)
    assert store.save(example) == run == store.finished_run(example.filing.sha256, rules)
    assert store.load(run) == example
    store.record_failure("a", "bad", screening=batch)
    store.finish_screening(batch)
    assert (store.screening(batch).audited, len(store.failures(batch))) == (1, 1)
    rows = store.findings(FindingQuery(company="lantern", period="2025", screening=batch))
    assert [row.id for row in rows] == [f.id for f in example.findings]
    assert list(store.all_findings(FindingQuery())) == rows
    store.review(rows[0].id, "waived", by="me", note="why")
    assert store.count(FindingQuery(review="open")) == 2
    assert store.finding(rows[0].id).finding.review.by == "me"
    assert store.runs(company="lantern", screening=batch, latest=True)[0].waived == 1
    assert store.counts(FindingQuery(), "company")[0].label == example.filing.entity
    assert store.counts(FindingQuery(), "rule")[0].label == "Negative values"
    assert store.count(FindingQuery(rests_on="inventorynet")) >= 1
