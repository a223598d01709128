"""Damage to a filing's structure may hide a finding, but must never leave the filing clean."""

import re
import shutil
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

import auditflow
from auditflow.audit import EXAMPLE
from auditflow.rules import catalog
from auditflow.rules.kit import Rule

PAGE, SCHEMA, CALCULATIONS, DEFINITIONS, PRESENTATION = (
    f"lamp-20250930{end}" for end in (".htm", ".xsd", "_cal.xml", "_def.xml", "_pre.xml")
)
IFRS = "xbrl.ifrs.org/taxonomy"
SUMS = ("0117", "0126")


@pytest.fixture
def filing(tmp_path, monkeypatch):
    """A copy of the example, which has one finding under each core rule."""
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(EXAMPLE.parent / "taxonomy"))
    return Path(shutil.copytree(EXAMPLE, tmp_path / "filing"))


def edit(path, pattern, replacement, count=0):
    text, made = re.subn(pattern, replacement, path.read_text(), count=count)
    assert made, pattern
    path.write_text(text)


def unlink(filing, *names):
    for name in names:
        edit(filing / SCHEMA, f"<link:linkbaseRef[^>]*{name}[^>]*>", "")
        (filing / name).unlink()


def audit(filing, rules):
    return auditflow.audit(filing, rules=rules, offline=True)


def assert_undecided(filing, rule, cause):
    result = audit(filing, rule)
    assert (result.exit_status, result.rules[0].status) == (3, "undecided")
    assert cause in result.rules[0].reason


@pytest.mark.parametrize("rule", SUMS)
def test_a_report_without_linkbases_is_undecided(filing, rule):
    unlink(filing, CALCULATIONS, DEFINITIONS, PRESENTATION, "lamp-20250930_lab.xml")
    assert_undecided(filing, rule, "a 10-K has financial statements, but the filing presents none")


@pytest.mark.parametrize("rule", ["0126", "0099", "0057"])
def test_a_report_without_a_presentation_is_undecided(filing, rule):
    unlink(filing, PRESENTATION)
    assert_undecided(filing, rule, "presents none")


@pytest.mark.parametrize("rule", ["0117", "0118", "0001"])
def test_dimensions_without_a_definition_linkbase_are_undecided(filing, rule):
    unlink(filing, DEFINITIONS)
    assert_undecided(filing, rule, "definition linkbase")


@pytest.mark.parametrize(
    "arcrole", ["all", "hypercube-dimension", "dimension-domain", "dimension-default"]
)
def test_a_table_that_lacks_an_arc_is_undecided(filing, arcrole):
    edit(filing / DEFINITIONS, f'<link:definitionArc[^>]*/{arcrole}"[^>]*>', "")
    assert_undecided(filing, "0117", '"Statements of Income" has no table')


def test_a_total_that_lost_its_calculation_is_undecided(filing):
    edit(filing / CALCULATIONS, '<link:calculationArc[^>]*from="us-gaap_AssetsCurrent"[^>]*>', "")
    assert_undecided(filing, "0126", '"Total current assets" as a total, but it has no calculation')


def test_a_total_that_its_statements_table_leaves_out_is_undecided(filing):
    edit(filing / DEFINITIONS, '<link:definitionArc[^>]*to="us-gaap_NetIncomeLoss"[^>]*>', "")
    assert_undecided(filing, "0118", 'leaves out the total "Net income"')


@pytest.mark.parametrize(
    "written",
    [
        " \N{EN DASH} Statement \N{EN DASH} ",
        "\N{EM DASH}Statement\N{EM DASH}",
        " - statement - ",
        "-Statement-",
        "\N{NO-BREAK SPACE}-\N{NO-BREAK SPACE}STATEMENT  -  ",
    ],
)
def test_a_statement_is_known_however_its_definition_is_typed(filing, written):
    expected = audit(filing, "all")
    edit(filing / SCHEMA, " - Statement - ", written)
    found = audit(filing, "all")
    assert found.rules == expected.rules
    assert [(f.key, f.statement) for f in found.findings] == [
        (f.key, f.statement) for f in expected.findings
    ]


