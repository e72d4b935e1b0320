"""Graphs from edges, from files and from networkx."""

import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import networkx as nx
import pytest

from ratmaze import Graph, Maze

HOUSE = [("hall", "stairs", 2), ("hall", "lift", 5), ("stairs", "attic", 2.5), ("lift", "attic"), ("stairs", "lift")]


@pytest.mark.parametrize("seed", range(40))
def test_every_answer_is_that_of_networkx(seed):
    dice = random.Random(seed)
    source = nx.gnp_random_graph(7, 0.55, seed=seed, directed=seed % 2 == 1)
    for edge in source.edges.values():
        edge["km"] = dice.randrange(8) / 4
    graph, paths = Graph(source, 0, 6, weight="km"), sorted(nx.all_simple_paths(source, 0, 6))
    costs = [nx.path_weight(source, path, "km") for path in paths]
    assert list(graph.paths()) == paths
    assert graph.count() == len(paths)
    assert graph.lengths() == Counter(len(path) - 1 for path in paths)
    assert list(graph.paths(via=[2, 3], max_length=4)) == [it for it in paths if {2, 3} <= set(it) and len(it) <= 5]
    assert [graph.cost(path) for path in graph.paths(shortest_first=True)] == sorted(costs)
    if not paths:
        assert (graph.first(), graph.shortest(), graph.heat(), graph.sample()) == (None, None, None, [])
        return
    assert graph.first() == paths[0]
    assert (graph.cost(graph.shortest()), graph.cost(graph.longest())) == (min(costs), max(costs))
    assert all(path in paths for path in graph.sample(5, seed=seed))
    assert graph.heat() == pytest.approx({node: sum(node in it for it in paths) / len(paths) for node in source})


def test_a_lattice_has_the_paths_of_its_maze():
    graph = Graph(nx.grid_2d_graph(4, 4), (0, 0), (3, 3))
    maze = Maze([[1] * 4] * 4)
    assert sorted(graph.paths(via=(1, 2))) == sorted(map(maze.cells, maze.paths(via=(1, 2))))
    assert graph.estimate().exact == maze.count()


def test_nodes_are_anything_hashable():
    nodes = ["a b", "ab", 1, "1", None, (1, "1"), frozenset([1]), "line\nbreak", "", object()]
    graph = Graph(pairwise(nodes), nodes[0], nodes[-1])
    assert graph.first(via=(1, "1")) == graph.nodes == nodes
    assert Graph([(1, 2), (1, 3)], 1, (2, 3)).goals == [2, 3]
    assert Graph([(1, 2)], 1, 1).shortest() == [1]


def test_isolated_nodes_and_parallel_edges():
    source = nx.MultiGraph([(1, 2, {"km": 5}), (2, 1, {"km": 3}), (2, 3, {}), (3, 3, {})])
    graph = Graph(source, 1, 3, weight="km")
    assert (graph.count(), graph.cost([1, 2, 3]), Graph(source, 1, 3).count(cover=True)) == (1, 4, 1)
    source.add_node(4)
    assert Graph(source, 1, 3).count(cover=True) == 0


def test_files(tmp_path):
    (tmp_path / "square").write_text("p edge 4 5\ne 1 2\ne 1 3\ne 2 3\ne 2 4\ne 3 4\nl 2\nt 1 4\n")
    assert list(Graph.read(tmp_path / "square").paths(via=3)) == [[1, 3, 4]]
    assert Graph.read(tmp_path / "square", goal=[2, 3]).count() == 2
    with pytest.raises(ValueError, match=r"Graph\.read"):
        Maze.read(tmp_path / "square")
    nx.write_edgelist(nx.Graph([("a", "b", {"weight": 0.5}), ("b", "c", {})]), tmp_path / "list")
    graph = Graph.read(tmp_path / "list", "a", "c", format="arcs")
    assert (graph.first(), graph.cost(graph.first())) == (["a", "b", "c"], 1.5)
    with pytest.raises(ValueError, match="start= and goal="):
        Graph.read(tmp_path / "list", format="edges")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Graph(HOUSE, "hall", "moon"), ValueError, "goal: the graph has no node 'moon'"),
        (lambda: Graph(HOUSE, "hall", []), ValueError, "needs a goal"),
        (lambda: Graph(HOUSE, "hall", "attic").count(via=(7, 7)), ValueError, r"no node \(7, 7\)"),
        (lambda: Graph(HOUSE, "hall", "attic").count(moves="DR"), ValueError, "graph"),
        (lambda: Graph(HOUSE, "hall", "attic").cost(["hall", "attic"]), ValueError, "to 'attic' from 'hall'"),
        (lambda: Graph(HOUSE, "hall", "attic", weight="km"), ValueError, "only to a networkx graph"),
        (lambda: Graph([(1, 2, -1)], 1, 2), ValueError, "from 1 to 2 costs -1"),
        (lambda: Graph([(1, 2, "3")], 1, 2), TypeError, "must be a number"),
        (lambda: Graph(["ab"], "a", "b"), ValueError, "two nodes"),
        (lambda: Graph({(1, 2): 5}, 1, 2), TypeError, "mapping"),
        (lambda: Graph("house.txt", 1, 2), TypeError, "Graph.read"),
        (lambda: Graph(nx.path_graph(2), 0, 1, weight="km"), ValueError, "no edge has"),
        (lambda: Graph(nx.path_graph(2), 0, 1, directed=True), ValueError, "contradicts"),
    ],
)
def test_mistakes_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_networkx_is_not_needed():
    script = "import ratmaze, sys; ratmaze.Graph([(1, 2)], 1, 2).count(); print('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b"False"
