"""Bad input gets one line with its cause and remedy, exit status 2, and never a clean result."""

import json
import os
import zipfile

import pytest
from support.packing import full_submission, rewritten, tarred, zipped

import auditflow

ENTITIES = '<!DOCTYPE x [<!ENTITY a0 "aaaaaaaaaa">{}]>'.format(
    "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
)


def saved(path, data):
    path.write_bytes(data)
    return path


def cut_short(path):
    return saved(path, path.read_bytes()[:-200])


def zip_of(draft, extra=None):
    path = draft.folder.parent / "filing.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(draft.write(), "ex.xml")
        with archive.open("ex.xsd", "w") as schema:
            for chunk in extra or [(draft.folder / "ex.xsd").read_bytes()]:
                schema.write(chunk)
    return path


def without_schema(draft):
    page = draft.write(inline=True)
    (draft.folder / "ex.xsd").unlink()
    return page


def without_facts(draft):
    draft.facts.clear()
    return draft.write()


def with_entities(draft, declarations):
    instance = rewritten(draft.write(), "Test Co", "&a9;")
    return saved(instance, declarations.encode() + instance.read_bytes())


def schema_outside(draft, href):
    instance = draft.write()
    (draft.folder / "ex.xsd").rename(draft.folder.parent / "ex.xsd")
    (draft.folder / "link.xsd").symlink_to(draft.folder.parent / "ex.xsd")
    return rewritten(instance, '"ex.xsd"', f'"{href.format(draft.folder.parent)}"')


def saved_by_a_browser(draft):
    page = rewritten(draft.write(inline=True), "<body>", "<body><br>")
    for name in ("nonNumeric", "contextRef", "schemaRef"):
        rewritten(page, name, name.lower())
    return page


def packed(draft, pack, name):
    return pack(draft.write(inline=True).parent, draft.folder.parent / name)


def two_zips(draft):
    (folder := draft.folder.parent / "two").mkdir()
    for name in ("a.zip", "b.zip"):
        zipped(draft.write().parent, folder / name)
    return folder


def untagged_submission(draft):
    saved(draft.write(inline=True), b"<html><p>Annual report")
    return full_submission(draft.folder, draft.folder.parent / "a.txt", zipped_too=False)


CASES = {
    "saved by a browser": (saved_by_a_browser, "rewritten by a browser"),
    "its folder": (lambda d: saved_by_a_browser(d).parent, "rewritten by a browser"),
    "PDF": (lambda d: saved(d.write(), b"%PDF-1.7"), "is a PDF"),
    "xBRL-JSON": (
        lambda d: saved(d.write(), b'{"documentType": "https://xbrl.org/2021/xbrl-json"}'),
        "xBRL-JSON",
    ),
    "tar": (lambda d: packed(d, tarred, "a.tar"), "tar archive"),
    "tar.xz": (lambda d: packed(d, tarred, "a.tar.xz"), "xz archive"),
    "two zips": (two_zips, r"2 packages \(a.zip, b.zip\)"),
    "truncated submission": (lambda d: cut_short(packed(d, full_submission, "a.txt")), "cut short"),
    "untagged submission": (untagged_submission, "has no XBRL"),
    "wrong namespace": (
        lambda d: rewritten(d.write(inline=True), "2013/inlineXBRL", "2031/inlineXBRL"),
        "namespace",
    ),
    "base outside": (
        lambda d: rewritten(d.write(), "<link:schemaRef", '<link:schemaRef xml:base="../"'),
        "outside",
    ),
    "absent": (lambda d: d.write().with_name("nothing.zip"), "no such file"),
    "empty": (lambda d: saved(d.write(), b""), "empty"),
    "truncated instance": (lambda d: cut_short(d.write()), "cut short"),
    "truncated page": (lambda d: cut_short(d.write(inline=True)), "cut short"),
    "truncated schema": (lambda d: d.write() and cut_short(d.folder / "ex.xsd").parent, "ex.xsd"),
    "truncated zip": (lambda d: cut_short(zip_of(d)), "cut short"),
    "not XBRL": (lambda d: saved(d.write(), b"<html><p>Annual report"), "not an XBRL"),
    "binary": (lambda d: saved(d.write(), bytes(range(256))), "not an XBRL"),
    "a schema": (lambda d: d.write().with_suffix(".xsd"), "not an XBRL"),
    "no filing in the folder": (lambda d: d.write() and d.taxonomy, "no XBRL instance"),
    "no schema": (without_schema, r"needs ex\.xsd.*no rule was run"),
    "no facts": (without_facts, "no facts"),
    "zip bomb": (lambda d: zip_of(d, [b" " * 10**6] * 201), "limit of 200 MB"),
    "entity bomb": (lambda d: with_entities(d, ENTITIES), "entities"),
    "external entity": (
        lambda d: with_entities(d, '<!DOCTYPE x [<!ENTITY a9 SYSTEM "ex.xsd">]>'),
        "entities",
    ),
    "parent folder": (lambda d: schema_outside(d, "../ex.xsd"), "outside"),
    "encoded parent": (lambda d: schema_outside(d, "%2e%2e/ex.xsd"), "outside"),
    "absolute path": (lambda d: schema_outside(d, "{}/ex.xsd"), "outside"),
    "file URL": (lambda d: schema_outside(d, "file://{}/ex.xsd"), "outside"),
    "symbolic link": (lambda d: schema_outside(d, "link.xsd"), "outside"),
}


