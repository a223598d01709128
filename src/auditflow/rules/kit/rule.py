"""A rule: its identity, and the assertions that it is made of."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from auditflow.environment import Environment
from auditflow.environment.gaps import Part
from auditflow.rules.kit.conditions import Condition
from auditflow.rules.kit.forms import Forms
from auditflow.rules.model import Check
from auditflow.xbrl.values import Fact

Kind: TypeAlias = Literal["sum", "bound", "sign", "structure"]
Severity: TypeAlias = Literal["error", "warning"]  # a wrong number, or bad modelling
Test: TypeAlias = Callable[..., Iterable[Check | Condition]]
F = TypeVar("F", bound=Test)


class Family(NamedTuple):
    name: str
    prefix: str = ""  # of its rules' codes
    relies_on: tuple[Part, ...] = ()  # for all its rules
    is_evidence: bool = False  # a failed check is a finding only if the team decides so
    is_validator: bool = False  # another program makes its checks, on the files as they are


DQC = Family("dqc", "DQC.US.", ("us-gaap",))
PLUG_IN = Family("plug-in")


class DeclaredAssertion(NamedTuple):
    """One assertion, as `Rule.assertion` describes it."""

    test: Test
    requirement: str
    number: int | None = None
    each: Callable[[Environment], Iterable[Any]] | None = None
    forms: Forms | None = None
    since: int | None = None
    until: int | None = None

    def applies_in(self, year: int | None) -> bool:
        return year is None or (self.since or year) <= year <= (self.until or year)


class TableRow(Protocol):
    """One of a table of assertions that differ only in their concepts and words."""

    @property
    def number(self) -> int: ...

    def subjects(self, env: Environment) -> Iterable[Any]: ...

    def test(self, env: Environment, subject: Any, /) -> Iterable[Condition]: ...


@dataclass(frozen=True)
class Rule:
    number: str  # no two rules have the same, whatever their families
    title: str
    description: str = ""  # by default, its assertions' docstrings
    # In place of assertions: a function that makes every check itself, passing ones included.
    sweep: Callable[[Environment], Iterable[Check]] | None = None
    idle: str = "the filing has nothing that the rule tests"  # why it is not applicable
    # With `sweep`: the checks on a fact that a user names, and that an audit passes over.
    examine: Callable[[Environment, Fact], Iterable[Check]] | None = None
    relies_on: tuple[Part, ...] = ()  # a gap in one of these keeps the rule from passing
    kind: Kind | None = None
    by_any_fact: bool = False  # a user may name a check by any of its facts, not only its subject
    family: Family = PLUG_IN
    package: str | None = None  # a plug-in's name and version; set when it is loaded
    severity: Severity | None = None  # by default a warning for `structure`, otherwise an error
    severities: Mapping[int, Severity] = field(default_factory=dict, compare=False)  # by assertion
    exemption: Callable[[Environment], str | None] | None = None  # why a filing is not bound by it
    assertions: list[DeclaredAssertion] = field(default_factory=list, compare=False, repr=False)
    # Those declared with `on_request`.
    requests: list[DeclaredAssertion] = field(default_factory=list, compare=False, repr=False)

    def assertion(
        self,
        number: int | None = None,
        *,
        each: Callable[[Environment], Iterable[Any]] | None = None,
        forms: Forms | None = None,
        since: int | None = None,
        until: int | None = None,
    ) -> Callable[[F], F]:
        """Adds a function that yields conditions. Its docstring is the requirement.

        It is called as `test(env)`; or as `test(env, subject)` for `each` subject, so that data
        that is missing for one does not stop the others. `since` and `until` are taxonomy years.
        """

        def add(test: F) -> F:
            requirement = inspect.getdoc(test) or ""
            self.assertions.append(
                DeclaredAssertion(test, requirement, number, each, forms, since, until)
            )
            return test

        return add

    def on_request(self, number: int | None = None) -> Callable[[F], F]:
        """Adds `test(env, fact)`, for a fact that a user names and that an audit passes over."""

        def add(test: F) -> F:
            self.requests.append(DeclaredAssertion(test, "", number))
            return test

        return add

    def table(
        self,
        requirement: str,
        *rows: TableRow,
        forms: Forms | None = None,
        since: int | None = None,
    ) -> None:
        self.assertions.extend(
            DeclaredAssertion(row.test, requirement, row.number, row.subjects, forms, since)
            for row in rows
        )

    @property
    def is_dqc(self) -> bool:
        """One of our own, whatever family a plug-in claims."""
        return self.family == DQC and not self.package

    @property
    def requirement(self) -> str:
        texts = dict.fromkeys(assertion.requirement for assertion in self.assertions)
        return self.description or " ".join(" ".join(texts).split())

    def code(self, assertion: int | str) -> str:
        return f"{self.family.prefix}{self.number}.{assertion}"
