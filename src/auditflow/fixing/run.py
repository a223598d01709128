"""One filing from its audit to its corrected copy."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from auditflow.audit import audit_environment, load
from auditflow.editing.copies import Original
from auditflow.editing.editor import Editor
from auditflow.editing.patches import unified_diff
from auditflow.errors import EditError, FilingError, TaxonomyError, UsageError
from auditflow.fixing.audited import Audited
from auditflow.fixing.breakages import breakages
from auditflow.fixing.choosing import Choice, named_repair, offered, signature, touched
from auditflow.fixing.output import check_output, deliver, workspace
from auditflow.fixing.progress import progress
from auditflow.results import AuditResult, Cause
from auditflow.results.changes import changes_of
from auditflow.results.fixes import FixResult, RepairOutcome
from auditflow.rules.catalog import select_rules
from auditflow.rules.kit import Rule

_MAX_ROUNDS = 4


def _without_reviews(result: AuditResult) -> AuditResult:
    """Not a lambda, which could not be sent to a worker."""
    return result


class Request(NamedTuple):
    source: str
    output: Path | None  # None for a dry run
    rules: str | Iterable[str] = "all"
    previous: Sequence[str] = ()
    validators: Sequence[str] = ()
    offline: bool = False
    with_reviews: Callable[[AuditResult], AuditResult] = _without_reviews


class _Draft(NamedTuple):
    audited: Audited
    changed: dict[str, bytes]  # the documents that differ from the original's
    copy: Path | None = None


def fix_filing(request: Request, choice: Choice) -> FixResult:
    if not request.source:
        raise UsageError("the path is empty; name a filing")
    original = Original(Path(request.source))
    if request.output:
        check_output(request.output, original, request.previous)
    try:
        with workspace(request.output) as folder:
            run = _Run(request, choice, original, folder)
            run.repair()
            return run.finish()
    except OSError as error:  # a full disk, or a file of the folder that may not be read
        raise UsageError(f"the copy cannot be written: {error}") from None


def first_audit(request: Request) -> Audited:
    """The original's, whose repairs are those on offer."""
    rules = _rules_of(request)
    env = load(request.source, request.offline, request.previous, request.validators)
    # EDGAR accepted the original, not the copy: both are validated, to compare like with like.
    env = env.with_filing(from_edgar=False) if env.filing.from_edgar else env
    return Audited(env, request.with_reviews(audit_environment(env, rules, thorough=True)))


def _rules_of(request: Request) -> Sequence[Rule]:
    return select_rules([*(rule.number for rule in select_rules(request.rules)), "validity"])


