"""The real command, over stdio, with the SDK's client."""

import asyncio
import json
import os
import shutil
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from auditflow.audit import EXAMPLE
from auditflow.store import Store
from auditflow.tools.registry import TOOLS


@pytest.fixture
def folder(draft):
    """Holds `filing`, whose cash of 400 and land of 600 are tagged as assets of 10,000."""
    draft.calculation("BalanceSheet", "Assets", ["Cash", "Land"])
    for concept, value in (("Cash", 400), ("Land", 600), ("Assets", 10_000)):
        draft.fact(concept, value)
    draft.folder = draft.folder.parent / "allowed" / "filing"
    draft.write()
    return draft.folder.parent


@pytest.fixture
def example_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(EXAMPLE.parent / "taxonomy"))
    return shutil.copytree(EXAMPLE, tmp_path / "allowed" / "lamp").parent


class Assistant:
    def __init__(self, client):
        self.client = client

    async def ask(self, tool, **arguments):
        """The client checks the answer against the tool's output schema."""
        reply = await self.client.call_tool(tool, arguments)
        assert not reply.is_error, reply.content
        assert json.loads(reply.content[0].text) == reply.structured_content
        return reply.structured_content

    async def refusal(self, tool, **arguments):
        reply = await self.client.call_tool(tool, arguments)
        assert reply.is_error
        return reply.content[0].text

    async def tools(self):
        return {tool.name: tool for tool in (await self.client.list_tools()).tools}


def converse(conversation, *arguments, mode="auto"):
    async def session():
        command = ["-m", "auditflow", "mcp", "--offline", *map(str, arguments)]
        server = StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))
        async with Client(server, mode=mode) as client:
            await conversation(Assistant(client))

    asyncio.run(session())


def test_an_assistant_questions_a_filing(folder):
    async def conversation(assistant):
        ask, tools = assistant.ask, await assistant.tools()
        assert tools.keys() >= {*TOOLS, "audit", "explain", "stored_findings", "stored_finding"}
        assert tools["find_facts"].input_schema["required"] == ["filing", "concept"]
        [filing] = (await ask("list_filings"))["items"]
        audit = await ask("audit", filing=filing, rules="core")
        [finding] = audit["findings"]["items"]
        assert audit["outcome"] == "1 finding. Tied: 0 of 3 numbers (0%)."
        assert finding["expected"] == "1000"
        checked = await ask("check_rule", filing="filing", **finding["case"])
        terms = [{"fact": part["fact"]["fact"]} for part in checked["arithmetic"]["parts"]]
        assert (await ask("weighted_sum", filing=filing, terms=terms))["value"] == "1000"
        cause = (await ask("explain", filing=filing, rules="core"))["causes"]["items"][0]
        assert (cause["concept"], cause["proposed"]) == ("us-gaap:Assets", "1000")

        with Store() as store:
            store.review(finding["id"], "waived", by="Kim", note="Agreed.")
        assert "1 waived" in (await ask("audit", filing=filing, rules="core"))["outcome"]
        [row] = (await ask("stored_findings", rests_on="Cash", review="waived"))["items"]
        whole = await ask("stored_finding", id=row["id"])
        assert whole["finding"]["trail"][-1]["tool"] == "fuse"
        assert [review["by"] for review in whole["reviews"]] == ["Kim"]
        assert "no run 99" in await assistant.refusal("stored_findings", run=99)

        assert "find_facts takes filing" in await assistant.refusal("find_facts", concept="Cash")
        assert "no rule" in await assistant.refusal("audit", filing=filing, rules="9999")
        assert "no finding" in await assistant.refusal("stored_finding", id="0000")
        assert "use one of" in await assistant.refusal("review")

    converse(conversation, folder)


def test_an_assistant_weighs_a_tie(folder):
    async def conversation(assistant):
        audit = await assistant.ask("audit", filing="filing", rules="tieout")
        [finding] = audit["findings"]["items"]
        structure = await assistant.ask("weigh_structure", filing="filing", **finding["case"])
        numbers = await assistant.ask("weigh_numbers", filing="filing", **finding["case"])
        assert "calculated" in [indicator["name"] for indicator in structure["indicators"]]
        assert (numbers["holds"], numbers["expected"]) == (False, "1000")
        assert structure["weight"] + numbers["weight"] > 0

    converse(conversation, folder)


