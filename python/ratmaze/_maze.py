"""A grid maze."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self, Unpack

from . import _arguments
from ._arguments import Cell, Keywords, Place, StepKeywords, Symbol
from ._drawing import Drawing
from ._questions import Questions
from ._reading import read_grid


class Maze(Questions[str]):
    """A grid maze with a start and one or more goals. It never changes, so threads may share it.

    A path is a string of the moves D, L, R and U, in which any other step is the cell that it lands on: "DR[4,2]R".
    It visits no cell twice, and ends at the first goal that it enters.

    Every question takes these keywords:
        min_length, max_length: Only paths with at least, or at most, so many moves.
        cover: Only paths that visit every open cell.
        via: Only paths that visit this cell, or all of these.
        moves: Only paths of these moves, such as "DR". A kind such as "king" takes the place of the maze's.
        shortest: Only the paths of least cost.
        threads: By default one a core.
        memory: The bytes that it may use, past which it raises MemoryError. By default most of what is available.
    """

    def __init__(
        self,
        grid: str | bytes | Iterable[Any],
        start: Place | None = None,
        goal: Place | Iterable[Place] | None = None,
        wall: Symbol | Iterable[Symbol] | None = None,
        *,
        format: str | None = None,
        scale: int | tuple[int, int] | None = None,
        **steps: Unpack[StepKeywords],
    ) -> None:
        """Takes a copy of `grid`, in which 1 is open and 0 is a wall. Raises ValueError if it is no maze.

        Args:
            grid: Nested lists or tuples, an array, a list of strings, or the text or bytes of a file.
            start: A cell as (row, col), or the symbol that marks it. By default as in a file: a mark, else the
                top left.
            goal: A cell, a symbol or a list of cells. By default as in a file: marks, else the bottom right.
            wall: The symbol or symbols of the walls. Every other symbol is then open.
            format: The format of text or bytes, in place of the detected one.
            scale: The pixels or characters to a cell of an enlarged maze, as a number or (height, width).
            moves: "king", "octile" or "knight"; or only some of the four moves, such as "DR"; or "king,DR".
            wrap: "rows", "columns" or "both": the sides that are joined.
            portal: A pair of cells that are one move apart, or a symbol that marks both; or a list of those.
            cells: "arrows", "jumps" or "costs": what the symbols say besides wall and floor.
            turn_cost: What each change of direction adds to the cost of a path.
        """
        self._maze, bad_ends = read_grid(grid, start, goal, wall, format, scale, steps)
        if bad_ends is not None:
            raise bad_ends

    @staticmethod
    def preview(
        grid: str | bytes | Iterable[Any],
        wall: Symbol | Iterable[Symbol] | None = None,
        *,
        format: str | None = None,
        scale: int | tuple[int, int] | None = None,
        **steps: Unpack[StepKeywords],
    ) -> Drawing:
        """A picture of `grid` that needs no start and no goal, so as to choose them. The arguments are as in `Maze`."""
        return Drawing(read_grid(grid, None, None, wall, format, scale, steps)[0], None, None)

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        start: Place | None = None,
        goal: Place | Iterable[Place] | None = None,
        wall: Symbol | Iterable[Symbol] | None = None,
        *,
        format: str | None = None,
        scale: int | tuple[int, int] | None = None,
        **steps: Unpack[StepKeywords],
    ) -> Self:
        """Reads a file of text or a picture. The other arguments are those of `Maze`."""
        return cls(Path(path).read_bytes(), start, goal, wall, format=format, scale=scale, **steps)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self._maze.shape()

    @property
    def start(self) -> Cell:
        """Where every path begins."""
        return self._maze.start()

    @property
    def goals(self) -> list[Cell]:
        """The goals, in reading order."""
        return self._maze.goals()

    def heat(self, **keywords: Unpack[Keywords]) -> list[list[float]] | None:
        """For each cell, row by row, the share of all paths that visit it. None if there is no path."""
        maze, budget = self._question(keywords)
        shares, width = maze.heat(budget), self.shape[1]
        return None if shares is None else [shares[at : at + width] for at in range(0, len(shares), width)]

    def cells(self, path: str) -> list[Cell]:
        """The start, then the cell after each move. Raises ValueError if `path` cannot be walked in this maze."""
        return self._maze.cells(path)

    def scenario(self, path: str | os.PathLike[str], **keywords: Unpack[Keywords]) -> list[str | None]:
        """A shortest path, or None, for each query of a Moving AI .scen file. The moves are octile by default."""
        maze, budget = self._question(keywords)
        return maze.scenario(budget, Path(path).read_bytes())

    def draw(self, path: str | None = None, heat: Iterable[Iterable[float]] | None = None) -> Drawing:
        """A picture of the maze, with a path on top and the colours of a `heat()` below if they are given."""
        return Drawing(self._maze, path, heat)

    def __repr__(self) -> str:
        (height, width), goals = self.shape, self.goals
        return f"<ratmaze.Maze of {height} x {width} from {self.start} to " + (
            f"{goals[0]}>" if len(goals) == 1 else f"{len(goals)} goals>"
        )

    def _repr_svg_(self) -> str | None:
        return self.draw()._repr_svg_()

    def _repr_png_(self) -> bytes | None:
        return self.draw()._repr_png_()

    def _stops(self, via: Any) -> list[Cell]:
        return [_arguments.cell("via", stop) for stop in _arguments.one_or_many(via)]

    def _path(self, text: str) -> str:
        return text

    def _text(self, path: str) -> str:
        return path

    def _paths(self, texts: Iterator[str]) -> Iterator[str]:
        # A call in Python for each path would take longer than finding it.
        return texts
