"""Message sequence charts, and their projection onto each role.

A send and its receipt are one line of a chart, and whoever makes a choice tells every role that
it concerns. So no projected part waits for a message that will not come.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from auditflow.agents.protocol.guards import Formula


class GuardOutcome(NamedTuple):
    """The message by which a choice's owner tells the others. Projection adds it."""

    taken: bool


@dataclass(frozen=True)
class Act:
    role: str
    name: str


@dataclass(frozen=True)
class Message:
    sender: str
    receiver: str
    kind: type


@dataclass(frozen=True)
class Parallel:
    """No two branches may have messages between the same two roles."""

    branches: tuple["Chart", ...]


@dataclass(frozen=True)
class While:
    """Do the body as long as the owner's guard holds, but at most `limit` times."""

    owner: str
    guard: Formula
    wording: str  # the guard in words, for the diagram
    limit: int
    body: "Chart"
    told: tuple[str, ...] = ()  # filled in by projection


Line: TypeAlias = Act | Message | Parallel | While
Chart: TypeAlias = tuple[Line, ...]


def lines(chart: Chart) -> Iterator[Line]:
    for line in chart:
        yield line
        if isinstance(line, Parallel):
            for branch in line.branches:
                yield from lines(branch)
        elif isinstance(line, While):
            yield from lines(line.body)


def links(chart: Chart) -> list[tuple[str, str]]:
    """Each pair of sender and receiver."""
    messages = (line for line in lines(chart) if isinstance(line, Message))
    return list(dict.fromkeys((message.sender, message.receiver) for message in messages))


def roles(chart: Chart) -> list[str]:
    acting = [line.role for line in lines(chart) if isinstance(line, Act)]
    owners = [line.owner for line in lines(chart) if isinstance(line, While)]
    return list(
        dict.fromkeys([*(role for link in links(chart) for role in link), *acting, *owners])
    )


def project(chart: Chart, role: str) -> Chart:
    """A role's part: the lines that concern it."""
    part: list[Line] = []
    for line in chart:
        if role not in roles((line,)):
            continue
        if isinstance(line, Parallel):
            branches = tuple(filter(None, (project(branch, role) for branch in line.branches)))
            part += [Parallel(branches)] if len(branches) > 1 else branches[0]
        elif isinstance(line, While):
            told = tuple(other for other in roles(line.body) if other != line.owner)
            part.append(replace(line, body=project(line.body, role), told=told))
        else:
            part.append(line)
    return tuple(part)
