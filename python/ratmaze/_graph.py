"""A graph, for what no grid can say."""

import os
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self, TypeAlias, Unpack

from . import _arguments, _edges, _ratmaze
from ._arguments import Cell, Keywords
from ._questions import Questions

Node: TypeAlias = Any


class Graph(Questions[list[Node]]):
    """A graph with a start and one or more goals. It never changes, so threads may share it.

    It answers the questions that a `Maze` does, with the same keywords but for `moves`. `via` takes a node or several.
    A path is a list of nodes, and paths are ordered as `nodes` is.
    """

    def __init__(
        self,
        edges: Iterable[Any],
        start: Hashable,
        goal: Hashable | Iterable[Hashable],
        *,
        directed: bool | None = None,
        weight: str | None = None,
    ) -> None:
        """Takes a copy of `edges`. Raises ValueError if an end is no node, or a cost is negative.

        Args:
            edges: A networkx graph, or pairs of nodes, each perhaps with a cost as its third item. A node is anything
                hashable.
            start: A node.
            goal: A node or several.
            directed: Whether an edge leads only from its first node to its second. By default a networkx graph says so
                itself, and other edges lead both ways.
            weight: The attribute that holds the cost of a networkx edge. An edge without it costs 1.
        """
        nodes, steps, is_directed = _edges.take_apart(edges, directed, weight)
        names = _edges.names_for(nodes)
        self._set_nodes(nodes, names)
        goals = [self._vertex("goal", node) for node in self._one_or_many(goal)]
        self._maze = _ratmaze.Maze.graph(names, steps, is_directed, self._vertex("start", start), goals)

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        start: str | int | None = None,
        goal: str | int | Iterable[str | int] | None = None,
        *,
        format: str | None = None,
    ) -> Self:
        """Reads a DIMACS file, whose nodes are ints, or with `format` "edges" or "arcs" a list, whose nodes are strs.

        `start` and `goal` replace the ends that a DIMACS file gives.
        """
        several: Any = [] if goal is None else goal if _arguments.is_collection(goal) else [goal]
        goals: list[Cell | str] = [_arguments.symbol("goal", each) for each in several]
        if goal is not None and not goals:
            raise ValueError("goal is empty; leave it out for the default")
        begin = None if start is None else _arguments.symbol("start", start)
        format = _arguments.optional_text("format", format, "edges") or "dimacs"
        if format not in ("dimacs", "edges", "arcs"):
            raise ValueError(f'the format of a graph is "dimacs", "edges" or "arcs", not {format!r}')
        reading: dict[str, str | list[str] | None] = {"format": format, "scale": None, "cells": None, "portals": []}
        graph = cls.__new__(cls)
        graph._maze, bad_ends = _ratmaze.Maze.read(Path(path).read_bytes(), begin, goals, [], reading)
        if bad_ends is not None:
            raise bad_ends
        names = graph._maze.names()
        graph._set_nodes([int(name) for name in names] if format == "dimacs" else names, names)
        return graph

    @property
    def nodes(self) -> list[Node]:
        """In the order of the networkx graph, by number in DIMACS, and else as they first appear."""
        return list(self._nodes)

    @property
    def start(self) -> Node:
        """Where every path begins."""
        return self._nodes[self._maze.start()[1]]

    @property
    def goals(self) -> list[Node]:
        """The goals, in the order of `nodes`."""
        return [self._nodes[vertex] for _, vertex in self._maze.goals()]

    def heat(self, **keywords: Unpack[Keywords]) -> dict[Node, float] | None:
        """For each node, the share of all paths that visit it. None if there is no path."""
        maze, budget = self._question(keywords)
        shares = maze.heat(budget)
        return None if shares is None else dict(zip(self._nodes, shares, strict=True))

    def __repr__(self) -> str:
        goals = self.goals
        end = repr(goals[0]) if len(goals) == 1 else f"{len(goals)} goals"
        return f"<ratmaze.Graph of {len(self._nodes)} nodes from {self.start!r} to {end}>"

    def _set_nodes(self, nodes: Sequence[Node], names: list[str]) -> None:
        """`names` are what the native maze calls the nodes."""
        self._nodes, self._names = nodes, names
        self._vertices = {node: vertex for vertex, node in enumerate(nodes)}
        self._node_named = dict(zip(names, nodes, strict=True)).__getitem__

    def _is_node(self, value: object) -> bool:
        try:
            return value in self._vertices
        except TypeError:
            return False

    def _vertex(self, role: str, node: object) -> int:
        if not self._is_node(node):
            raise ValueError(f"{role}: the graph has no node {node!r}")
        return self._vertices[node]

    def _one_or_many(self, value: Any) -> list[Node]:
        """A tuple may be one node or several. It is several only if it is no node itself, and holds nothing else."""
        if self._is_node(value) or not _arguments.is_collection(value):
            return [value]
        return [value] if isinstance(value, tuple) and not all(map(self._is_node, value)) else list(value)

    def _stops(self, via: Any) -> list[Cell]:
        return [(0, self._vertex("via", node)) for node in self._one_or_many(via)]

    def _path(self, text: str) -> list[Node]:
        return list(map(self._node_named, text.split(" ")))

    def _text(self, path: list[Node]) -> str:
        return " ".join(self._names[self._vertex("path", node)] for node in path)