@pytest.mark.parametrize("domain", ["acmecapital", "equityone", "investments", "webpage"])
def test_the_filers_domain_does_not_class_its_statements(filing, domain):
    expected = audit(filing, "all")
    for path in filing.iterdir():
        path.write_text(path.read_text().replace("lanterns.example", f"{domain}.example"))
    found = audit(filing, "all")
    assert found.rules == expected.rules
    assert [f.expected for f in found.findings] == [f.expected for f in expected.findings]


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        ("0000002 - Statement - ", "", "is not marked as a statement or a note"),
        ("0000002 - Statement", "0000002 - Disclosure", "no statement presents them"),
        ("role/BalanceSheets", "role/BalanceSheetsAndEquity", "which the DQC leaves out"),
    ],
)
def test_a_balance_sheet_that_the_rules_pass_over_is_undecided(filing, pattern, replacement, cause):
    for path in filing.iterdir():
        path.write_text(path.read_text().replace(pattern, replacement))
    assert_undecided(filing, "0126", cause)


def move_cover(filing, period):
    context = (
        '<xbrli:context id="Report"><xbrli:entity><xbrli:identifier scheme="http://www.sec.gov/CIK">'
        f"9999999999</xbrli:identifier></xbrli:entity><xbrli:period>{period}</xbrli:period>"
        "</xbrli:context>"
    )
    edit(filing / PAGE, "<ix:resources>", f"<ix:resources>{context}")
    edit(filing / PAGE, '(name="dei:[^"]*" contextRef=)"FY2025"', r'\1"Report"')


def between(start, end):
    return f"<xbrli:startDate>{start}</xbrli:startDate><xbrli:endDate>{end}</xbrli:endDate>"


@pytest.mark.parametrize(
    ("period", "rules"),
    [
        (between("2024-10-01", "2025-10-01"), ("0117", "0118", "0121", "0126")),
        ("<xbrli:instant>2025-09-30</xbrli:instant>", ("0117", "0118")),
        (between("2025-07-01", "2025-09-30"), ("0117", "0118")),
    ],
    ids=["a day late", "an instant", "one quarter"],
)
def test_a_cover_whose_period_no_statement_has_is_undecided(filing, period, rules):
    move_cover(filing, period)
    for rule in rules:
        assert_undecided(filing, rule, "gives the report's period as")


@pytest.mark.parametrize("name", ["DocumentPeriodEndDate", "DocumentType"])
def test_a_cover_in_last_years_context_is_undecided(filing, name):
    edit(filing / PAGE, f'(name="dei:{name}" contextRef=)"FY2025"', r'\1"FY2024"')
    assert_undecided(filing, "0118", "but the statements go on to 2025-09-30")


def untag(filing, attributes):
    edit(filing / PAGE, f"<ix:nonFraction [^>]*{attributes}[^>]*>([^<]*)</ix:nonFraction>", r"\1")


def test_a_statement_that_is_not_tagged_is_undecided(filing):
    untag(filing, 'contextRef="End202')
    assert_undecided(filing, "0126", 'lines of "Balance Sheets" are not tagged')


def test_a_report_without_one_of_its_statements_is_undecided(filing):
    untag(filing, "NetCashProvidedByUsedIn")
    assert_undecided(filing, "0118", "by which its cash flow statement would be known")


def test_statements_marked_as_notes_are_undecided_in_any_form(filing):
    edit(filing / PAGE, ">10-K<", ">S-1<")
    edit(filing / SCHEMA, " - Statement - ", " - Disclosure - ")
    assert_undecided(filing, "0126", "no statement presents them")


MEMBER = r'(?s)(<xbrli:context id="FY2025_.*?)'


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (f"{MEMBER}2025-09-30", r"\g<1>2025-09-29"),
        (f"{MEMBER}2024-10-01", r"\g<1>2024-10-02"),
        (f"{MEMBER}9999999999", r"\g<1>9999999998"),
        (
            f"{MEMBER}<xbrli:startDate>.*?</xbrli:endDate>",
            r"\1<xbrli:instant>2025-09-30</xbrli:instant>",
        ),
        ('(contextRef="FY2025_[^"]*" unitRef=)"usd"', r'\1"shares"'),
    ],
    ids=["ends early", "starts late", "another company", "an instant", "another unit"],
)
def test_members_beside_their_column_are_undecided(filing, pattern, replacement):
    edit(filing / PAGE, pattern, replacement)
    assert_undecided(filing, "0117", "differs from the rest of the current column")


@pytest.mark.parametrize("typed", ["10K", "10-k", "Form 10\N{EN DASH}K"])
def test_the_form_is_known_however_it_is_typed(draft, typed):
    draft.facts = [fact for fact in draft.facts if fact[0] != "dei:DocumentType"]
    draft.text("dei:DocumentType", typed)
    draft.fact("LesseeOperatingLeaseLiabilityPaymentsDue", 150)
    draft.fact("OperatingLeaseLiability", 100)
    assert [finding.rule for finding in draft.audit("0090").findings] == ["DQC.US.0090.9374"]


