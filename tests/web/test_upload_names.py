from support.uploading import finished, zipped


def test_an_upload_does_not_clear_the_failure_of_a_file_of_its_name(draft, store, client):
    store.record_failure("filing.zip", "it hung")
    assert finished(client, [("filing.zip", zipped(draft))])[0]["state"] == "done"
    assert [failure.error for failure in store.failures()] == ["it hung"]
