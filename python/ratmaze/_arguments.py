"""Checks the arguments, and puts them in the form that the native module takes."""

import numbers
import operator
import secrets
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias, TypedDict

from . import _ratmaze

Cell: TypeAlias = tuple[int, int]
Symbol: TypeAlias = str | float
Place: TypeAlias = Sequence[int] | Symbol
Budget: TypeAlias = tuple[int | None, int | None]

MOST_THREADS = 1024


class Keywords(TypedDict, total=False):
    """What every question about a maze takes: the rules that a path must obey, and what the answer may use."""

    min_length: int | None
    """The fewest moves."""
    max_length: int | None
    """The most moves."""
    cover: bool
    """Whether a path must visit every open cell."""
    via: Sequence[int] | Iterable[Sequence[int]] | Hashable | Iterable[Hashable] | None
    """A cell or several that a path must visit, in any order. In a graph, a node or several."""
    moves: str | None
    """The moves that a path may make, such as "DR", or a kind of moves in place of the maze's, such as "king"."""
    shortest: bool
    """Whether only the paths of least cost count."""
    threads: int | None
    """By default one a core."""
    memory: int | None
    """Bytes. By default most of what is available."""


class StepKeywords(TypedDict, total=False):
    """What a maze takes when it is made: how a path gets from cell to cell, and what that costs."""

    moves: str | None
    """Either "king", "octile" or "knight"; or some of the four moves, such as "DR"; or both, as in "king,DR"."""
    wrap: str | None
    """Either "rows", "columns" or "both": the sides that are joined."""
    portal: Symbol | Iterable[Any] | None
    """A pair of cells that are one move apart, or a symbol that marks both; or a list of those."""
    cells: str | None
    """Either "arrows", "jumps" or "costs": what the symbols say besides wall and floor."""
    turn_cost: int | None
    """What each change of direction adds to the cost of a path."""


def portals(value: Any) -> tuple[list[Any], list[tuple[Cell, Cell]]]:
    """The symbols in `value`, and its pairs of cells."""
    items = [] if value is None else list(value) if is_collection(value) else [value]
    items = [list(item) if is_collection(item) else item for item in items]
    if items and all(isinstance(item, list) and not any(map(is_collection, item)) for item in items):
        items = [items]
    pairs = [item for item in items if isinstance(item, list)]
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError("a portal is two cells, such as ((1, 2), (7, 8)), or a symbol")
    symbols = [item for item in items if not isinstance(item, list)]
    return symbols, [(cell("portal", one), cell("portal", other)) for one, other in pairs]


def question(
    maze: _ratmaze.Maze, keywords: Keywords, cells_of: Callable[[Any], list[Cell]]
) -> tuple[_ratmaze.Maze, Budget]:
    """`maze` under the rules among `keywords`, and the threads and memory among them. `cells_of` reads `via`."""
    refuse_unknown(keywords, Keywords.__annotations__)
    least = optional_whole("min_length", keywords.get("min_length")) or 0
    most = optional_whole("max_length", keywords.get("max_length"))
    if most is not None and least > most:
        raise ValueError(f"min_length, {least}, is greater than max_length, {most}")
    cover, shortest = flag("cover", keywords.get("cover", False)), flag("shortest", keywords.get("shortest", False))
    moves, via = optional_text("moves", keywords.get("moves"), "DR"), keywords.get("via")
    stops = [] if via is None else cells_of(via)
    if least or most is not None or cover or stops or moves is not None or shortest:
        maze = maze.with_rules(least, most, cover, stops, moves, shortest)
    threads = optional_whole("threads", keywords.get("threads"), 1, MOST_THREADS)
    return maze, (threads, optional_whole("memory", keywords.get("memory")))


def refuse_unknown(given: Iterable[str], known: Iterable[str]) -> None:
    for name in given:
        if name not in known:
            raise TypeError(f"unexpected keyword argument {name!r}; there are {', '.join(known)}")


def flag(name: str, value: object) -> bool:
    if value not in (False, True):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def optional_text(name: str, value: object, example: str) -> str | None:
    if not isinstance(value, str | None):
        raise TypeError(f'{name} must be a string such as "{example}", not {type(value).__name__}')
    return value


def whole(name: str, value: object, least: int = 0, most: int = 2**64 - 1) -> int:
    if not isinstance(value, int | SupportsIndex):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be at least {least}" if number < least else f"{name} must be at most {most}")
    return number


def optional_whole(name: str, value: object, least: int = 0, most: int = 2**64 - 1) -> int | None:
    return None if value is None else whole(name, value, least, most)


def seed_or_new(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed)


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def one_or_many(value: Any) -> list[Any]:
    """The places in `value`. Bare numbers are the row and the column of one."""
    if not is_collection(value):
        return [value]
    items = list(value)
    if isinstance(value, tuple) and items and all(hasattr(item, "ndim") and item.ndim == 1 for item in items):
        raise TypeError(
            "a tuple of arrays may be rows and columns, or cells; give a list of cells, as numpy.argwhere does"
        )
    if not items or not all(isinstance(item, numbers.Number) for item in items):
        return items
    # A set stays one, so that it is refused as a cell.
    return [value if isinstance(value, set | frozenset) else items]


def cell(name: str, value: Any) -> Cell:
    if not is_collection(value) or isinstance(value, set | frozenset | dict):
        raise TypeError(f"{name} takes a cell as (row, col), not {type(value).__name__}")
    parts = list(value)
    if len(parts) != 2:
        raise ValueError(f"{name} takes a cell as (row, col), but this has length {len(parts)}")
    return whole(f"the row of {name}", parts[0]), whole(f"the column of {name}", parts[1])


def symbol(name: str, value: Any) -> str:
    """`value` as a file would spell it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, numbers.Integral) or getattr(value, "dtype", None) == "bool":
        return str(int(value))
    if isinstance(value, numbers.Complex) and value.imag == 0:
        value = value.real
    if isinstance(value, numbers.Number):
        return str(value)
    raise TypeError(f"{name} must be a number or a string, not {type(value).__name__}")
