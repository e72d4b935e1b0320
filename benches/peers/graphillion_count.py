"""Counts paths with Graphillion, in a process of its own. Arguments: a JSON file of edges, a command, an order."""

import json
import sys
from pathlib import Path

from graphillion import GraphSet, Universe  # type: ignore[import-untyped]


def main(edge_file: str, command: str, traversal: str) -> None:
    sys.set_int_max_str_digits(0)
    edges = [(near, far) for near, far in json.loads(Path(edge_file).read_text())]
    Universe.set_universe(edges, traversal=traversal, source=1)
    goal = max(far for _, far in edges)
    paths = GraphSet.paths(1, goal)
    if command == "count":
        print(paths.len())
        return
    for length in range(len(next(paths.min_iter())), goal, 2):
        if count := paths.graph_size(length).len():
            print(f"{length}\t{count}")


if __name__ == "__main__":
    main(*sys.argv[1:])