class _Run:
    def __init__(self, request: Request, choice: Choice, original: Original, folder: Path) -> None:
        self._request, self._choice, self._original = request, choice, original
        self._copies = (folder / str(number) for number in count())
        self._rules, self._first = _rules_of(request), first_audit(request)
        self._editor = Editor(self._first.env)
        self._draft = _Draft(self._first, {})
        self._made: list[Cause] = []
        self._outcomes: dict[Hashable, RepairOutcome] = {}
        self._settled: set[Hashable] = set()  # the repairs that were tried, or declined

    def repair(self) -> None:
        """In rounds, each of which edits the copy that the one before it left."""
        named = [named_repair(self._first.result, name) for name in self._choice.named]
        for _ in range(_MAX_ROUNDS if self._choice.goes_on else 1):
            if not (causes := self._apart([*named, *self._chosen(named)])):
                return
            base, named = self._draft, []
            editor = Editor(base.audited.env) if base.copy else self._editor
            self._settled.update(map(signature, causes))
            kept: list[Cause] = []
            self._admit(base, editor, kept, causes)
            self._made += kept

    def _chosen(self, named: Sequence[Cause]) -> Iterable[Cause]:
        result, ask = self._draft.audited.result, self._choice.ask
        for causes in offered(result):
            causes = [cause for cause in causes if signature(cause) not in self._settled]
            if not causes or causes[0].group in [cause.group for cause in named]:
                continue
            if self._choice.singled_out and causes[0].singled_out:
                yield causes[0]
            elif ask:
                picked = ask(result, causes)
                self._settled.update(signature(cause) for cause in causes if cause is not picked)
                yield from [picked] if picked else []

    def _apart(self, causes: Sequence[Cause]) -> list[Cause]:
        """Without those that change what an earlier one does, or are its alternatives."""
        kept: list[Cause] = []
        for cause in {cause.id: cause for cause in causes}.values():
            rivals = [other for other in kept if {*other.resolves} & {*cause.resolves}]
            rivals += [other for other in (*self._made, *kept) if touched(other) & touched(cause)]
            if rivals:
                self._note(cause, f"it overlaps repair {rivals[0].id}")
            else:
                kept.append(cause)
        return kept

    def _admit(
        self,
        base: _Draft,
        editor: Editor,
        kept: list[Cause],
        batch: list[Cause],
        fault: str | None = None,
    ) -> None:
        """Adds to `kept` those of the batch that break nothing, halving it to find the others.

        `fault` is what they break together, if that is known already.
        """
        if fault is None:
            try:
                self._draft = self._try(base, editor, [*kept, *batch])
                kept += batch
            except EditError as error:
                fault = str(error)
        if fault is None or len(batch) == 1:
            for cause in batch:
                self._note(cause, fault)
            return
        first, second = batch[: len(batch) // 2], batch[len(batch) // 2 :]
        self._admit(base, editor, kept, first)
        self._admit(base, editor, kept, second, fault if kept[-len(first) :] == first else None)

    def _try(self, base: _Draft, editor: Editor, causes: Sequence[Cause]) -> _Draft:
        """Raises EditError for whatever speaks against keeping them."""
        changed = base.changed | editor.edited([edit for each in causes for edit in each.edits])
        self._original.write_copy(copy := next(self._copies), changed)
        request, path = self._request, self._original.filing_in(copy)
        try:
            env = load(path, request.offline, (), request.validators, copy_of=request.source)
        except (FilingError, TaxonomyError) as error:
            raise EditError(f"the copy cannot be audited: {error}") from None
        env = env.with_history(self._first.env.history) if request.previous else env
        result = audit_environment(env, self._rules, thorough=self._choice.goes_on)
        audited = Audited(env, request.with_reviews(result))
        if fault := next(breakages(base.audited, audited, causes), None):
            raise EditError(fault)
        return _Draft(audited, changed, copy)

    def _note(self, cause: Cause, reason: str | None) -> None:
        changes = changes_of(cause.edits)
        self._outcomes[signature(cause)] = RepairOutcome(
            id=cause.id,
            message=cause.message,
            applied=reason is None,
            reason=reason,
            changes_figure=cause.changes_figure or any(c.changes_figure for c in changes),
            changes=changes,
        )

    def _repairs(self) -> list[RepairOutcome]:
        """Without one that was set aside, if others have made all of its changes."""
        outcomes = self._outcomes.values()
        made = [change for each in outcomes if each.applied for change in each.changes]
        return [
            each for each in outcomes if each.applied or any(c not in made for c in each.changes)
        ]

    def finish(self) -> FixResult:
        (last, changed, copy), output = self._draft, self._request.output
        if output:
            if not copy:
                self._original.write_copy(copy := next(self._copies), {})
            deliver(copy, output)
        source = self._original.filing_in(output) if output else self._request.source
        filing = last.result.filing.model_copy(update={"source": str(source)})
        fixed, hidden, worse = progress(self._first, last, self._made)
        others = self._original.left_out if changed else []
        return FixResult(
            filing=self._first.result.filing,
            output=str(output) if output else None,
            repairs=self._repairs(),
            fixed=fixed,
            not_rechecked=hidden,
            warnings=[
                *(f"The repairs have widened the gap of {f.id}: {f.message}" for f in worse),
                *(f"{name} was not edited: it may still have the old values." for name in others),
            ],
            audit=last.result.model_copy(update={"filing": filing}),
            diff=unified_diff(self._editor.originals, changed),
        )
