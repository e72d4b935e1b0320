"""Spells a grid as the text of a file, so that the library's reader alone decides what it means."""

import ctypes
import numbers
import struct
from collections.abc import Mapping, Set
from typing import Any

from . import _ratmaze
from ._arguments import is_collection, symbol

# A packed row of fewer digits could be taken for a number, such as a size above the maze.
LEAST_PACKED_WIDTH = 21
# An array is copied into reading order in blocks that stay in the cache.
BLOCK_BYTES = 1 << 17
# The formats of the floats that are narrower than Python's, each with a number that it can still hold.
FLOATS = [("f", 3.4e38), ("e", 65504)]


def spell(grid: Any, spellings: "Spellings") -> tuple[bytes, str]:
    """The text, which has a line for each row, and the name of its format. `spellings` learns the values met."""
    if hasattr(grid, "nodes") and hasattr(grid, "edges"):
        raise TypeError("grid is a graph; give it to Graph, not to Maze")
    if hasattr(grid, "mask") and hasattr(grid, "filled"):
        raise TypeError("grid is a masked array; say what its masked cells are with grid.filled(0)")
    if hasattr(grid, "__array__"):
        grid = grid.__array__()
    try:
        view = memoryview(grid)
    except (TypeError, ValueError):
        return literal(grid, spellings), "literal"
    with view:
        if view.ndim != 2 and not (view.ndim == 1 and view.format.endswith(("w", "s", "O"))):
            raise ValueError(f"grid must have 2 dimensions, not {view.ndim}")
        if text := packed(view):
            return text, "matrix"
        return literal(grid if hasattr(grid, "__array__") else unpacked(grid, view), spellings), "literal"


def unpacked(grid: Any, view: memoryview) -> Any:
    try:
        return view.tolist()
    except NotImplementedError:
        # A view cannot list a format that names its byte order, as those of ctypes do.
        if isinstance(grid, ctypes.Array):
            return [row[:] for row in grid]
        raise TypeError(f"grid is a buffer of the format {view.format!r}; give an array or a list of rows") from None


def packed(view: memoryview) -> bytes | None:
    """The fast way, for a wide array of 0s and 1s."""
    if view.shape is None or view.ndim != 2 or view.shape[1] < LEAST_PACKED_WIDTH or not view.nbytes:
        return None
    try:
        one = struct.pack(view.format, 1)
    except struct.error:
        return None
    if len(one) != view.itemsize:
        return None
    height, width = view.shape
    rows = max(1, BLOCK_BYTES // (width * view.itemsize))
    blocks = []
    for top in range(0, height, rows):
        block = _ratmaze.spell_bits(view[top : top + rows].tobytes(), one, width)
        if block is None:
            return None
        blocks.append(block)
    return b"".join(blocks)


def literal(grid: Any, spellings: "Spellings") -> bytes:
    if not is_ordered(grid):
        raise TypeError(f"grid must be a list of rows, an array or text, not {type(grid).__name__}")
    rows = list(grid)
    if not rows:
        raise ValueError("grid has no rows")
    if all(isinstance(row, str | bytes) for row in rows):
        rows = [symbol("a row of grid", row).rstrip("\r\n") for row in rows]
        # The reader takes strings of one character for cells, not rows.
        if len(rows[0]) > 1:
            return ("[" + ",\n".join(map(quoted, rows)) + "]").encode()
    elif not all(map(is_ordered, rows)):
        raise ValueError("grid must be a list of rows, all of them lists or all of them strings")
    spelling = spellings.__getitem__
    try:
        return ("[[" + "],\n[".join(",".join(map(spelling, row)) for row in rows) + "]]").encode()
    except TypeError:
        for row in rows:
            if any(map(is_collection, row)):
                raise ValueError("grid must have 2 dimensions, but its cells hold further cells") from None
        raise


def is_ordered(value: object) -> bool:
    return is_collection(value) and not isinstance(value, Set | Mapping)


class Spellings(dict[object, str]):
    """Spells each value once."""

    def __missing__(self, value: object) -> str:
        self[value] = spelling = quoted(symbol("a cell of grid", value))
        return spelling

    def symbol_for(self, name: str, value: object) -> str:
        """`value` as the cells that equal it are spelled. Floats of different widths print differently."""
        text = symbol(name, value)
        if not isinstance(value, numbers.Real) or isinstance(value, numbers.Integral) or quoted(text) in self.values():
            return text
        # Rounding must not turn it into a whole number, such as 0 or 1.
        rounded = [number for number in narrowed(float(value)) if not number.is_integer()]
        cells = {float(cell): cell for cell in self if isinstance(cell, numbers.Real)}
        return next((symbol(name, cells[number]) for number in [float(value), *rounded] if number in cells), text)


def narrowed(number: float) -> list[float]:
    return [struct.unpack(width, struct.pack(width, number))[0] for width, most in FLOATS if abs(number) <= most]


def quoted(text: str) -> str:
    quote = "'" if '"' in text else '"'
    if quote in text or "\n" in text or "\r" in text:
        raise ValueError(f"grid holds {text[:40]!r}, with a line break or both kinds of quote")
    return quote + text + quote
