import pytest
from support.batch import wait_for
from support.packing import full_submission, report_package, tarred
from support.uploading import loose, send


def test_each_container_is_a_filing_of_its_own(draft, client, tmp_path):
    draft.fact("Goodwill", -5)
    folder = draft.write(inline=True).parent
    paths = [
        report_package(folder, tmp_path / "a.xbri"),
        full_submission(folder, tmp_path / "b.txt"),
        tarred(folder, tmp_path / "c.tar.gz"),
        *folder.iterdir(),
    ]
    client.post("/api/uploads", files=[("files", (p.name, p.read_bytes())) for p in paths])
    wait_for(lambda: all(u["error"] or u["run"] for u in client.get("/api/uploads").json()))
    uploads = {upload["name"]: upload for upload in client.get("/api/uploads").json()}
    assert "gzip archive" in uploads.pop("c.tar.gz")["error"]
    assert sorted(uploads) == ["a.xbri", "b.txt", "ex.htm"]
    assert all(upload["outcome"].startswith("1 finding") for upload in uploads.values())


@pytest.mark.parametrize(("inline", "main"), [(True, "ex-2025.htm"), (False, "ex-2025.xml")])
def test_loose_files_are_named_after_the_main_document(draft, client, inline, main):
    draft.fact("Goodwill", -5)
    files = [(name if name == "ex.xsd" else main, data) for name, data in loose(draft, inline)]
    exhibits = [("a.htm", b"<html>Certification</html>" * 9999), ("b.jpg", b"\xff\xd8")]
    assert [upload["name"] for upload in send(client, [*exhibits, *files])] == [main]
