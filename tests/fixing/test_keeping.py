"""Which repairs are kept, and what is said to be fixed. The repairs are given, not searched for."""

import pytest
from support.draft import YEAR
from support.edits import added_fact, arc_edit, fact_edit, fact_of

import auditflow
from auditflow.audit import audit_environment, load
from auditflow.results import Cause, CauseGroup
from auditflow.results.edits import ConceptEdit
from auditflow.xbrl.values import CALCULATION


@pytest.fixture
def offer(monkeypatch):
    """Takes a function from a filing to repairs: by id, a finding's concept and the edits."""
    audits = []

    def install(repairs, tied=False):
        def audit(env, rules, thorough):
            result = audit_environment(env, rules)
            audits.append(result)
            causes, groups = [], []
            for number, (id, (concept, edits)) in enumerate(repairs(env).items(), 1):
                ids = [f.id for f in result.findings if f.concept == f"us-gaap:{concept}"]
                if ids:
                    causes.append(_cause(id, number, ids, edits, tied))
                    groups.append(CauseGroup.model_construct(number=number, findings=ids))
            return result.model_copy(update={"causes": causes, "cause_groups": groups})

        monkeypatch.setattr("auditflow.fixing.run.audit_environment", audit)
        return audits

    return install


def _cause(id, group, resolves, edits, tied):
    values = {"id": id, "group": group, "resolves": resolves, "edits": edits, "tied": tied}
    return Cause.model_construct(**values, rank=1, singled_out=not tied, message=id)


def set_to(env, concept, value, kind="value"):
    return fact_edit(fact_of(env, concept), kind, value=value)


def fix(path, rules="core", **options):
    return auditflow.fix(path, path.parent.parent / "copy", rules=rules, offline=True, **options)


def outcomes(result):
    return {repair.id: repair.reason for repair in result.repairs}


def value_in_copy(result, concept):
    return fact_of(load(result.output, offline=True), concept).value


def test_good_repairs_cost_one_audit_of_the_copy(sheet, offer):
    audits = offer(lambda env: {"a": ("Goodwill", [set_to(env, "Goodwill", 77_350, "sign")])})
    result = fix(sheet(Goodwill=-77_350))
    assert (outcomes(result), len(result.fixed), len(audits)) == ({"a": None}, 2, 2)
    assert (result.exit_status, result.repairs[0].changes_figure) == (0, False)


def test_only_the_repair_that_brings_a_finding_is_dropped(sheet, offer, draft):
    draft.non_negative["us-gaap:OtherAssets"] = "2"
    path = sheet(Goodwill=-77_350, Assets=431_924, OtherAssets=-5)
    offer(
        lambda env: {
            "a": ("Goodwill", [set_to(env, "Goodwill", 77_350, "sign")]),
            "b": ("OtherAssets", [set_to(env, "OtherAssets", 5, "sign")]),
        }
    )
    result = fix(path)
    assert outcomes(result)["b"] is None
    assert "it brings a new finding, under DQC.US.0126" in outcomes(result)["a"]
    assert [value_in_copy(result, name) for name in ("Goodwill", "OtherAssets")] == [-77_350, 5]
    assert ([f.concept for f in result.fixed], result.exit_status) == (["us-gaap:OtherAssets"], 1)


def test_validity_is_checked_whatever_the_rules(sheet, offer):
    def repairs(env):
        edit = fact_edit(fact_of(env, "Goodwill"), "context", period=YEAR, value=7)
        return {"a": ("Goodwill", [edit])}

    offer(repairs)
    assert "a new finding, under xbrl.4.7.2" in outcomes(fix(sheet(Goodwill=-7), "0015"))["a"]


def test_a_repair_that_breaks_a_tie_is_dropped(sheet, offer):
    offer(lambda env: {"a": ("Goodwill", [set_to(env, "Goodwill", 7, "sign")])})
    result = fix(sheet(Goodwill=-7, Assets=509_267), "0015,tieout")
    assert (outcomes(result)["a"] is not None, result.fixed, result.diff) == (True, [], b"")


