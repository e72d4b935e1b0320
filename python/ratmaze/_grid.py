"""Spells a grid as the text of a file, so that the library's reader alone decides what it means."""

import struct
from typing import Any

from . import _ratmaze
from ._arguments import is_collection, symbol

# A packed row of fewer digits could be taken for a number, such as a size above the maze.
LEAST_PACKED_WIDTH = 21
# An array is copied into reading order in blocks that stay in the cache.
BLOCK_BYTES = 1 << 17


def spell(grid: Any) -> tuple[bytes, str]:
    """The text, which has a line for each row, and the name of its format."""
    if hasattr(grid, "mask") and hasattr(grid, "filled"):
        raise TypeError("grid is a masked array; say what its masked cells are with grid.filled(0)")
    if hasattr(grid, "__array__"):
        grid = grid.__array__()
    try:
        view = memoryview(grid)
    except (TypeError, ValueError):
        return literal(grid), "literal"
    with view:
        if view.ndim != 2 and not (view.ndim == 1 and view.format.endswith(("w", "s", "O"))):
            raise ValueError(f"grid must have 2 dimensions, not {view.ndim}")
        if text := packed(view):
            return text, "matrix"
        return literal(grid if hasattr(grid, "__array__") else view.tolist()), "literal"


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


def literal(grid: Any) -> bytes:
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
    spelling = Spellings().__getitem__
    try:
        return ("[[" + "],\n[".join(",".join(map(spelling, row)) for row in rows) + "]]").encode()
    except TypeError:
        for row in rows:
            if any(map(is_collection, row)):
                raise ValueError("grid must have 2 dimensions, but its cells hold further cells") from None
        raise


def is_ordered(value: object) -> bool:
    return is_collection(value) and not isinstance(value, set | frozenset | dict)


class Spellings(dict[object, str]):
    """Spells each value once."""

    def __missing__(self, value: object) -> str:
        self[value] = spelling = quoted(symbol("a cell of grid", value))
        return spelling


def quoted(text: str) -> str:
    quote = "'" if '"' in text else '"'
    if quote in text or "\n" in text or "\r" in text:
        raise ValueError(f"grid holds {text[:40]!r}, with a line break or both kinds of quote")
    return quote + text + quote
