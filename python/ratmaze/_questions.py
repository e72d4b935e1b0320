"""The questions that a maze and a graph both answer."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar, Unpack

from . import _arguments, _ratmaze
from ._arguments import Budget, Cell, Keywords

PathT = TypeVar("PathT")


@dataclass(frozen=True)
class Estimate:
    """An estimate of a count, in decimal logarithms. They are minus infinity if there is no path."""

    log10: float
    log10_low: float
    """The lower end of the 95% interval."""
    log10_high: float
    """The upper end."""
    exact: int | None
    """The count, if it was cheap enough to make."""


class Questions(ABC, Generic[PathT]):
    """The native maze takes cells and gives paths as text. A subclass converts both."""

    _maze: _ratmaze.Maze

    def count(self, **keywords: Unpack[Keywords]) -> int:
        """The exact number of paths."""
        maze, budget = self._question(keywords)
        return maze.count(budget)

    def paths(self, *, shortest_first: bool = False, **keywords: Unpack[Keywords]) -> Iterator[PathT]:
        """Every path in order, or with `shortest_first` by cost and then in order.

        The search runs a bounded way ahead, until the iterator is dropped.
        `threads` is 1 by default here, as one thread mostly finds paths faster than Python can take them.
        """
        maze, (threads, memory) = self._question(keywords)
        return self._paths(maze.paths((threads or 1, memory), _arguments.flag("shortest_first", shortest_first)))

    def first(self, **keywords: Unpack[Keywords]) -> PathT | None:
        """The first path in order, or None if there is none."""
        maze, budget = self._question(keywords)
        return self._path_or_none(maze.first(budget))

    def shortest(self, **keywords: Unpack[Keywords]) -> PathT | None:
        """A path of the least cost, which by default is the number of moves, or None if there is none."""
        maze, budget = self._question(keywords)
        return self._path_or_none(maze.shortest(budget))

    def longest(self, **keywords: Unpack[Keywords]) -> PathT | None:
        """A path of the greatest cost, or None if there is none."""
        maze, budget = self._question(keywords)
        return self._path_or_none(maze.longest(budget))

    def lengths(self, **keywords: Unpack[Keywords]) -> dict[int, int]:
        """Each length that some path has, ascending, with the number of such paths."""
        maze, budget = self._question(keywords)
        return dict(maze.lengths(budget))

    def sample(self, n: int = 1, seed: int | None = None, **keywords: Unpack[Keywords]) -> list[PathT]:
        """`n` independent, uniformly random paths, or none if there are none. One `seed` gives the same paths."""
        maze, budget = self._question(keywords)
        return list(map(self._path, maze.sample(budget, _arguments.whole("n", n), _arguments.seed_or_new(seed))))

    def estimate(
        self,
        time: float | None = None,
        samples: int | None = None,
        seed: int | None = None,
        **keywords: Unpack[Keywords],
    ) -> Estimate:
        """Estimates a count that is too expensive, in about `time` seconds (10 by default) or from `samples`.

        With `samples`, one `seed` gives one result. Raises RuntimeError rather than give an interval that cannot be
        trusted.
        """
        if time is not None and samples is not None:
            raise ValueError("give time or samples, not both")
        if time is not None and not hasattr(time, "__float__"):
            raise TypeError(f"time must be a number of seconds, not {type(time).__name__}")
        if time is not None and not 0 < time < math.inf:
            raise ValueError("time must be a positive, finite number of seconds")
        samples = _arguments.optional_whole("samples", samples, 1)
        maze, budget = self._question(keywords)
        return Estimate(*maze.estimate(budget, time, samples, _arguments.seed_or_new(seed)))

    def cost(self, path: PathT) -> int | float:
        """The sum of the costs of the steps and turns of `path`. Raises ValueError if it cannot be walked."""
        decimal = self._maze.cost(self._text(path))
        return int(decimal) if decimal.isdigit() else float(decimal)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @abstractmethod
    def _stops(self, via: Any) -> list[Cell]:
        """The native cells for the keyword `via`."""

    @abstractmethod
    def _path(self, text: str) -> PathT:
        """The path with this native text."""

    @abstractmethod
    def _text(self, path: PathT) -> str:
        """The native text of `path`."""

    def _paths(self, texts: Iterator[str]) -> Iterator[PathT]:
        return map(self._path, texts)

    def _path_or_none(self, text: str | None) -> PathT | None:
        return None if text is None else self._path(text)

    def _question(self, keywords: Keywords) -> tuple[_ratmaze.Maze, Budget]:
        return _arguments.question(self._maze, keywords, self._stops)
