"""Times ratmaze beside other path counters, checks that they agree, and prints a Markdown table."""

import argparse
import importlib.util
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import counters
from counters import Counter, Result, WrongAnswerError, require_equal
from pruning import Graph, pruned_graph
from steps import Steps
from timing import CommandError, Stopwatch

SEED = 1
PLAIN = Steps()
OPEN_SIDES = (16, 18, 20)
FEW_WALLS_PERCENT = 2
WIDE_SIDE = 18
WIDE_COUNT = 6344814611237963971310297540795524400449443986866480693646369387855336
HAS_GRAPHILLION = importlib.util.find_spec("graphillion") is not None
HEADER = (
    "| Case | Against | Its time | ratmaze | Ratio | Its memory | ratmaze's memory |\n|---|---|--:|--:|--:|--:|--:|"
)


@dataclass(frozen=True)
class Maze:
    kind: str
    side: int
    amount: int | None = None
    """The percentage of walls, or the extra openings."""
    steps: Steps = PLAIN

    def __str__(self) -> str:
        return f"{self.kind}-{self.side}" + ("" if self.amount is None else f"-{self.amount}") + str(self.steps)

    def generate(self, binary: Path) -> list[str]:
        if self.kind == "one-wall":
            wall = (self.side // 4, self.side * 5 // 8)
            return ["".join("10"[(row, column) == wall] for column in range(self.side)) for row in range(self.side)]
        command = [str(binary), "generate", self.kind, f"{self.side}x{self.side}", f"--seed={SEED}"]
        if self.amount is not None:
            command += ["--wall-percent" if self.kind == "scatter" else "--openings", str(self.amount)]
        return self.steps.mark(subprocess.check_output(command, text=True).split(), SEED)


WALLED = (Maze("scatter", 16, 10), Maze("scatter", 20, 25), Maze("looped", 49, 80), Maze("looped", 99, 60))
OPEN_STEPS = (
    Maze("open", 9, steps=Steps(king=True)),
    Maze("open", 7, steps=Steps(wrap="both")),
    Maze("open", 12, steps=Steps(wrap="columns")),
)
# Sized by the peers alone, so that the faster takes from 1 to 30 seconds.
SEEDED_STEPS = (
    Maze("open", 11, steps=Steps(portals=3)),
    Maze("looped", 41, 40, Steps(portals=3)),
    Maze("open", 9, steps=Steps(arrows=8)),
    Maze("looped", 25, 25, Steps(arrows=8)),
)


@dataclass
class Comparison:
    """Each public method measures one kind of case and prints its rows."""

    binary: Path
    fgpc: dict[int, Path]
    ddpaths: Path | None
    watch: Stopwatch
    folder: Path

    def __post_init__(self) -> None:
        self._empty_grids: dict[int, Result | None] = {}

    def open_grid(self, maze: Maze) -> None:
        if self._has("FastGridPathCounter", maze, maze.side in self.fgpc):
            ours = self._ours(maze.generate(self.binary))
            self._row(maze, "FastGridPathCounter", self._empty_grid(maze.side, ours), ours)

    def equal_memory(self, maze: Maze) -> None:
        if self._has("FastGridPathCounter", maze, maze.side in self.fgpc) and (theirs := self._empty_grid(maze.side)):
            ours = self._ours(maze.generate(self.binary), memory=theirs.peak_bytes)
            self._checked_row(maze, "FastGridPathCounter, in its memory", theirs, ours)

    def few_walls(self, maze: Maze) -> None:
        if not self._has("FastGridPathCounter", maze, maze.side in self.fgpc):
            return
        rows = maze.generate(self.binary)
        ours = self._ours(rows)
        transposed = self._ours(["".join(column) for column in zip(*rows, strict=True)])
        require_equal(f"the transpose of {maze}", transposed.count, ours.count)
        self._row(maze, "FastGridPathCounter, empty grid", self._empty_grid(maze.side), ours)

    def walled(self, maze: Maze) -> None:
        rows = maze.generate(self.binary)
        ours = self._ours(rows)
        for peer, count in self._peers(maze, pruned_graph(rows, maze.steps)).items():
            self._checked_row(maze, peer, count(self.watch), ours)

    def open_steps(self, maze: Maze) -> None:
        self._graphillion(maze, "count")

    def seeded_steps(self, maze: Maze) -> None:
        rows = maze.generate(self.binary)
        if peers := self._peers(maze, pruned_graph(rows, maze.steps)):
            ours = self._ours(rows, steps=maze.steps)
            self._checked_row(maze, *counters.fastest(self.watch, peers), ours)

    def lengths(self, maze: Maze) -> None:
        self._graphillion(maze, "lengths")

    def one_thread(self, maze: Maze) -> None:
        rows = maze.generate(self.binary)
        ours = self._ours(rows)
        require_equal("OEIS A007764", WIDE_COUNT, ours.count)
        self._checked_row(maze, "ratmaze, one thread", self._ours(rows, threads=1), ours)

    def _peers(self, maze: Maze, graph: Graph) -> dict[str, Counter]:
        """Those that are present and can take the graph."""
        peers: dict[str, Counter] = {}
        if not graph.directed and self._has("TdZdd", maze, self.ddpaths is not None) and self.ddpaths:
            peers["TdZdd"] = partial(counters.tdzdd, binary=self.ddpaths, graph=graph, folder=self.folder)
        if self._has("Graphillion", maze, HAS_GRAPHILLION):
            peers["Graphillion"] = partial(counters.graphillion, graph=graph, folder=self.folder)
        return peers

    def _graphillion(self, maze: Maze, command: str) -> None:
        if self._has("Graphillion", maze, HAS_GRAPHILLION):
            rows = maze.generate(self.binary)
            ours = self._ours(rows, command=command, steps=maze.steps)
            theirs = counters.graphillion(self.watch, pruned_graph(rows, maze.steps), self.folder, command)
            self._checked_row(maze, "Graphillion" + ("" if command == "count" else f", `{command}`"), theirs, ours)

    def _ours(
        self, rows: list[str], threads: int | None = None, command: str = "count", memory: int = 0, steps: Steps = PLAIN
    ) -> Result:
        file = self.folder / "maze.txt"
        file.write_text("\n".join(rows))
        options = steps.options() + ([f"--memory={memory}B"] if memory else [])
        result = counters.ratmaze(self.watch, self.binary, file, threads or self.watch.threads, command, *options)
        if result is None:
            raise CommandError("ratmaze timed out; raise --timeout")
        return result

    def _empty_grid(self, side: int, ours: Result | None = None) -> Result | None:
        """FastGridPathCounter's checked result. Two cases need it, and it can take minutes."""
        if side not in self._empty_grids:
            ours = ours or self._ours(Maze("open", side).generate(self.binary))
            theirs = counters.fast_grid_path_counter(self.watch, self.fgpc[side], ours.count)
            if theirs:
                require_equal(f"FastGridPathCounter on side {side}", theirs.count, ours.count)
            self._empty_grids[side] = theirs
        return self._empty_grids[side]

    @staticmethod
    def _has(peer: str, maze: Maze, present: bool) -> bool:
        if not present:
            print(f"{maze}: skipped {peer}, which is absent", file=sys.stderr)
        return present

    def _checked_row(self, maze: Maze, peer: str, theirs: Result | None, ours: Result) -> None:
        if theirs:
            require_equal(f"{peer} on {maze}", theirs.count, ours.count)
        self._row(maze, peer, theirs, ours)

    def _row(self, maze: Maze, peer: str, theirs: Result | None, ours: Result) -> None:
        over, seconds = ("", theirs.seconds) if theirs else ("over ", self.watch.timeout)
        times = [f"{over}{seconds:.3f} s", f"{ours.seconds:.3f} s", f"{over}{seconds / ours.seconds:.1f}x"]
        memory = [f"{result.peak_bytes / 1e6:.0f} MB" if result else "timed out" for result in (theirs, ours)]
        print("|", " | ".join([f"`{maze}`", peer, *times, *memory]), "|", flush=True)


def cases(comparison: Comparison) -> dict[str, Callable[[], None]]:
    groups = [
        ("open", comparison.open_grid, [Maze("open", side) for side in OPEN_SIDES]),
        ("one-wall", comparison.few_walls, [Maze("one-wall", side) for side in OPEN_SIDES]),
        ("equal-memory", comparison.equal_memory, [Maze("open", side) for side in OPEN_SIDES[1:]]),
        ("few-walls", comparison.few_walls, [Maze("scatter", side, FEW_WALLS_PERCENT) for side in OPEN_SIDES]),
        ("walled", comparison.walled, list(WALLED)),
        ("steps", comparison.open_steps, list(OPEN_STEPS)),
        ("steps", comparison.seeded_steps, list(SEEDED_STEPS)),
        ("lengths", comparison.lengths, [Maze("open", 12)]),
        ("threads", comparison.one_thread, [Maze("open", WIDE_SIDE)]),
    ]
    return {f"{group}/{maze}": partial(measure, maze) for group, measure, mazes in groups for maze in mazes}


def program(text: str) -> Path:
    path = Path(text).resolve()
    if not path.is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a file")
    return path


def sized_program(text: str) -> tuple[int, Path]:
    side, path = text.split("=", 1)
    return int(side), program(path)


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    sys.set_int_max_str_digits(0)
    release_build = Path(__file__).resolve().parents[2] / "target/release/ratmaze"
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("filter", nargs="?", type=pattern, default="", help="a regular expression for the cases, such as walled/")
    add("--ratmaze", type=program, default=str(release_build), help="the binary (default: the release build)")
    add("--fgpc", type=sized_program, action="append", default=[], metavar="SIDE=PATH", help="FastGridPathCounter")
    add("--tdzdd", type=program, metavar="PATH", help="TdZdd's ddpaths")
    add("--runs", type=positive, default=3, help="the best of this many counts (default: %(default)s)")
    add("--timeout", type=positive, default=60, help="seconds for each process (default: %(default)s)")
    add("--threads", type=positive, default=2, help="for all but FastGridPathCounter (default: %(default)s)")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        watch = Stopwatch(args.runs, args.timeout, args.threads)
        known = cases(Comparison(args.ratmaze, dict(args.fgpc), args.tdzdd, watch, Path(folder)))
        chosen = [measure for name, measure in known.items() if args.filter.search(name)]
        if not chosen:
            parser.error(f"the filter matches none of: {' '.join(known)}")
        print(HEADER, flush=True)
        try:
            for measure in chosen:
                measure()
        except (CommandError, WrongAnswerError, OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
