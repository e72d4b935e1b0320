"""From the edges that `Graph` takes to numbered ones. It knows networkx's graphs by their methods alone."""

import os
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

from . import _arguments

# The indices of two nodes, and a cost.
Step: TypeAlias = tuple[int, int, float]

LONGEST_NAME = 40


def take_apart(edges: Any, directed: bool | None, weight: str | None) -> tuple[list[Hashable], list[Step], bool]:
    """The nodes in order, the edges between them, and whether those are one-way."""
    is_directed = directed is not None and _arguments.flag("directed", directed)
    if isinstance(edges, str | bytes | os.PathLike):
        raise TypeError("edges is text or a path; read a file with Graph.read")
    if isinstance(edges, Mapping):
        raise TypeError("edges is a mapping; give pairs of nodes, each perhaps with a cost")
    if not (hasattr(edges, "nodes") and hasattr(edges, "is_directed")):
        if weight is not None:
            raise ValueError("weight applies only to a networkx graph; give each cost as the third item of its edge")
        return *numbered([], edges), is_directed
    if directed is not None and is_directed != edges.is_directed():
        raise ValueError("directed contradicts the graph; convert it with to_directed() or to_undirected()")
    return *numbered(edges.nodes, networkx_edges(edges, weight)), edges.is_directed()


def networkx_edges(graph: Any, weight: str | None) -> Iterable[Any]:
    if weight is None:
        return list(graph.edges())
    edges = list(graph.edges(data=weight, default=None))
    if edges and all(cost is None for _, _, cost in edges):
        raise ValueError(f"no edge has the attribute {weight!r}")
    # Of parallel edges the cheapest counts, as in networkx.
    cheapest: dict[tuple[Hashable, Hashable], float] = {}
    for one, other, value in edges:
        cost = 1.0 if value is None else number(one, other, value)
        cheapest[one, other] = min(cost, cheapest.get((one, other), cost))
    return [(*ends, cost) for ends, cost in cheapest.items()]


def numbered(nodes: Iterable[Hashable], edges: Iterable[Any]) -> tuple[list[Hashable], list[Step]]:
    indices, steps = {node: index for index, node in enumerate(nodes)}, []
    for edge in edges:
        items = list(edge) if _arguments.is_collection(edge) else []
        if len(items) not in (2, 3):
            raise ValueError(f"an edge is two nodes and perhaps a cost, not {edge!r}")
        one, other = (indices.setdefault(node, len(indices)) for node in items[:2])
        steps.append((one, other, number(*items) if len(items) == 3 else 1.0))
    return list(indices), steps


def number(one: Hashable, other: Hashable, cost: Any) -> float:
    if not hasattr(cost, "__float__"):
        raise TypeError(f"the cost from {one!r} to {other!r} must be a number, not {type(cost).__name__}")
    return float(cost)


def names_for(nodes: list[Hashable]) -> list[str]:
    """Distinct names without blanks. Where they can, they look like the nodes, since native errors quote them."""
    names = ["".join(repr(node).split())[:LONGEST_NAME] for node in nodes]
    if len(set(names)) == len(names) and all(name and name.isprintable() for name in names):
        return names
    return [f"nodes[{index}]" for index in range(len(nodes))]
