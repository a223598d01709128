import itertools

from auditflow.solver.dependencies import Dependency, DependencyGraph

PRECONDITION, DATA, COUPLING, EXCLUSION = Dependency


def graph_of(edges):
    graph = DependencyGraph()
    for (cause, effect), kind in edges:
        graph.add(cause, effect, kind)
    return graph


def nodes(path):
    return "".join(edge.cause for edge in path) + path[-1].effect


def test_a_slice_has_only_what_can_reach_the_failure():
    graph = graph_of([("ab", DATA), ("bc", DATA), ("cb", DATA), ("cd", DATA), ("xd", DATA)])
    assert graph.slice("c") == {"a", "b", "c"}
    assert graph.slice("alone") == {"alone"}
    assert graph.cheapest_path("x", "c") is None


def test_a_long_cheap_path_beats_a_short_dear_one():
    edges = [("az", COUPLING), ("ab", PRECONDITION), ("bc", EXCLUSION), ("cz", PRECONDITION)]
    assert nodes(graph_of(edges).cheapest_path("a", "z")) == "az"
    assert nodes(graph_of([*edges, ("bc", DATA)]).cheapest_path("a", "z")) == "abcz"


def test_ties_do_not_depend_on_the_order_of_building():
    edges = [("am", DATA), ("mz", DATA), ("an", PRECONDITION), ("nz", COUPLING), ("na", DATA)]
    paths = {nodes(graph_of(o).cheapest_path("a", "z")) for o in itertools.permutations(edges)}
    assert paths == {"amz"}
