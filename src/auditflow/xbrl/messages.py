"""What Arelle, or a plug-in of it, says about a filing, as frozen values."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, Self, TypeAlias

Level: TypeAlias = Literal["error", "warning", "info"]
ValidatorName: TypeAlias = Literal["edgar", "xule"]
Name: TypeAlias = tuple[str, str]  # a concept's namespace and local name

# These say that a check was not made, and nothing about the filing.
_FAILURES = re.compile(
    r"exception:|arelle\.schemaFileError|lxml\.schemaError|arelleUtrLoader|\w+(Error|Exception)$"
)


class Subject(NamedTuple):
    """An element or a document that a message is about."""

    file: str  # a name in the filing's package, or a standard taxonomy's URL
    line: int = 0
    anchor: str | None = None  # its id, or that of the context or unit that holds it
    tag_index: int | None = None  # of a fact, as in `Fact`
    concept: Name | None = None  # of a fact, a declaration, or a relationship's target
    # Of a relationship:
    source: Name | None = None
    arcrole: str | None = None
    role: str | None = None


class Message(NamedTuple):
    code: str
    level: Level
    text: str
    subjects: tuple[Subject, ...] = ()
    repeat: int = 0  # how many messages just like it came before

    def place(self) -> tuple[str, int, int]:
        """Sorts messages as the files do. Arelle's own order varies from run to run."""
        first = self.subjects[0] if self.subjects else Subject("")
        return first.file, first.line, first.tag_index or 0


class Validation(NamedTuple):
    messages: tuple[Message, ...] = ()  # errors and warnings
    failures: tuple[str, ...] = ()  # why it may have missed some

    @classmethod
    def of(cls, logged: Iterable[Message]) -> Self:
        messages, failures, seen = [], [], Counter[Message]()
        for message in logged:
            if _FAILURES.match(message.code):
                failures.append(f"Arelle stopped short ({message.code}: {message.text})")
            elif message.level != "info":
                messages.append(message._replace(repeat=seen[message]))
                seen[message] += 1
        messages.sort(key=lambda message: (message.place(), message.code, message.text))
        return cls(tuple(messages), tuple(dict.fromkeys(failures)))


class ValidatorRun(NamedTuple):
    """What an official validator made of a filing."""

    version: str
    messages: tuple[Message, ...] = ()
    failures: tuple[str, ...] = ()  # the checks that it could not make, and why
    is_conclusive: bool = False  # it made every check for which EDGAR refuses a filing
    rule_set: str | None = None
    rules: frozenset[str] = frozenset()  # the XULE rules that it ran to their end
    missing_file: str | None = None  # a published one, with which it could check more