def test_nothing_is_kept_of_a_repair_with_an_edit_that_cannot_be_written(sheet, offer):
    def repairs(env):
        added = added_fact(fact_of(env, "Cash"), period="2023-12-31")
        return {"a": ("Goodwill", [set_to(env, "Goodwill", 77_350, "sign"), added])}

    offer(repairs)
    result = fix(sheet(Goodwill=-77_350))
    assert "must be tagged by hand" in outcomes(result)["a"]
    assert (value_in_copy(result, "Goodwill"), result.fixed) == (-77_350, [])


def test_a_finding_that_is_still_there_is_not_fixed(sheet, offer):
    offer(lambda env: {"a": ("Assets", [set_to(env, "Cash", 1)])})
    result = fix(sheet(Cash=412_000), only="a")
    assert (outcomes(result), result.fixed, result.exit_status) == ({"a": None}, [], 1)
    assert "widened the gap" in result.warnings[0]


def test_a_finding_whose_sum_another_repair_took_away_is_not_fixed(sheet, offer, draft):
    draft.calculation("Balance", "Liabilities", ["AccountsPayable"])
    path = sheet(Goodwill=-77_350, Cash=1, Liabilities=3, AccountsPayable=3)

    def repairs(env):
        arcs = env.graph.children(CALCULATION, "us-gaap:Assets")
        removed = [arc_edit(arc, "remove_arc") for arc in arcs]
        return {"a": ("Goodwill", [set_to(env, "Goodwill", 77_350, "sign"), *removed])}

    offer(repairs)
    result = fix(path)
    assert [[f.concept for f in found] for found in (result.fixed, result.not_rechecked)] == [
        ["us-gaap:Goodwill"],
        ["us-gaap:Assets"],
    ]
    assert (result.audit.findings, result.exit_status) == ([], 3)


def test_a_finding_follows_its_concept_when_that_is_replaced(sheet, offer, draft):
    new = draft.declare("AssetsNet", periodType="instant")
    replaced = ConceptEdit(
        kind="replace_concept", location=None, before="us-gaap:Assets", after=new
    )
    offer(lambda env: {"a": ("Goodwill", [set_to(env, "Goodwill", 77_350, "sign"), replaced])})
    result = fix(sheet(Goodwill=-77_350, Cash=1))
    assert [finding.concept for finding in result.fixed] == ["us-gaap:Goodwill"]
    assert [finding.concept for finding in result.audit.findings] == [new]


def test_a_repair_that_only_the_copy_shows_is_made_in_a_second_round(sheet, offer):
    def repairs(env):
        if fact_of(env, "Goodwill").value < 0:
            return {"a": ("Goodwill", [set_to(env, "Goodwill", 77_350, "sign")])}
        return {"b": ("Assets", [set_to(env, "Cash", 412_733)])}

    offer(repairs)
    right = sheet().read_bytes()
    path = sheet(Goodwill=-77_350, Cash=421_733)
    assert outcomes(fix(path, only="a")) == {"a": None}
    result = fix(path)
    assert outcomes(result) == {"a": None, "b": None}
    assert (path.parent.parent / "copy" / "ex.htm").read_bytes() == right


def test_tied_repairs_are_taken_only_by_name_and_never_both(sheet, offer):
    offer(
        lambda env: {
            "xa": ("Assets", [set_to(env, "Cash", 412_733)]),
            "xb": ("Assets", [set_to(env, "Land", 96_641)]),
        },
        tied=True,
    )
    path = sheet(Cash=412_633)
    result = fix(path)
    assert result.repairs == []
    for name, error in (
        (result.audit.findings[0].id[:6], "name one of xa, xb"),
        ("x", "x is the start of xa, xb"),
        ("", "no repair or finding"),
    ):
        with pytest.raises(auditflow.AuditError, match=error):
            fix(path, only=name)
    assert outcomes(fix(path, only=["xb", "xa"])) == {"xb": None, "xa": "it overlaps repair xb"}
