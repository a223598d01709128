"""A filing gives one result in whatever it comes."""

import tarfile

import pytest
from support.draft import XMLNS
from support.needs import SHARED, need
from support.packing import (
    ACCESSION,
    from_sec_gov,
    full_submission,
    report_package,
    rewritten,
    wrapped,
    zipped,
)

import auditflow
from auditflow.xbrl.containers import open_member, open_package
from auditflow.xbrl.submission import read_submission

DECLARATION = '<?xml version="1.0"?>\n'


def in_a_folder(folder, root):
    (root / "download").mkdir()
    return zipped(folder, root / "download" / f"{ACCESSION}-xbrl.zip").parent


def in_capitals(folder, root):
    for file in list(folder.iterdir()):
        file.rename(file.with_suffix(file.suffix.upper()))
    return folder


SHAPES = {
    "full submission": lambda folder, root: full_submission(folder, root / "a.txt"),
    "its page": lambda folder, root: full_submission(folder, root / "a.txt") / "ex.htm",
    "its zip alone": lambda folder, root: full_submission(folder, root / "a.txt", loose=False),
    "report package": lambda folder, root: report_package(folder, root / "a.xbri"),
    "zip in a folder": in_a_folder,
    "zip in a zip": lambda folder, root: zipped(in_a_folder(folder, root), root / "outer.zip"),
    "capitals": in_capitals,
    "a page in capitals": lambda folder, root: in_capitals(folder, root) / "ex.HTM",
    "capitals in a zip": lambda folder, root: zipped(in_capitals(folder, root), root / "A.ZIP"),
}


def audit(path):
    return auditflow.audit(path, rules="0015", offline=True)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_finding(draft, tmp_path, shape):
    draft.fact("Goodwill", -5)
    draft.fact("ex:Own", 5)
    (expected,) = audit(draft.write(inline=True)).findings
    result = audit(SHAPES[shape](draft.folder, tmp_path))
    assert (result.filing.facts, result.warnings) == (6, [])
    assert [(f.reported, f.location.line) for f in result.findings] == [
        (-5, expected.location.line)
    ]


def test_a_cut_page_is_named_as_such(draft):
    page = draft.write(inline=True)
    zipped(draft.folder, draft.folder.parent / "whole.zip").rename(draft.folder / "whole.zip")
    page.write_text(page.read_text().partition("<body")[0])
    assert any("ex.xsd" in warning for warning in audit(draft.folder).warnings)
    with pytest.raises(auditflow.AuditError, match="cut short"):
        audit(page)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("inner", ["XBRL", None])
@pytest.mark.parametrize("inline", [False, True])
def test_edgars_wrapper_is_no_part_of_a_document(draft, inline, inner, encoding):
    draft.fact("Goodwill", -5)
    document = draft.write(inline)
    for file in (draft.folder / "ex.xsd", document):
        text = wrapped(file.name, DECLARATION + from_sec_gov(file.read_text()), inner=inner)
        file.write_text(text, encoding, newline="\r\n")
    line = next(n for n, row in enumerate(text.split("\n"), 1) if "us-gaap:Goodwill" in row)
    for path in (document, draft.folder):
        assert [finding.location.line for finding in audit(path).findings] == [line]


@pytest.mark.parametrize("own_reference", [None, "https://xbrl.sec.gov/dei/2025/dei-2025.xsd"])
def test_a_second_page_may_declare_namespaces_of_its_own(draft, own_reference):
    draft.fact("Goodwill", -5)
    page = draft.write(inline=True)
    page.write_text(draft.page(draft.facts[:-1]))
    second = draft.folder / "second.htm"
    second.write_text(draft.page(draft.facts[-1:], header=False))
    rewritten(second, XMLNS, f'{XMLNS} xmlns:tool="http://vendor.example/tool"')
    if own_reference:
        reference = f'<link:schemaRef xlink:type="simple" xlink:href="{own_reference}"/>'
        header = f"<ix:header><ix:references>{reference}</ix:references></ix:header>"
        rewritten(second, "<body>", f"<body>{header}")
    assert [finding.location.file for finding in audit(page).findings] == ["second.htm"]


def test_a_second_page_joins_its_own_filer_among_several(draft):
    draft.fact("Goodwill", -5)
    page = draft.write(inline=True)
    page.write_text(draft.page(draft.facts[:-1]))
    (draft.folder / "second.htm").write_text(draft.page(draft.facts[-1:], header=False))
    for suffix in (".htm", ".xsd"):
        text = page.with_suffix(suffix).read_text().replace("ex.xsd", "other.xsd")
        (draft.folder / f"other{suffix}").write_text(text.replace("example.com", "example.org"))
    assert (len(audit(page).findings), audit(draft.folder / "other.htm").findings) == (1, [])


def test_real_full_submissions_hold_what_their_encoded_zips_do(tmp_path):
    need((SHARED / "edgar.tar.xz").is_file(), "EDGAR's real replies in ../shared")
    with tarfile.open(SHARED / "edgar.tar.xz") as archive:
        members = [member for member in archive if member.name.endswith(".txt")]
        archive.extractall(tmp_path, members, filter="data")
    assert members
    for path in tmp_path.rglob("*.txt"):
        submission = read_submission(path)
        assert (submission.unread, submission.warnings) == ((), ())
        with open_package(path) as package:
            packed = open_member(package, f"{path.stem}-xbrl.zip")
            for name, data in submission.documents.items():
                assert data.split() == packed.read(name).split()
