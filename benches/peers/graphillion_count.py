"""Counts paths with Graphillion, in a process of its own. Arguments: a JSON file of edges, and an edge order."""

import json
import sys
from pathlib import Path

from graphillion import GraphSet, Universe  # type: ignore[import-untyped]


def main(edge_file: str, traversal: str) -> None:
    sys.set_int_max_str_digits(0)
    edges = [(near, far) for near, far in json.loads(Path(edge_file).read_text())]
    Universe.set_universe(edges, traversal=traversal, source=1)
    print(GraphSet.paths(1, max(far for _, far in edges)).len())


if __name__ == "__main__":
    main(*sys.argv[1:])
