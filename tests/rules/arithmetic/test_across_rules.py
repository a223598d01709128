import json

from support.assertions import COMPONENTS, EQUITY


def test_one_wrong_sign_explains_the_findings_of_four_rules(draft, run):
    lines = {"StockholdersEquity": 900, "MinorityInterest": -100}
    draft.calculation("Balance", EQUITY, list(lines))
    draft.cube("Balance", [EQUITY, *lines], {"StatementClassOfStockAxis": ["ex:AMember"]})
    for concept, value in {EQUITY: 1000, **lines}.items():
        draft.fact(concept, value)
    draft.fact(EQUITY, 100, dims={COMPONENTS: "NoncontrollingInterestMember"})
    draft.non_negative["MinorityInterest"] = "2"
    rules = ["0004", "0011", "0015", "0118"]
    done = run(
        "explain", draft.write(), "--rules", ",".join(rules), "--format", "json", "--offline"
    )
    report = json.loads(done.stdout)
    assert [finding["case"]["rule"] for finding in report["findings"]] == rules
    cause = report["causes"][0]
    assert (cause["concept"], cause["proposed"]) == ("us-gaap:MinorityInterest", "100")
    assert set(cause["resolves"]) == {finding["id"] for finding in report["findings"]}