def test_only_the_given_folders_are_opened(folder, tmp_path):
    outside = shutil.copytree(folder / "filing", tmp_path / "allowed-not")
    zipped = shutil.make_archive(tmp_path / "outside", "zip", outside)
    shutil.make_archive(tmp_path / "second" / "inside", "zip", outside)
    (folder / "link").symlink_to(outside)
    (folder / "link.zip").symlink_to(zipped)
    borrower = shutil.copytree(outside, folder / "borrower")
    (borrower / "ex.xsd").unlink()
    (borrower / "ex.xsd").symlink_to(outside / "ex.xsd")

    async def conversation(assistant):
        names = [str(borrower), str(folder / "filing"), str(tmp_path / "second" / "inside.zip")]
        assert (await assistant.ask("list_filings"))["items"] == names
        assert (await assistant.ask("list_periods", filing="inside.zip"))["total"]
        for name in (outside, "../allowed-not", "link", "link.zip", tmp_path / "absent", "a\0b"):
            for tool in ("audit", "list_periods"):
                assert "outside the folders" in await assistant.refusal(tool, filing=str(name))
        assert "outside the filing's folder" in await assistant.refusal("audit", filing="borrower")
        for name in ("absent.zip", "x" * 300):
            assert "check the path" in await assistant.refusal("audit", filing=name)

    converse(conversation, folder, tmp_path / "second", mode="legacy")


def test_a_changed_draft_is_read_again_and_no_store_is_touched(folder, draft, tmp_path):
    async def conversation(assistant):
        assert "stored_findings" not in await assistant.tools()
        first = await assistant.ask("audit", filing="filing", rules="core")
        for day in range(1, 31):
            draft.fact("Land", -1, f"2025-01-{day:02}")
        draft.write()
        page = (await assistant.ask("audit", filing="filing", rules="core"))["findings"]
        rest = await assistant.ask(
            "audit", filing="filing", rules="core", offset=page["next_offset"]
        )
        assert (first["findings"]["total"], page["total"]) == (1, 31)
        assert len({finding["id"] for finding in page["items"] + rest["findings"]["items"]}) == 31

    draft.non_negative = {"us-gaap:Land": "1"}
    draft.write()
    converse(conversation, folder, "--no-store")
    assert not (tmp_path / "store.db").exists()


def test_the_tie_out_is_a_family_of_rules(folder, draft):
    async def conversation(assistant):
        answer = await assistant.ask("audit", filing="filing", rules="tieout")
        [repeat] = [f for f in answer["findings"]["items"] if f["rule"] == "TIE-REPEATS.1"]
        assert (repeat["severity"], answer["observations"]["total"]) == ("error", 0)

    draft.fact("Land", 4130)
    draft.fact("Land", 1430)
    draft.write()
    converse(conversation, folder)


def test_an_audit_is_answered_when_the_store_fails(folder, tmp_path):
    (tmp_path / "store.db").mkdir()

    async def conversation(assistant):
        audit = await assistant.ask("audit", filing="filing", rules="core")
        assert (audit["findings"]["total"], audit["warnings"][0][:10]) == (1, "Not stored")
        assert "cannot be opened" in await assistant.refusal("stored_findings")

    converse(conversation, folder)


def test_a_folder_that_is_none_is_refused(run, tmp_path):
    done = run("mcp", tmp_path / "absent")
    assert (done.returncode, done.stdout) == (2, "")
    assert "is not a folder" in done.stderr


def test_the_missing_extra_is_named():
    script = "import sys; sys.modules['mcp'] = None; from auditflow.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "mcp"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "auditflow-xbrl[mcp]" in done.stderr


def test_a_waived_finding_that_changes_is_open_again(folder, draft):
    with Store() as store:
        store.save(result := draft.audit())
        store.review(result.findings[0].id, "waived", by="Kim", note="Agreed.")
    draft.calculation("BalanceSheet", "Assets", ["Supplies"])
    draft.fact("Supplies", 7)
    draft.write()

    async def conversation(assistant):
        audit = await assistant.ask("audit", filing="filing", rules="core")
        assert audit["outcome"] == "1 finding. Tied: 0 of 4 numbers (0%)."
        stored = await assistant.ask("stored_findings", review="open")
        for [finding] in (audit["findings"]["items"], stored["items"]):
            assert (finding["review"], finding["earlier_review"]["by"]) == (None, "Kim")

    converse(conversation, folder)


def test_fix_writes_only_a_new_copy_in_the_servers_folders(example_folder, tmp_path):
    async def conversation(assistant):
        assert not (await assistant.tools())["fix"].annotations.read_only_hint
        preview = await assistant.ask("fix", filing="lamp")
        assert sorted(r["changes_figure"] for r in preview["repairs"]) == [False, False, True]
        assert [path.name for path in example_folder.iterdir()] == ["lamp"]
        only = [preview["repairs"][0]["id"]]
        done = await assistant.ask("fix", filing="lamp", output="copy", only=only)
        assert (done["fixed"]["total"], done["remaining"]["total"]) == (1, 2)
        assert (await assistant.ask("audit", filing="copy"))["findings"]["total"] == 2
        for output, why in (("copy", "exists"), ("../out", "outside"), ("lamp/a", "inside the")):
            assert why in await assistant.refusal("fix", filing="lamp", output=output)

    converse(conversation, example_folder)
    assert not (tmp_path / "out").exists()
