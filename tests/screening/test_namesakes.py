"""One name stands for another file in each folder."""

import pytest

from auditflow.store import Store
from auditflow.store.columns import now
from auditflow.store.saving import digest
from auditflow.store.tables import failures, screened, screenings


@pytest.fixture
def store(database_url):
    with Store() as store:
        yield store


@pytest.fixture
def enter(tmp_path, monkeypatch):
    """Goes to a company's folder, and writes its `filings/filing.zip`."""

    def enter(company, content):
        (folder := tmp_path / company / "filings").mkdir(parents=True, exist_ok=True)
        (folder / "filing.zip").write_bytes(content)
        monkeypatch.chdir(folder.parent)
        return folder

    return enter


def test_a_second_folder_of_the_same_name_erases_nothing(batch, screen, store, enter):
    good, folders = batch.zip("good").read_bytes(), []
    for company, content in (("a", b"junk"), ("b", b""), ("c", good)):
        folders.append(str(enter(company, content)))
        screen("filings")
    found = [(each.title, each.audited, each.failed) for each in reversed(store.screenings())]
    assert found == list(zip(folders, (0, 0, 1), (1, 1, 0), strict=True))
    sources = {failure.source for failure in store.failures()}
    assert sources == {"filings/filing.zip", f"{folders[1]}/filing.zip"}

    enter("a", good)
    screen("filings")
    assert len(store.screenings()) == 3
    assert [failure.source for failure in store.failures()] == [f"{folders[1]}/filing.zip"]


def test_an_audit_clears_only_its_own_files_failure(batch, screen, store, enter, run):
    good = batch.zip("good").read_bytes()
    enter("a", b"junk")
    screen("filings")
    for company, left in (("b", 1), ("a", 0)):
        enter(company, good)
        assert run("audit", "filings/filing.zip", "--rules", "0015").returncode == 0
        assert len(store.failures()) == left


@pytest.mark.parametrize("was_finished", [False, True])
def test_what_an_earlier_release_stored_is_resumed_and_cleared(
    batch, screen, store, enter, was_finished
):
    name, rules = "filings/filing.zip", "0015,0117,0126"
    failure = {"source_key": digest(name), "source": name, "error": "it hung"}
    screening = {"digest": digest([[name], rules]), "title": "filings", "rule_set": rules}
    times = {"started_at": now(), "finished_at": now() if was_finished else None}
    with store.database.writing() as connection:
        connection.execute(screenings.insert(), screening | times | {"total": 1})
        connection.execute(screened.insert(), failure | {"screening": 1})
        connection.execute(failures.insert(), failure | {"failed_at": now()})
    enter("a", batch.zip("good").read_bytes())
    screen("filings")
    assert store.failures() == []
    found = [(each.id, each.audited, each.failed) for each in store.screenings()]
    assert found == ([(2, 1, 0), (1, 0, 1)] if was_finished else [(1, 1, 0)])
