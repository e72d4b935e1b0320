"""Counts paths with Graphillion, in a process of its own. Arguments: a JSON graph, a command, an order."""

import json
import sys
from pathlib import Path

from graphillion import DiGraphSet, GraphSet, Universe  # type: ignore[import-untyped]


def main(graph_file: str, command: str, traversal: str) -> None:
    sys.set_int_max_str_digits(0)
    graph = json.loads(Path(graph_file).read_text())
    edges, goal = [(near, far) for near, far in graph["edges"]], graph["goal"]
    universe, find = (DiGraphSet, DiGraphSet.directed_st_paths) if graph["directed"] else (Universe, GraphSet.paths)
    universe.set_universe(edges, traversal=traversal, source=1)
    paths = find(1, goal)
    if command == "count":
        print(paths.len())
        return
    for length in range(len(next(paths.min_iter())), goal, 2):
        if count := paths.graph_size(length).len():
            print(f"{length}\t{count}")


if __name__ == "__main__":
    main(*sys.argv[1:])
