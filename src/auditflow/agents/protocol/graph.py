"""From a chart to its LangGraph graph: a node for each role, an edge for each direction of message.

One run of the graph carries any number of cases, since a superstep costs more than a case.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import add, or_
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph

from auditflow.agents.protocol.chart import Chart, While, lines, links, project, roles
from auditflow.agents.protocol.guards import FormulaTable
from auditflow.agents.protocol.player import Envelope, Player


class GraphState(TypedDict):
    players: Mapping[str, Sequence[Player]]  # for each role, one for each case
    mail: Annotated[list[tuple[int, Envelope]], add]  # all that was sent, with its case's index
    read: Annotated[dict[str, int], or_]  # how much of `mail` each role has read
    parallel: bool


class ProtocolGraph:
    """The chart's first role leads: the others write only to it, and the run ends with its part."""

    def __init__(self, chart: Chart) -> None:
        self.parts = {role: project(chart, role) for role in roles(chart)}
        self.formulas = FormulaTable(line.guard for line in lines(chart) if isinstance(line, While))
        self._leader = roles(chart)[0]
        self._others = [receiver for sender, receiver in links(chart) if sender == self._leader]
        graph = StateGraph(GraphState)
        for role in self.parts:
            graph.add_node(role, _node(role))
        graph.add_edge(START, self._leader)
        graph.add_conditional_edges(self._leader, self._addressed, [*self._others, END])
        for sender, receiver in links(chart):
            if sender != self._leader:
                graph.add_edge(sender, receiver)
        self.graph = graph.compile()

    def run(self, players: Mapping[str, Sequence[Player]], parallel: bool) -> None:
        """`parallel` gives each role a thread, which pays only where a role waits."""
        read = dict.fromkeys(self.parts, 0)
        self.graph.invoke(GraphState(players=players, mail=[], read=read, parallel=parallel))

    def _addressed(self, state: GraphState) -> list[str]:
        if all(player.finished for player in state["players"][self._leader]):
            return [END]
        waiting = [role for role in self._others if _unread(state, role)]
        return waiting if state["parallel"] else waiting[:1]


def _unread(state: GraphState, role: str) -> list[tuple[int, Envelope]]:
    return [item for item in state["mail"][state["read"][role] :] if item[1].receiver == role]


def _node(role: str) -> Callable[..., dict[str, Any]]:
    def play(state: GraphState) -> dict[str, Any]:
        players = state["players"][role]
        for index, envelope in _unread(state, role):
            players[index].deliver(envelope)
        while due := [(act.name, player) for player in players if (act := player.advance())]:
            for name in dict(due):
                type(players[0]).perform(name, [player for act, player in due if act == name])
        sent = [(index, envelope) for index, p in enumerate(players) for envelope in p.outbox]
        for player in players:
            player.outbox.clear()
        return {"mail": sent, "read": {role: len(state["mail"])}}

    return play
