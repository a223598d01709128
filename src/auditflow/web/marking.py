"""A run's findings and ties, placed on the tags of its filing's pages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from auditflow.environment.presentation import plain_label
from auditflow.errors import FilingError
from auditflow.report import phrases
from auditflow.report.focus import shown
from auditflow.report.ticking import ShownTie, tick
from auditflow.results import AuditResult, Finding
from auditflow.results.evidence import FactView
from auditflow.results.finding import Observation
from auditflow.web.filed_pages import FiledPages
from auditflow.web.sanitising import MARK

Kind: TypeAlias = Literal["finding", "waived", "tied", "untied", "unread"]
States: TypeAlias = Mapping[str, str]  # of the reviews in force, by their findings' ids

_TITLES: dict[Kind, str] = {
    "finding": "Has a finding",
    "waived": "Its findings are waived",
    "tied": "Tied",
    "untied": "Not tied",
    "unread": "This tag could not be read",
}


class Placed(NamedTuple):
    """A finding or an observation, in brief."""

    id: str
    name: str
    title: str  # its rule's
    where: str
    message: str
    verdict: str
    severity: str
    tag: int | None  # that it is about
    near: int | None  # a tag of its evidence or its concept, for where it is about none
    checked: list[int]  # the tags in its arithmetic


class MarkedFiling:
    """All but the reviews, which change."""

    def __init__(self, result: AuditResult, filed: FiledPages) -> None:
        self.pages, self.tags = filed
        self.tag_of = {tag.fact: n for n, tag in enumerate(self.tags) if tag.fact is not None}
        if self.pages and len(self.tag_of) != result.filing.facts:
            raise FilingError(
                "this release reads other facts in it than the audit did, so marks would be on "
                "the wrong numbers; upload it again"
            )
        self._by_id = {(tag.file, tag.id): n for n, tag in enumerate(self.tags) if tag.id}
        self._titles = {rule.rule: rule.title for rule in result.rules}
        self._repeats = result.workpaper.repeats if result.workpaper else {}
        self._ticked = tick(result)
        self.has_tie_out = self._ticked is not None
        self.hidden = [n for n, tag in enumerate(self.tags) if tag.page is None]
        self._printed = {self._first(n): n for n in reversed(self._shown())}
        self._of_concept = {self.tags[n].concept: n for n in reversed(self._shown())}
        self.findings = {finding.id: self._placed(finding) for finding in result.findings}
        self._findings = self._by_tag(list(self.findings.values()))
        self._observations = self._by_tag([self._placed(each) for each in result.observations])
        self._checks: dict[int, list[Placed]] = defaultdict(list)
        for finding in self.findings.values():
            for tag in dict.fromkeys(map(self._first, finding.checked)):
                self._checks[tag].append(finding)
        self._result = result.model_copy(update={"findings": result.findings[:1], "layouts": []})

    def outcome(self, states: States) -> str:
        found = [each.id for each in self.findings.values() if each.verdict == "violation"]
        waived = sum(states.get(id) == "waived" for id in found)
        return phrases.tally(self._result, len(found), waived)

    def findings_beside(self, tag: int) -> list[Placed]:
        """Those that are on another number of a check that this one is in."""
        own = {finding.id for finding in self.findings_on(tag)}
        return [each for each in self._checks.get(self._first(tag), []) if each.id not in own]

    def findings_on(self, tag: int) -> list[Placed]:
        return self._findings.get(self._first(tag), [])

    def observations_on(self, tag: int) -> list[Placed]:
        return self._observations.get(self._first(tag), [])

    def ties_of(self, tag: int) -> list[ShownTie]:
        fact, ticked = self.tags[self._first(tag)].fact, self._ticked
        number = ticked.numbers.get(fact) if ticked and fact is not None else None
        return [ticked.ties[position] for position in number.ties] if ticked and number else []

    def printed(self, tag: int | None) -> int | None:
        """The tag itself, or if it is hidden, one that prints the same number."""
        if tag is None or self.tags[tag].page is not None:
            return tag
        return self._printed.get(self._first(tag))

    def kind(self, tag: int, states: States) -> Kind | None:
        """A finding hides a tick. Text is marked only for a finding."""
        if found := self.findings_on(tag):
            return "waived" if all(states.get(f.id) == "waived" for f in found) else "finding"
        if self.tags[tag].fact is None:
            return "unread"
        if not self.tags[tag].is_number:
            return None
        return "tied" if self.ties_of(tag) else "untied"

    def body(self, page: int, states: States) -> str:
        def attributes(tag: int) -> str:
            if (kind := self.kind(tag, states)) is None:
                return ""
            role = ' role="button"' * self.tags[tag].is_number  # a text may hold whole tables
            return f' data-mark="{kind}" title="{_TITLES[kind]}" tabindex="0"{role}'

        return MARK.sub(lambda mark: mark[0] + attributes(int(mark[1])), self.pages[page].body)

    def _shown(self) -> list[int]:
        return [n for n, tag in enumerate(self.tags) if tag.page is not None]

    def _first(self, tag: int) -> int:
        """The one that stands for all tags of a number."""
        fact = self.tags[tag].fact
        return tag if fact is None else self.tag_of[self._repeats.get(fact, fact)]

    def _by_tag(self, placed: Sequence[Placed]) -> dict[int, list[Placed]]:
        found = defaultdict(list)
        for each in placed:
            if each.tag is not None:
                found[self._first(each.tag)].append(each)
        return dict(found)

    def _own(self, facts: Iterable[FactView]) -> Iterator[int]:
        """Their tags. An earlier filing's fact has an id too, but is in another file."""
        tags = ((self.tag_of.get(fact.fact), fact.location.file) for fact in facts)
        return (n for n, file in tags if n is not None and self.tags[n].file == file)

    def _placed(self, finding: Finding) -> Placed:
        finding = shown(finding)
        place = finding.location
        if finding.fact is not None:
            tag = self.tag_of.get(finding.fact)
        else:
            tag = self._by_id.get((place.file, place.id)) if place and place.id else None
        sums = finding.arithmetic
        title = self._titles.get(finding.case.rule, finding.rule)
        reason = phrases.sentence(finding.reason) if isinstance(finding, Observation) else ""
        return Placed(
            id=finding.id,
            name=plain_label(finding.label or finding.statement or title),
            title=title,
            where=phrases.place(place) if place else finding.statement or "",
            message=f"{finding.message} {reason}".strip(),
            verdict=finding.verdict,
            severity=finding.severity,
            tag=tag,
            near=next(self._own(finding.related), self._of_concept.get(finding.concept or "")),
            checked=list(self._own([sums.total, *(p.fact for p in sums.parts)] if sums else ())),
        )
