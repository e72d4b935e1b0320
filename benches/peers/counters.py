"""How each program is asked for a count. Each function returns None on a timeout."""

import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from pruning import Graph
from timing import CommandError, Run, Stopwatch

# A count, or the rows of `lengths`, which are compared as one long number.
NUMBERS = r"\A([\d\s]+)\Z"
LARGEST_MODULUS = 2**63 - 1


class WrongAnswerError(Exception):
    """Two counts that must agree do not."""


@dataclass(frozen=True)
class Result:
    seconds: float
    peak_bytes: int
    count: int


Counter = Callable[[Stopwatch], Result | None]


def require_equal(what: str, count: int, expected: int) -> None:
    if count != expected:
        raise WrongAnswerError(f"{what}: {count} is not {expected}")


def fastest(watch: Stopwatch, rivals: Mapping[str, Counter]) -> tuple[str, Result | None]:
    """The winner's name and result. A later rival is stopped once it has lost, before it fills the memory."""
    winner, best = " and ".join(rivals), None
    for name, count in rivals.items():
        result = count(replace(watch, timeout=best.seconds) if best else watch)
        if result and best:
            require_equal(f"{name} beside {winner}", result.count, best.count)
        if result and (best is None or result.seconds < best.seconds):
            winner, best = name, result
    return winner, best


def ratmaze(watch: Stopwatch, binary: Path, maze: Path, threads: int, command: str, *options: str) -> Result | None:
    return _best(watch.repeat(binary, command, maze, "--threads", str(threads), *options), NUMBERS)


def fast_grid_path_counter(watch: Stopwatch, binary: Path, expected: int) -> Result | None:
    """As many passes as determine a number the size of `expected`, joined by the Chinese remainder theorem."""
    total, product = Result(0, 0, 0), 1
    moduli = (modulus for modulus in range(LARGEST_MODULUS, 1, -2) if math.gcd(modulus, product) == 1)
    while product <= expected:
        modulus = next(moduli)
        residue = _best(watch.repeat(binary, str(modulus)), r"solution = (\d+) mod")
        if residue is None:
            return None
        count = total.count + product * ((residue.count - total.count) * pow(product, -1, modulus) % modulus)
        total = Result(total.seconds + residue.seconds, max(total.peak_bytes, residue.peak_bytes), count)
        product *= modulus
    return total


def tdzdd(watch: Stopwatch, binary: Path, graph: Graph, folder: Path) -> Result | None:
    """The faster of `ddpaths` with and without its final reduction. It has no one-way steps."""
    adjacent: list[list[str]] = [[] for _ in range(graph.goal)]
    for near, far in graph.edges:
        adjacent[near - 1].append(str(far))
    file, ends = folder / "graph.dat", folder / "ends.dat"
    file.write_text("".join(" ".join(line) + "\n" for line in adjacent))
    ends.write_text(f"1 {graph.goal}\n")
    variants = ((str(binary), "-p", "-count", *flags, str(file), str(ends)) for flags in ([], ["-nored"]))
    # An earlier line, which begins "#node", has a rounded count.
    return _fastest_variant(watch, variants, r"^\s*#solution = (\d+)\s*$")


def graphillion(watch: Stopwatch, graph: Graph, folder: Path, command: str = "count") -> Result | None:
    """The faster of row order and Graphillion's own."""
    file = folder / "graph.json"
    file.write_text(json.dumps(asdict(graph)))
    script = Path(__file__).with_name("graphillion_count.py")
    variants = ((sys.executable, script, file, command, order) for order in ("as-is", "greedy"))
    return _fastest_variant(watch, variants, NUMBERS)


def _fastest_variant(watch: Stopwatch, commands: Iterable[Sequence[str | Path]], answer_pattern: str) -> Result | None:
    def count(command: Sequence[str | Path], watch: Stopwatch) -> Result | None:
        return _best(watch.repeat(*command), answer_pattern)

    return fastest(watch, {" ".join(map(str, command)): partial(count, command) for command in commands})[1]


def _best(runs: Iterable[Run], answer_pattern: str) -> Result | None:
    results: list[Result] = []
    for run in runs:
        answer = re.search(answer_pattern, run.output, re.MULTILINE)
        if answer is None:
            raise CommandError(f"no answer in: {run.output[-500:]}")
        results.append(Result(run.seconds, run.peak_bytes, int("".join(answer[1].split()))))
        require_equal("another run of the same program", results[-1].count, results[0].count)
    return min(results, key=lambda result: result.seconds, default=None)
