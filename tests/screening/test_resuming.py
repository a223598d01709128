"""A stored result with undecided rules is audited again only if a file could now decide them."""

import auditflow
from auditflow.store import Store
from auditflow.taxonomy.addresses import main_schema
from auditflow.workers.pool import Pool


def test_a_filing_without_us_gaap_is_not_audited_again(batch, screen):
    folder = batch.unpacked("a", 1)
    for file in [*folder.iterdir(), *batch.taxonomy.rglob("*.xsd")]:
        file.write_text(file.read_text().replace("fasb.org/us-gaap", "ifrs.org/full"))
    (batch.taxonomy / "https/xbrl.ifrs.org").mkdir()
    (batch.taxonomy / "https/xbrl.fasb.org/us-gaap").rename(
        batch.taxonomy / "https/xbrl.ifrs.org/full"
    )
    assert screen(folder, "--offline").exit_code == 3
    assert "Skipped 1" in screen(folder, "--offline").stderr


def test_an_unreadable_list_is_waited_for_until_it_is_mended(batch, screen):
    filing = batch.zip("a", 1)
    file = next(batch.taxonomy.rglob("dqc_15_usgaap*"))
    sound = file.read_bytes()
    file.write_text("<html>")
    assert screen(filing, "--offline").exit_code == 3
    assert "Skipped 1" in screen(filing, "--offline").stderr
    file.write_bytes(sound)
    assert screen(filing, "--offline").exit_code == 1


def test_a_stored_result_that_names_no_missing_file_is_audited_again(batch, screen):
    """As the first release stored them."""
    filing = batch.zip("a", 1)
    next(batch.taxonomy.rglob("dqc_15_usgaap*")).unlink()
    result = auditflow.audit(filing, rules="core", offline=True)
    rules = [rule.model_copy(update={"missing_files": []}) for rule in result.rules]
    with Store() as store:
        store.save(result.model_copy(update={"rules": rules}))
    assert "Skipped" not in screen(filing, "--offline").stderr
    assert "Skipped 1" in screen(filing, "--offline").stderr


def test_the_missing_address_comes_back_from_a_worker(batch):
    filing = batch.zip("a")
    next(batch.taxonomy.rglob("us-gaap-2025.xsd")).unlink()
    with Pool(1) as pool:
        error = pool.submit(auditflow.audit, filing, offline=True).exception()
    assert error.url == main_schema(2025)
