import os
import random
import signal
import time

from support.batch import is_gone, reports, start_screen, store_contents, wait_for

from auditflow.store import Store


def stored_sources():
    with Store() as store:
        return {run.source for run in store.runs()}


def test_kills_and_resumes_give_the_store_of_one_clean_run(
    batch, screen, database_url, tmp_path, monkeypatch, request
):
    batch.zips(40)
    (batch.folder / "broken.zip").write_text("no zip")
    moments, done = random.Random(4), 0
    for _ in range(2):
        with start_screen(batch.folder, "--jobs", 2) as process:
            printed = "".join(process.stdout.readline() for _ in range(done + 4))
            family = process.children(recursive=True)
            time.sleep(moments.uniform(0, 0.03))
            process.kill()
        wait_for(lambda family=family: all(map(is_gone, family)))
        finished = {r["filing"]["source"] for r in reports(printed) if "error" not in r}
        assert finished <= stored_sources()
        done += 4
    resumed = screen(batch.folder)

    clean_url = f"sqlite:///{tmp_path}/clean.db"
    if database_url.startswith("postgresql"):
        clean_url = request.getfixturevalue("postgres_server").create_database()
    monkeypatch.setenv("AUDITFLOW_DATABASE_URL", clean_url)
    assert screen(batch.folder).stdout == resumed.stdout
    assert store_contents(database_url) == store_contents(clean_url)


def test_ctrl_c_stops_quietly_and_blames_no_filing(batch):
    first = batch.zip("a", 1)
    batch.zip("slow", 1500)
    with start_screen(batch.folder, "--jobs", 2) as process:
        process.stdout.readline()
        family = process.children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        _, complaints = process.communicate()
    assert process.returncode == 130
    assert complaints.splitlines() == [
        "auditflow: interrupted; what was finished is stored, so run again to resume"
    ]
    wait_for(lambda: all(map(is_gone, family)))
    assert stored_sources() == {str(first)}
    with Store() as store:
        assert store.failures() == []
