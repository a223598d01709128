import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.batch import reports
from support.edgar import REFUSAL

ANNUAL_25, QUARTER_25 = "0000000042-25-000001", "0000000042-25-000002"
BY_AGENT, ANNUAL_23, OTHERS = "0001193125-24-000007", "0000000042-23-000001", "0000000077-25-000001"


@pytest.fixture(autouse=True)
def filed(edgar, batch):
    def package(name):
        return batch.zip(name, findings=1).read_bytes()

    edgar.tickers = {"ACME": 42, "BRK-B": 77, "NE-WTA": 77}
    edgar.file(42, "0000000042-25-000009", "4", "2025-06-01", None)
    edgar.file(42, "0000000042-25-000003", "8-K", "2025-05-20", package("news"))
    edgar.file(42, QUARTER_25, "10-Q", "2025-05-01", package("quarter"))
    edgar.file(42, BY_AGENT, "10-K", "2024-02-01", package("y2023"))
    edgar.file(42, ANNUAL_23, "10-K", "2023-02-01", package("y2022"))
    edgar.file(42, "0000000042-05-000001", "10-K", "2005-02-01", None)
    edgar.file(77, OTHERS, "10-K", "2025-03-31", package("other"))
    edgar.file(78, OTHERS, "10-K", "2025-03-31", edgar.filings[-1].package)  # filed jointly
    return edgar.file(42, ANNUAL_25, "10-K", "2025-02-01", package("y2024"))


def numbers(done):
    return [Path(line).name.removesuffix("-xbrl.zip") for line in done.stdout.splitlines()]


def cached(tmp_path):
    return list((tmp_path / "cache").rglob("*.zip"))


ARCHIVE = "/Archives/edgar/data/42/000119312524000007"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("ACME", [QUARTER_25]),
        ("acme --form 10-k --last 9", [ANNUAL_25, BY_AGENT, ANNUAL_23]),
        ("BRK.B", [OTHERS]),
        ("NE-WTA", [OTHERS]),
        ("0000000042 --form 10-K --until 2024-02-01", [BY_AGENT]),
        ("CIK42 --since 2025-02-01", [QUARTER_25, ANNUAL_25]),
        (f"{ANNUAL_23} {BY_AGENT.replace('-', '')}", [ANNUAL_23, BY_AGENT]),
        (f"https://www.sec.gov{ARCHIVE}/{BY_AGENT}-index.htm", [BY_AGENT]),
        (f"https://www.sec.gov/ix?doc={ARCHIVE}/acme-20231231.htm", [BY_AGENT]),
        ("--form 10-K --since 2025-02-01 --until 2025-06-30", [OTHERS, ANNUAL_25]),
    ],
)
def test_fetch_finds_what_a_name_means(edgar, invoke, arguments, expected):
    done = invoke("fetch", *arguments.split())
    assert (numbers(done), done.exit_code) == (expected, 0)
    packages = {filing.number: filing.package for filing in edgar.filings}
    assert [Path(p).read_bytes() for p in done.stdout.split()] == [packages[n] for n in expected]
    assert all(r.agent.startswith("Test Co audit@example.com") for r in edgar.requests)


def test_only_what_is_needed_is_asked_for_and_only_once(edgar, invoke, filed):
    first = invoke("fetch", "ACME", "--form", "10-K")
    for more in ([], ["--offline"]):
        assert invoke("fetch", "ACME", "--form", "10-K", *more).stdout == first.stdout
    assert edgar.paths == [
        "/files/company_tickers.json",
        "/submissions/CIK0000000042.json",
        filed.path,
    ]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("NOPE", "no ticker NOPE"),
        ("99", "EDGAR has no"),
        ("0000000042-25-000009", "no XBRL package"),
        ("https://www.sec.gov/about", "not the address of a filing"),
        ("some/file.zip", "not a ticker"),
    ],
)
def test_a_wrong_name_fails_alone(invoke, name, cause):
    done = invoke("fetch", name, ANNUAL_25)
    assert (numbers(done), done.exit_code) == ([ANNUAL_25], 2)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        ((403, REFUSAL, {}), "AUDITFLOW_USER_AGENT"),
        ((200, REFUSAL, {}), "error page"),
        ((429, REFUSAL, {"Retry-After": "600"}), "a pause of 600 s"),
        ((302, b"", {"Location": "http://127.0.0.1:1/elsewhere"}), "redirects to 127.0.0.1:1"),
    ],
)
def test_an_error_page_is_never_cached(edgar, invoke, filed, tmp_path, mishap, cause):
    edgar.mishaps[filed.path] += [mishap] * 10
    done = invoke("fetch", ANNUAL_25)
    assert (done.exit_code, cached(tmp_path)) == (2, [])
    assert cause in done.stderr
    assert len(edgar.requests) <= 3
    edgar.mishaps.clear()
    assert numbers(invoke("fetch", ANNUAL_25)) == [ANNUAL_25]


