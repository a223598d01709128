"""The copy of each form of input, and where it may go."""

import zipfile

import pytest
from support import packing

import auditflow


def fix(path, output):
    return auditflow.fix(path, output, rules="core", offline=True)


def files(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.fixture
def right(sheet, draft):
    """The files as they should be. The draft's folder has them with a wrong sign."""
    sheet()
    found = files(draft.folder)
    sheet(Goodwill=-77_350)
    page = (draft.folder / "ex.htm").read_bytes()
    assert page.replace(b' sign="-"', b"") == found["ex.htm"]
    return found


def test_a_folder_keeps_its_other_files(right, draft, tmp_path):
    (draft.folder / "images").mkdir()
    (draft.folder / "images" / "logo.png").write_bytes(b"\x89PNG")
    before = files(draft.folder)
    assert fix(draft.folder, tmp_path / "new" / "copy").exit_status == 0
    assert files(tmp_path / "new") == {
        f"copy/{name}": data for name, data in (right | {"images/logo.png": b"\x89PNG"}).items()
    }
    assert files(draft.folder) == before


def test_a_zip_keeps_its_members_and_gives_the_same_bytes_again(right, draft, tmp_path):
    source = packing.zipped(draft.folder, tmp_path / "draft.zip", "acme/")
    with zipfile.ZipFile(source, "a") as archive:
        archive.comment = b"third draft"
        archive.writestr(
            zipfile.ZipInfo("a.jpg", (2020, 2, 2, 2, 2, 2)), b"x", zipfile.ZIP_DEFLATED
        )
    for name in ("one.zip", "two.zip"):
        fix(source, tmp_path / name)
    assert (tmp_path / "one.zip").read_bytes() == (tmp_path / "two.zip").read_bytes()
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(tmp_path / "one.zip") as new:
        was, now = (
            [(m.filename, m.date_time, m.compress_type, m.external_attr) for m in each.infolist()]
            for each in (old, new)
        )
        assert (now, new.comment, new.read("acme/ex.htm")) == (was, old.comment, right["ex.htm"])


def test_with_nothing_to_repair_the_copy_is_the_original(sheet, draft, tmp_path):
    sheet()
    source = packing.zipped(draft.folder, tmp_path / "draft.zip")
    assert fix(source, tmp_path / "copy.zip").repairs == []
    assert (tmp_path / "copy.zip").read_bytes() == source.read_bytes()


def _nested(folder, path):
    with zipfile.ZipFile(path, "w") as outer:
        outer.write(packing.zipped(folder, path.with_name("inner.zip")), "inner.zip")
    return path


@pytest.mark.parametrize(
    "pack", [_nested, packing.report_package, lambda *paths: packing.zipped(*paths) / "ex.htm"]
)
def test_other_zips_give_a_zip(right, draft, tmp_path, pack):
    result = fix(pack(draft.folder, tmp_path / "draft.zip"), tmp_path / "copy.zip")
    again = auditflow.audit(result.audit.filing.source, rules="core", offline=True)
    assert (len(result.fixed), again.findings) == (2, [])
    assert zipfile.is_zipfile(tmp_path / "copy.zip")


@pytest.mark.parametrize("form", ["document", "full submission", "zip in a full submission"])
def test_other_forms_give_a_folder_of_the_filings_own_files(right, draft, tmp_path, form):
    source = draft.folder / "ex.htm"
    if form != "document":
        source = packing.full_submission(
            draft.folder, tmp_path / "a.txt", form == "full submission"
        )
    (draft.folder / "payroll.csv").write_text("no part of it")
    fix(source, tmp_path / "copy")
    assert files(tmp_path / "copy") == right


def test_an_earlier_copy_is_replaced_and_nothing_else_is(right, draft, tmp_path):
    source = packing.zipped(draft.folder, tmp_path / "draft.zip")
    (tmp_path / "link").symlink_to(draft.folder)
    for _ in range(2):
        fix(draft.folder, tmp_path / "copy")
    assert files(tmp_path / "copy") == right
    (tmp_path / "copy" / "notes.txt").write_text("mine")
    before = files(tmp_path)
    for path, output, error in (
        (source, source, "is the input"),
        (source / "ex.htm", source, "is the input"),
        (source, tmp_path / "copy", "the copy of a zip is a zip"),
        (source, tmp_path / "store.db", "a file of the evidence store"),
        (source, source.parent / "copy" / "notes.txt" / "a.zip", "cannot write"),
        (draft.folder, tmp_path / "link", "is the input"),
        (draft.folder, tmp_path / "link" / "fixed", "is inside the input"),
        (draft.folder, tmp_path, "would replace the input"),
        (draft.folder, tmp_path / "copy", "holds notes.txt"),
        (draft.folder, tmp_path / "copy.zip", "is a folder"),
        (draft.folder / "ex.htm", draft.folder, "would replace the input"),
        (draft.folder / "ex.htm", draft.folder / "ex.xsd", "a document beside"),
        (draft.folder, None, "name the output"),
        (tmp_path / "missing.zip", tmp_path / "a.zip", "no such file"),
    ):
        with pytest.raises(auditflow.AuditError, match=error):
            fix(path, output)
    assert files(tmp_path) == before
