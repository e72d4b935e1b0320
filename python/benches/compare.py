"""Times the package against the Rust command, rustworkx and pyastar2d, and checks that the answers agree.

It prints a Markdown table, and fails if a ratio misses its target.
"""

import argparse
import math
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyastar2d
import rustworkx

from ratmaze import Maze


def command(binary: str, *arguments: str, text: bytes = b"") -> bytes:
    return subprocess.run([binary, *arguments], input=text, capture_output=True, check=True).stdout


def race(task: str, ours: Callable[[], Any], peer: str, theirs: Callable[[], Any], target: float, runs: int) -> bool:
    """Takes turns, so that both meet the same load, and keeps the best time of each."""
    best = [math.inf, math.inf]
    for _ in range(runs):
        answers = []
        for side, call in enumerate([ours, theirs]):
            began = time.perf_counter()
            answers.append(call())
            best[side] = min(best[side], time.perf_counter() - began)
        if answers[0] != answers[1]:
            sys.exit(f"{task}: the answers differ: {answers}")
    ratio = best[1] / best[0]
    print(f"| {task} | {best[0]:.3f} s | {peer} | {best[1]:.3f} s | {ratio:.2f} | {target:.2f} |", flush=True)
    return ratio >= target


def count(binary: str, side: int, runs: int) -> bool:
    text = command(binary, "generate", "open", f"{side}x{side}")
    return race(
        f"`count`, open {side} x {side}",
        lambda: Maze(text).count(),
        "`ratmaze count`",
        lambda: int(command(binary, "count", "-", text=text)),
        1 / 1.1,
        runs,
    )


def paths(runs: int) -> bool:
    def ours() -> tuple[int, int]:
        found = moves = 0
        for path in Maze([[1] * 6] * 6).paths():
            found += 1
            moves += len(path)
        return found, moves

    def theirs() -> tuple[int, int]:
        found = cells = 0
        for path in rustworkx.all_simple_paths(rustworkx.generators.grid_graph(6, 6), 0, 35):
            found += 1
            cells += len(path)
        return found, cells - found

    return race("`paths`, open 6 x 6", ours, "rustworkx", theirs, 20, runs)


def shortest(binary: str, name: str, kind: list[str], runs: int) -> bool:
    text = command(binary, "generate", kind[0], "4001x4001", "--seed", "1", *kind[1:])
    digits = np.frombuffer(text.translate(None, b" \n"), np.uint8).reshape(4001, 4001)
    grid = (digits == ord("1")).astype(np.int64)
    # The peer's own form of the input is made off the clock.
    weights = np.where(grid, np.float32(1), np.float32(np.inf))
    return race(
        f"`shortest`, {name} 4001 x 4001",
        lambda: len(Maze(grid).shortest() or ""),
        "pyastar2d",
        lambda: len(pyastar2d.astar_path(weights, (0, 0), (4000, 4000), allow_diagonal=False)) - 1,
        2,
        runs,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of the ratmaze command")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    binary, runs = arguments.binary, arguments.runs
    print("| Task | Python package | Peer | Its time | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    met = [
        count(binary, 16, runs),
        count(binary, 18, runs),
        paths(runs),
        shortest(binary, "looped", ["looped"], runs),
        shortest(binary, "30% scattered", ["scatter", "--wall-percent", "30"], runs),
    ]
    sys.exit(0 if all(met) else "a ratio missed its target")


if __name__ == "__main__":
    main()