@pytest.mark.parametrize(
    ("pattern", "old", "new"), [("tickers.json", b"42", b"77"), ("*-xbrl.zip", b"ex.", b"ax.")]
)
def test_a_changed_file_in_the_cache_is_never_used(invoke, filed, tmp_path, pattern, old, new):
    command = ["fetch", "ACME", "--form", "10-K"]
    first = invoke(*command)
    [file] = (tmp_path / "cache").rglob(pattern)
    file.write_bytes(file.read_bytes().replace(old, new, 1))
    offline = invoke(*command, "--offline")
    assert (offline.exit_code, f"{file} is damaged" in offline.stderr) == (2, True)
    assert invoke(*command).stdout == first.stdout
    assert Path(first.stdout.strip()).read_bytes() == filed.package


def test_passing_failures_are_retried(edgar, invoke, filed):
    edgar.mishaps["/files/company_tickers.json"].append((200, REFUSAL, {}))
    edgar.mishaps["/submissions/CIK0000000042.json"].append((503, b"", {"Retry-After": "1"}))
    edgar.mishaps[filed.path].append((200, filed.package[:-30], {}))
    done = invoke("fetch", "ACME", "--form", "10-K")
    assert Path(done.stdout.strip()).read_bytes() == filed.package
    assert edgar.requests[3].at - edgar.requests[2].at >= 1


def test_after_a_refusal_nothing_more_is_asked(edgar, invoke, filed):
    edgar.mishaps[filed.path].append((429, REFUSAL, {"Retry-After": "600"}))
    assert "not requested" in invoke("fetch", ANNUAL_25, ANNUAL_23).stderr
    assert edgar.paths == [filed.path]


def test_nothing_is_asked_offline_or_without_an_identity(edgar, invoke, monkeypatch):
    assert "without --offline" in invoke("fetch", "ACME", "--offline").stderr
    monkeypatch.delenv("AUDITFLOW_USER_AGENT")
    assert "set AUDITFLOW_USER_AGENT" in invoke("fetch", "ACME").stderr
    assert edgar.requests == []


def test_processes_share_one_rate(edgar, filed):
    names = [
        edgar.file(9, f"0000000009-25-{n:06}", "10-K", "2025-01-01", filed.package).number
        for n in range(30)
    ]
    command = [sys.executable, "-m", "auditflow", "fetch"]
    processes = [subprocess.Popen([*command, *names[n::3]]) for n in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    # Over the whole run, since a loaded machine bunches what its server sees.
    assert len(edgar.requests) == 30
    assert edgar.requests[-1].at - edgar.requests[0].at >= 2.9


def test_screen_takes_the_same_names(screen, batch):
    (batch.folder / "list.txt").write_text(f"BRK.B\nNOPE\n{ANNUAL_25}\n")
    done = screen("ACME", batch.folder / "list.txt", "--form", "10-K", "--last", 2)
    assert {r["filing"]["source"]: r["filing"].get("entity") for r in reports(done.stdout)} == {
        ANNUAL_25: "y2024 Inc",
        BY_AGENT: "y2023 Inc",
        OTHERS: "other Inc",
        "NOPE": None,
    }
    everyone = screen("--form", "10-K", "--since", "2025-01-01", "--until", "2025-03-31")
    assert "2 filings: 2 with findings. Skipped 2" in everyone.stderr


def test_audit_and_check_take_the_same_names(invoke):
    done = invoke("audit", "ACME", "--form", "10-K", "--rules", "core", "--format", "json")
    assert json.loads(done.stdout)["filing"]["entity"] == "y2024 Inc"
    assert "ACME is no file or folder here; looking for the company on EDGAR" in done.stderr
    case = ["--rule", "0015", "--concept", "us-gaap:Goodwill", "--period", "2020-12-31"]
    assert invoke("check", BY_AGENT, *case).exit_code == 1


@pytest.mark.parametrize("command", ["audit", "screen"])
@pytest.mark.parametrize("path", ["acme", "ACME.zip", "ACME.ZIP", "./ACME", "drafts/ACME", "10-K"])
def test_a_mistyped_path_goes_nowhere(edgar, invoke, command, path):
    done = invoke(command, path)
    assert (done.exit_code, edgar.requests) == (2, [])
    assert "no such file or folder" in done.stderr


def test_a_path_that_exists_wins_over_a_ticker(edgar, batch, screen, monkeypatch):
    monkeypatch.chdir(batch.unpacked("ACME").parent)
    assert (screen("ACME").exit_code, edgar.requests) == (0, [])
