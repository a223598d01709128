"""An edited graph answers as one that is built from the edited arcs."""

from hypothesis import given
from hypothesis import strategies as st

from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc

ARCROLES, ROLES, CONCEPTS = (CALCULATION, PRESENTATION), ("one", "two"), "abcd"
ENDS = st.tuples(*map(st.sampled_from, (ARCROLES, ROLES, CONCEPTS, CONCEPTS)))
ARCS = st.lists(ENDS.map(lambda ends: Arc(*ends)), unique=True)


def answers(graph):
    for arcrole in ARCROLES:
        yield sorted(graph.roles(arcrole))
        for role in ROLES:
            yield list(graph.network(arcrole, role)), graph.roots(arcrole, role)
        for concept in CONCEPTS:
            yield graph.children(arcrole, concept), graph.parents(arcrole, concept)
            yield graph.descendants(arcrole, concept), graph.shortest_path("a", concept)


@given(ARCS, ARCS, ARCS)
def test_an_edited_graph_equals_a_rebuilt_one(arcs, removed, added):
    original, edited = Graph(arcs), [arc for arc in arcs if arc not in removed] + added
    view = original.edited(removed, added)
    assert view.arcs == edited
    assert list(answers(view)) == list(answers(Graph(edited)))
    assert original.arcs == arcs
