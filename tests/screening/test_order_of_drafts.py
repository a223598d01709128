from auditflow.store import Store
from auditflow.store.drafts import is_current


def test_the_last_draft_named_is_current_though_it_finishes_first(batch, screen):
    batch.zip("draft-1", lines=3000)
    last = batch.zip("draft-2")
    screen(batch.folder, "--jobs", 2)
    with Store() as store, store.database.reading() as connection:
        current = [run.source for run in store.runs() if is_current(connection, run.sha256)]
    assert current == [str(last)]
