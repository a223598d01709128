import itertools
import random
from pathlib import Path
from typing import NamedTuple

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.cases import steps_of, wrong_total
from support.diagram import diagram

from auditflow.agents.config import JUNIORS
from auditflow.agents.protocol.exchange import SENIOR, exchange, faulty
from auditflow.agents.protocol.graph import ProtocolGraph
from auditflow.agents.protocol.guards import (
    At,
    FormulaTable,
    Monitor,
    Not,
    Or,
    Previously,
    Since,
    Was,
)
from auditflow.agents.protocol.player import Player
from auditflow.agents.team import Team

ROLES, TAGS = st.sampled_from("ABC"), st.sampled_from("pq")
FORMULAS = st.recursive(
    st.builds(Was, TAGS),
    lambda part: st.one_of(
        st.builds(Not, part),
        st.builds(Previously, part),
        st.builds(Or, part, part),
        st.builds(Since, part, part),
        st.builds(At, ROLES, part),
    ),
    max_leaves=6,
)
# A role, its event's tags, and which earlier event's message it receives, if any.
EVENTS = st.lists(
    st.tuples(ROLES, st.sets(TAGS), st.none() | st.integers(0, 30)), min_size=5, max_size=25
)


class Event(NamedTuple):
    role: str
    number: int


def means(formula, event, history):
    """The definition, on the whole happened-before graph. It uses no clock."""
    match formula:
        case Was(tag):
            return tag in history.nodes[event]["tags"]
        case Not(part):
            return not means(part, event, history)
        case Or(left, right):
            return means(left, event, history) or means(right, event, history)
        case Previously(part):
            return event.number > 1 and means(part, Event(event.role, event.number - 1), history)
        case Since(kept, start):
            own = [Event(event.role, number) for number in range(1, event.number + 1)]
            return any(
                means(start, then, history) and all(means(kept, e, history) for e in own[at + 1 :])
                for at, then in enumerate(own)
            )
        case At(role, part):
            visible = [e for e in nx.ancestors(history, event) | {event} if e.role == role]
            return bool(visible) and means(part, max(visible), history)


@settings(max_examples=300)
@given(FORMULAS, EVENTS)
def test_the_monitor_and_its_clocks_agree_with_the_direct_meaning(formula, events):
    formulas = FormulaTable([formula])
    monitors = {role: Monitor(role, formulas) for role in "ABC"}
    history, sent = nx.DiGraph(), []
    for role, tags, choice in events:
        event = Event(role, sum(earlier.role == role for earlier in history) + 1)
        history.add_node(event, tags=tags)
        if event.number > 1:
            history.add_edge(Event(role, event.number - 1), event)
        source, view = sent[choice % len(sent)] if sent and choice is not None else (None, None)
        if source:
            history.add_edge(source, event)
        monitors[role].record(tags, view)
        sent.append((event, monitors[role].latest))
        for part in formulas.bits:
            assert monitors[role].holds(part) == means(part, event, history)
        assert monitors[role].clock == dict(sorted(nx.ancestors(history, event) | {event}))


class Extra(Player):
    """Plays a part with no auditing in it. `objections` says whom each review faults."""

    def __init__(self, role, protocol, objections):
        super().__init__(role, protocol.parts[role], protocol.formulas)
        self.objections, self.acts = iter(objections), []

    def compose(self, kind, receiver):
        return kind(None)

    def accept(self, message, sender):
        pass

    @classmethod
    def perform(cls, act, players):
        for player in players:
            player.acts.append(act)
            if act == "investigate":
                player.monitor.record(["check_rule"])
                player.monitor.record(["report"])
            elif act == "review":
                player.monitor.record(["review", *map(faulty, next(player.objections))])


@pytest.mark.parametrize("seed", range(8))
def test_no_interleaving_and_no_run_of_reviews_deadlocks(seed):
    rng, protocol = random.Random(seed), ProtocolGraph(exchange(JUNIORS))
    outcomes = [(), JUNIORS[:1], JUNIORS[1:], JUNIORS]
    for reviews in itertools.product(outcomes, repeat=3):
        players = {role: Extra(role, protocol, reviews) for role in protocol.parts}
        awake = set(players)
        while busy := sorted(awake | {role for role, p in players.items() if p.outbox}):
            player = players[rng.choice(busy)]
            if player.outbox and (player.role not in awake or rng.random() < 0.5):
                envelope = player.outbox.pop(0)
                players[envelope.receiver].deliver(envelope)
                awake.add(envelope.receiver)
            elif act := player.advance():
                Extra.perform(act.name, [player])
            else:
                awake.remove(player.role)
        assert all(player.finished for player in players.values())
        acted_on = list(itertools.takewhile(bool, reviews[:2]))
        assert players[SENIOR].acts == ["review"] * (1 + len(acted_on)) + ["fuse"]
        for junior in JUNIORS:
            assert len(players[junior].acts) == 1 + sum(junior in r for r in acted_on)


def test_the_graph_has_an_edge_only_where_the_chart_has_a_message():
    edges = {(e.source, e.target) for e in ProtocolGraph(exchange(JUNIORS)).graph.get_graph().edges}
    mail = {pair for junior in JUNIORS for pair in ((SENIOR, junior), (junior, SENIOR))}
    assert edges == mail | {("__start__", SENIOR), (SENIOR, "__end__")}


def test_the_clocks_show_that_the_juniors_work_apart_and_the_senior_follows_both(draft):
    [finding] = Team().investigate(*wrong_total(draft))
    for junior in JUNIORS:
        steps = steps_of(finding, junior)
        assert all(set(step.clock) == {junior, SENIOR} for step in steps)
        assert finding.trail[-1].clock[junior] > steps[-1].clock[junior]


def test_the_manual_has_the_charts_own_diagram():
    manual = (Path(__file__).parents[2] / "docs" / "verification.md").read_text(encoding="utf-8")
    assert f"```mermaid\n{diagram(exchange(JUNIORS))}\n```" in manual