@pytest.mark.parametrize("name", CASES)
def test_bad_input_names_its_cause_and_a_remedy(draft, name):
    make, cause = CASES[name]
    with pytest.raises(auditflow.AuditError, match=cause) as failure:
        auditflow.audit(make(draft), offline=True)
    assert "; " in str(failure.value)


def test_a_folder_that_cannot_be_listed_says_so(draft, monkeypatch):
    draft.write()
    scandir = os.scandir

    def refuse(path):  # file modes would not stop root
        if os.fspath(path) == str(draft.folder):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    with pytest.raises(auditflow.AuditError, match=r"cannot be read \(Permission denied\)"):
        auditflow.audit(draft.folder)


def test_the_command_fails_in_one_line_and_in_json(draft, run):
    page = without_schema(draft)
    done = run("audit", page, "--format", "json")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    report = json.loads(done.stdout)
    assert report.pop("error") in done.stderr
    assert report == {"schema_version": 1, "filing": {"source": str(page)}}


@pytest.mark.parametrize(
    "arguments", [["audit"], ["audit", "--example", "--rules", "9999"], ["audit", "--colour"]]
)
def test_bad_usage_is_status_2(run, arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (">77<", ">seventy<", "not a number"),
        (">77<", ">1e999<", "Land"),
        ("us-gaap:Land", "us-gaap:Lnad", "not a concept"),
        ('contextRef="c2"', 'contextRef="gone"', "context gone"),
        ('unitRef="EUR"', 'unitRef="gone"', "unit gone"),
        (' decimals="-1"', "", "decimals"),
        (">2020-02-02<", ">2020-02-31<", "dates"),
    ],
)
@pytest.mark.parametrize("inline", [False, True])
def test_a_fact_that_cannot_be_read_keeps_the_filing_from_being_clean(draft, inline, old, new, why):
    draft.fact("Goodwill", 5)
    draft.fact("Land", 77, "2020-02-02", unit="EUR", decimals=-1)
    assert draft.audit("0015", inline).exit_status == 0
    result = auditflow.audit(rewritten(draft.write(inline), old, new), rules="core")
    assert result.exit_status == 3
    assert {rule.status for rule in result.rules} == {"undecided"}
    assert why in result.warnings[0]


def test_a_calculation_that_links_nothing_keeps_the_filing_from_being_clean(draft):
    draft.fact("Assets", 60)
    draft.fact("Cash", 60)
    draft.calculation("Balance", "Assets", ["Cash", "Land"])
    instance = draft.write()
    rewritten(draft.folder / "ex.xsd", "#us-gaap_Land", "#us-gaap_Lnad")
    assert auditflow.audit(instance, rules="0126").exit_status == 3
