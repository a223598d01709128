import pytest

from auditflow.errors import UsageError
from auditflow.store import FindingQuery, NotStoredError


def test_filters(store, filing, example):
    acme = filing(name="ACME 100% Ünion", cik="0000000042").audit()
    beta = filing(name="Beta", cik="7", form="10-Q", end="2024-03-31").audit()
    first = store.save(acme)
    store.save(beta)
    store.save(example)
    names = ["acme-sum", "acme-sign", "beta-sum", "beta-sign", "ex-axis", "ex-sum", "ex-sign"]
    findings = [*acme.findings, *beta.findings, *example.findings]
    name_of = {finding.id: name for name, finding in zip(names, findings, strict=True)}
    store.review(acme.findings[1].id, "waived", by="A", note="n")
    store.review(beta.findings[1].id, "waived", by="A", note="n")
    store.review(beta.findings[1].id, "confirmed", by="A", note="n")
    cash = acme.findings[0].arithmetic.parts[0].fact
    disputed = example.findings[1]
    cases = [
        ({}, "ex-sign ex-axis ex-sum beta-sign beta-sum acme-sign acme-sum"),
        ({"company": "42"}, "acme-sign acme-sum"),
        ({"company": "0000000007"}, "beta-sign beta-sum"),
        ({"company": "üNION"}, "acme-sign acme-sum"),
        ({"company": "%"}, "acme-sign acme-sum"),
        ({"company": "' OR 1=1 --"}, ""),
        ({"form": "10-q"}, "beta-sign beta-sum"),
        ({"period": "2024"}, "beta-sign beta-sum"),
        ({"period": "2025-09"}, "ex-sign ex-axis ex-sum"),
        ({"period": "2025-12-31"}, "acme-sign acme-sum"),
        ({"fact_period": "2024-03-31"}, "beta-sign beta-sum"),
        ({"rule": "117"}, "ex-axis"),
        ({"rule": "0117, DQC.US.0126.9590", "form": "10-K"}, "ex-axis ex-sum acme-sum"),
        ({"concept": "us-gaap:Assets"}, "beta-sum acme-sum"),
        ({"concept": "assets"}, "beta-sum acme-sum"),
        ({"concept": "ex:Assets"}, ""),
        ({"min_conflict": disputed.conflict}, "ex-sum"),
        ({"max_conflict": 0.1, "company": "lantern"}, "ex-sign ex-axis"),
        ({"min_trust": disputed.trust, "max_trust": disputed.trust, "run": 3}, "ex-sum"),
        ({"max_trust": 0.01}, ""),
        ({"min_trust": 1, "rule": "0126"}, ""),
        ({"needs_review": True}, "ex-sum"),
        ({"verdict": "undecided"}, ""),
        ({"severity": "error", "run": 3}, "ex-sign ex-axis ex-sum"),
        ({"severity": "warning"}, ""),
        ({"problem": disputed.problem}, "ex-sum"),
        ({"review": "waived"}, "acme-sign"),
        ({"review": "confirmed"}, "beta-sign"),
        ({"review": "unreviewed", "rule": "0015"}, "ex-sign"),
        ({"review": "open", "rule": "0015"}, "ex-sign beta-sign"),
        ({"search": "GOODWILL beta"}, "beta-sign"),
        ({"search": "1,275,000"}, "ex-sum"),
        ({"search": "g_odwill"}, ""),
        ({"filing": beta.filing.sha256[:8].upper()}, "beta-sign beta-sum"),
        ({"rests_on": "Cash"}, "beta-sum acme-sum"),
        ({"rests_on": "Cash", "rests_on_period": "2024-03-31"}, "beta-sum"),
        ({"rests_on_fact": cash.fact, "run": first}, "acme-sum"),
        # The line that the forensic auditor found missing from the sum.
        ({"rests_on": "PrepaidExpensesAndDepositsCurrent"}, "ex-sum"),
        ({"rests_on": example.findings[0].case.axis, "rule": "0117"}, "ex-axis"),
    ]
    for filters, expected in cases:
        query = FindingQuery(**filters)
        assert {name_of[row.id] for row in store.findings(query)} == set(expected.split()), filters
        assert store.count(query) == len(expected.split()), filters


@pytest.mark.parametrize("order", ["importance", "newest", "conflict", "trust"])
def test_pages_join_up_in_every_order(store, filing, example, order):
    store.save(example)
    store.save(filing().audit())
    query = FindingQuery(order=order)
    rows = [row for offset in (0, 2, 4, 6) for row in store.findings(query, 2, offset)]
    assert rows == list(store.all_findings(query))
    assert len({row.id for row in rows}) == 5
    key = {
        "importance": lambda r: -(r.impact or 0),
        "newest": lambda r: -r.run,
        "conflict": lambda r: -r.conflict,
        "trust": lambda r: r.trust,
    }
    assert rows == sorted(rows, key=key[order])


def test_a_name_that_many_filings_share(store, filing, monkeypatch):
    monkeypatch.setattr("auditflow.store.listing._FEW_FILINGS", 1)
    for cik, name in enumerate(["One Inc", "Two Ltd", "Three Inc"], 1):
        store.save(filing(name=name, cik=str(cik)).audit("0015"))
    assert [row.cik for row in store.findings(FindingQuery(company="inc"))] == ["3", "1"]


def test_counts_and_a_companys_history(store, filing):
    store.save(later := filing(goodwill=5).audit())
    store.save(filing(end="2024-12-31").audit())
    store.save(filing(name="Other", cik="2", assets=1000, goodwill=5).audit())
    store.review(later.findings[0].id, "waived", by="A", note="n")
    by_rule = store.counts(FindingQuery(), "rule")
    assert [(c.value, c.findings) for c in by_rule] == [("0126", 2), ("0015", 1)]
    assert by_rule[1].label == "Negative values"
    [company] = store.counts(FindingQuery(review="open"), "company")
    assert (company.value, company.label, company.findings) == ("1", "Test Co", 2)
    history = [
        (r.period_end, r.violations, r.waived, r.exit_status) for r in store.runs(company="1")
    ]
    assert history == [("2025-12-31", 1, 1, 0), ("2024-12-31", 2, 0, 1)]


def test_a_finding_is_found_by_the_start_of_its_id(store, example):
    ids = ["abcd000000000001", "abcd100000000002", "ffff000000000003"]
    findings = [
        f.model_copy(update={"id": id}) for f, id in zip(example.findings, ids, strict=True)
    ]
    store.save(example.model_copy(update={"findings": findings}))
    assert store.finding(" ABCD1").finding == findings[1]
    assert store.finding("ffff").filing == example.filing
    with pytest.raises(UsageError, match="give more of the id"):
        store.finding("abcd")
    for unknown in ("", "f", "abce", "%%%%", "\0\0\0\0"):
        with pytest.raises(NotStoredError):
            store.finding(unknown)


@pytest.mark.parametrize(
    ("filters", "remedy"),
    [
        ({"rule": "negatives"}, "write 0126"),
        ({"period": "Q1"}, "write 2024"),
        ({"fact_period": "2024"}, "write 2024-12-31"),
        ({"rests_on_fact": 3}, "name the filing"),
    ],
)
def test_a_filter_that_could_match_nothing_is_refused(store, filters, remedy):
    with pytest.raises(UsageError, match=remedy):
        store.findings(FindingQuery(**filters))