def test_no_dqc_rule_passes_an_ifrs_filing(filing, tmp_path, monkeypatch):
    taxonomy = Path(shutil.copytree(EXAMPLE.parent / "taxonomy", tmp_path / "taxonomy"))
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(taxonomy))

    def as_ifrs(text):
        text = text.replace("xbrl.fasb.org/us-gaap", IFRS)
        text = text.replace("http://fasb.org/us-gaap/2025", f"https://{IFRS}/2025-03-27/ifrs-full")
        return text.replace("us-gaap", "ifrs-full")

    for path in [*filing.iterdir(), *taxonomy.glob("https/xbrl.fasb.org/us-gaap/**/*.*")]:
        moved = path.parent / path.name if path.parent == filing else Path(as_ifrs(str(path)))
        moved.parent.mkdir(parents=True, exist_ok=True)
        moved.write_text(as_ifrs(path.read_text()))
    edit(filing / PAGE, "41,850", "48,150")
    assert_undecided(filing, "0117", "the filing uses IFRS")
    result = audit(filing, "all")
    dqc = [rule for rule in result.rules if rule.rule.isdigit()]
    assert all(rule.reason and rule.status != "not_applicable" for rule in dqc)
    # The tie-out needs no US GAAP.
    [tie] = [finding for finding in result.findings if catalog.is_tie(finding.case.rule)]
    assert (tie.label, tie.expected) == ("Allowance for credit losses", 310_000)


def test_a_rule_that_crashes_is_undecided_and_the_others_go_on(filing, monkeypatch):
    def crash(env):
        raise KeyError("a fault of ours")

    monkeypatch.setitem(catalog.all_rules(), "0004", Rule("0004", "Broken", sweep=crash))
    result = audit(filing, "all")
    assert len(result.findings) == len(result.causes) == 3
    [undecided] = [rule for rule in result.rules if rule.status == "undecided"]
    assert undecided.rule == "0004"
    assert "internal error (KeyError: 'a fault of ours')" in undecided.reason


# What says where a fact belongs, as opposed to what it is worth.
STRUCTURE = {
    PAGE: "//ix:header | //ix:references | //ix:resources | //ix:resources//* | //link:schemaRef",
    SCHEMA: "//xs:appinfo | //xs:appinfo//* | /*/xs:import | /*/xs:element",
    CALCULATIONS: "/*//*",
    DEFINITIONS: "/*//*",
    PRESENTATION: "/*//*",
}
PREFIXES = {
    "ix": "http://www.xbrl.org/2013/inlineXBRL",
    "link": "http://www.xbrl.org/2003/linkbase",
    "xs": "http://www.w3.org/2001/XMLSchema",
}
HARMS = (
    "remove",
    "remove all alike",
    "rename",
    "drop attribute",
    "garble attribute",
    "garble text",
)
damages = st.tuples(
    st.sampled_from(sorted(STRUCTURE)), st.sampled_from(HARMS), st.integers(0, 10**6)
)


def damage(path, harm, seed):
    random = Random(seed)
    tree = etree.parse(path)
    if not (elements := tree.xpath(STRUCTURE[path.name], namespaces=PREFIXES)):
        return
    # By kind first, or nearly all damage would fall on the many locators and arcs.
    tag = random.choice(sorted({element.tag for element in elements}))
    alike = [element for element in elements if element.tag == tag]
    element = random.choice(alike)
    attribute = random.choice(sorted(element.attrib) or [None])
    if harm.startswith("remove"):
        for doomed in alike if harm == "remove all alike" else [element]:
            doomed.getparent().remove(doomed)
    elif harm == "rename":
        element.tag += "x"
    elif harm == "garble text" or attribute is None:
        element.text = (element.text or "")[::-1]
    elif harm == "drop attribute":
        del element.attrib[attribute]
    else:
        element.set(attribute, element.get(attribute) + "x")
    tree.write(path)


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(damages, min_size=1, max_size=3))
def test_random_damage_never_turns_a_known_finding_into_a_clean_result(filing, harms):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(filing, folder, dirs_exist_ok=True))
        for name, harm, seed in harms:
            damage(copy / name, harm, seed)
        try:
            result = audit(copy, "core")
        except auditflow.AuditError:
            return
    # Each rule alone must keep the exit status from 0, whatever the other two find.
    assert [r.rule for r in result.rules if r.status in ("passed", "not_applicable")] == []
