"""A maze as the graph that peers get. It is pruned here, so that a fault in ratmaze's pruning cannot hide."""

from collections import defaultdict
from dataclasses import dataclass

from steps import Cell, Step, Steps


@dataclass(frozen=True)
class Graph:
    """The cells are numbered in row order, from the start, which is 1, to the goal. The edges are in that order too."""

    edges: list[tuple[int, int]]
    goal: int
    directed: bool


def pruned_graph(rows: list[str], steps: Steps) -> Graph:
    """The passages on some corner-to-corner path. With arrows, some others may remain."""
    start, goal = (0, 0), (len(rows) - 1, len(rows[0]) - 1)
    allowed = {(near, far) for near, far in steps.allowed(rows) if near != goal and far != start}
    live = _reached(start, allowed) & _reached(goal, _reversed(allowed))
    usable = {step for step in allowed if live.issuperset(step)}
    kept = _block(start, goal, _successors(usable | _reversed(usable)))
    number = {cell: index for index, cell in enumerate(sorted(kept), 1)}
    arcs = {(number[near], number[far]) for near, far in usable if near in number and far in number}
    directed = steps.arrows > 0
    edges = arcs if directed else {(min(arc), max(arc)) for arc in arcs}
    return Graph(sorted(edges, key=lambda edge: (sorted(edge), edge)), number[goal], directed)


def _reversed(steps: set[Step]) -> set[Step]:
    return {(far, near) for near, far in steps}


def _successors(steps: set[Step]) -> dict[Cell, list[Cell]]:
    successors: dict[Cell, list[Cell]] = defaultdict(list)
    for near, far in steps:
        successors[near].append(far)
    return successors


def _reached(source: Cell, steps: set[Step]) -> set[Cell]:
    successors = _successors(steps)
    reached, pending = {source}, [source]
    while pending:
        found = set(successors[pending.pop()]) - reached
        reached |= found
        pending += found
    return reached


def _block(start: Cell, goal: Cell, neighbours: dict[Cell, list[Cell]]) -> list[Cell]:
    """The biconnected block that holds an added edge from the start to the goal."""
    kept = [start, goal]
    position = {start: 0, goal: 1}
    low = dict(position)
    trail = [(goal, iter(neighbours[goal]))]
    while trail:
        cell, unexplored = trail[-1]
        far = next(unexplored, None)
        if far is None:
            trail.pop()
            if trail:
                parent = trail[-1][0]
                low[parent] = min(low[parent], low[cell])
                if low[cell] >= position[parent]:
                    del kept[position[cell] :]
        elif far in position:
            low[cell] = min(low[cell], position[far])
        else:
            position[far] = low[far] = len(kept)
            kept.append(far)
            trail.append((far, iter(neighbours[far])))
    return kept
