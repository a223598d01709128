"""The tools that the server offers: the auditors' own, whole audits, and the store."""

import inspect
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple, get_type_hints

from pydantic import BaseModel, create_model

from auditflow.audit import audit_environment
from auditflow.fixing.choosing import Choice
from auditflow.fixing.run import Request, fix_filing
from auditflow.mcp import schemas
from auditflow.mcp.filings import ServedFilings
from auditflow.results import AuditResult
from auditflow.results.base import Shape
from auditflow.rules.catalog import select_rules
from auditflow.store import FindingRow, Store, StoredFinding, StoreError
from auditflow.tools.base import PAGE_SIZE, Page, Tool
from auditflow.tools.registry import TOOLS


class McpTool(NamedTuple):
    description: str
    arguments: type[Shape]
    result: type[BaseModel]
    run: Callable[[Any], BaseModel]  # raises AuditError for what the caller can correct
    writes: bool = False


class Toolbox:
    """The docstrings of its tools are written for the assistant."""

    def __init__(self, filings: ServedFilings, use_store: bool) -> None:
        self._filings, self._use_store = filings, use_store

    def tools(self) -> dict[str, McpTool]:
        tools = {
            "list_filings": _from_method(self.list_filings),
            "audit": _from_method(self.audit, writes=self._use_store),
            "explain": _from_method(self.explain, writes=self._use_store),
            "fix": _from_method(self.fix, writes=True),
        }
        if self._use_store:
            tools["stored_findings"] = _from_method(self.stored_findings)
            tools["stored_finding"] = _from_method(self.stored_finding)
        return tools | {tool.name: self._from_auditor_tool(tool) for tool in TOOLS.values()}

    def list_filings(self, request: schemas.FilingsRequest) -> Page[str]:
        """List the filings that this server may open."""
        names = [name for name in self._filings.names() if request.text.lower() in name.lower()]
        return Page[str].of(names, request.offset, str)

    def audit(self, request: schemas.AuditRequest) -> schemas.AuditAnswer:
        """Audit a filing against the DQC's rules, and tie out its numbers. `outcome` says whether
        all was checked. `observations` are failed ties that were explained, or not settled.
        The fields of a finding's `case` are the arguments of check_rule, recompute, corroborate
        and conflict_core."""
        return schemas.AuditAnswer.of(self._audited(request, thorough=False), request.offset)

    def explain(self, request: schemas.AuditRequest) -> schemas.ExplainAnswer:
        """Name the likely causes of a filing's findings, best first. Each is a repair with which
        the rules were run again. Causes of one group are alternatives."""
        return schemas.ExplainAnswer.of(self._audited(request, thorough=True), request.offset)

    def fix(self, request: schemas.FixRequest) -> schemas.FixAnswer:
        """Write repairs into a copy of a filing, and audit the copy. The filing is never changed,
        and a repair that breaks anything is not kept. One with `changes_figure` changes what the
        company reports: call without `output` first, and show it to the user. Findings that are
        `not_rechecked` are gone, but not shown to be fixed."""
        source = str(self._filings.resolve(request.filing))
        output = self._filings.new_path(request.output) if request.output else None
        job = Request(source, output, request.rules, offline=self._filings.offline)
        if self._use_store:
            job = job._replace(with_reviews=self._store.with_reviews)
        choice = Choice(request.only or (), singled_out=request.only is None)
        return schemas.FixAnswer.of(fix_filing(job, choice))

    def stored_findings(self, request: schemas.FindingsRequest) -> Page[FindingRow]:
        """Search the findings of earlier audits. A filing that was never audited has none here."""
        self._store.refuse_unknown(request)
        total, end = self._store.count(request), request.offset + PAGE_SIZE
        rows = self._store.findings(request, PAGE_SIZE, request.offset)
        return Page[FindingRow](items=rows, total=total, next_offset=end if end < total else None)

    def stored_finding(self, request: schemas.FindingRequest) -> StoredFinding:
        """Give one finding whole: its arithmetic, both auditors' reports, trail and reviews."""
        return self._store.finding(request.id)

    @cached_property
    def _store(self) -> Store:
        return Store()

    def _audited(self, request: schemas.AuditRequest, thorough: bool) -> AuditResult:
        rules = select_rules(request.rules)
        env = self._filings.open(request.filing)
        audit = partial(audit_environment, env, rules, thorough=thorough)
        result = env.remember(("audit", thorough, *(rule.number for rule in rules)), audit)
        if not self._use_store:
            return result
        consequence = "Not stored, and no review applied"
        try:
            result = self._store.with_reviews(result)
            consequence = "Not stored"
            self._store.save(result)
        except StoreError as error:
            warnings = [f"{consequence}: {error}.", *result.warnings]
            return result.model_copy(update={"warnings": warnings})
        return result

    def _from_auditor_tool(self, tool: Tool) -> McpTool:
        def run(request: Any) -> Shape:
            own = tool.arguments.model_validate(request.model_dump(exclude={"filing"}))
            return tool.run(self._filings.open(request.filing), own)

        bases: Any = (tool.arguments, schemas.FilingRequest)
        return McpTool(tool.description, create_model(tool.name, __base__=bases), tool.result, run)


def _from_method(run: Callable[[Any], BaseModel], writes: bool = False) -> McpTool:
    hints = get_type_hints(run)
    description = " ".join((inspect.getdoc(run) or "").split())
    return McpTool(description, hints["request"], hints["return"], run, writes)
