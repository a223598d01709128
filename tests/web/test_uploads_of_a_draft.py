from support.uploading import finished, loose


def test_a_drafts_page_has_its_files_and_its_reports_failed_uploads(draft, client):
    finished(client, files := loose(draft))
    [bad] = finished(client, [file for file in files if file[0] != "ex.xsd"])
    page = client.get("/runs/1").text
    assert "could not be audited. ex.xml needs ex.xsd" in page and "Delete the files" in page
    client.post(f"/api/uploads/{bad['id']}/dismiss")
    page = client.post("/runs/1/files/delete", data={"confirmed": "true"}).text
    assert "could not be audited" not in page and "files are not kept" in page


def test_a_failed_upload_is_shown_though_the_covers_date_is_not_its_contexts(filing, client):
    files = [
        (name, content.replace(b">2025-12-31</dei:", b">2024-12-31</dei:"))
        for name, content in loose(filing())
    ]
    finished(client, files)
    finished(client, [file for file in files if file[0] != "ex.xsd"])
    assert client.get("/api/runs").json()[0]["period_end"] == "2024-12-31"
    assert "could not be audited. ex.xml needs ex.xsd" in client.get("/runs/1/sign-off").text


def test_an_upload_that_is_cut_off_before_its_form_marks_the_report(filing, client):
    finished(client, files := loose(filing()))
    finished(client, [(name, text.replace(b"dei:DocumentType", b"dei:")) for name, text in files])
    assert "could not be audited" in client.get("/runs/1/sign-off").text
    for path in ("/", "/companies/1"):
        assert "Another upload is not audited" in client.get(path).text
