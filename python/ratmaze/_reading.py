"""From the arguments of `Maze` to the native maze."""

import os
import re
from collections.abc import Iterable
from typing import Any

from . import _arguments, _grid, _ratmaze
from ._arguments import Cell, Place, StepKeywords, Symbol


def read_grid(
    grid: str | bytes | Iterable[Any],
    start: Place | None,
    goal: Place | Iterable[Place] | None,
    wall: Symbol | Iterable[Symbol] | None,
    format: str | None,
    scale: int | tuple[int, int] | None,
    steps: StepKeywords,
) -> tuple[_ratmaze.Maze, ValueError | None]:
    """The maze, and what is wrong with its ends, if anything."""
    _arguments.refuse_unknown(steps, StepKeywords.__annotations__)
    if isinstance(grid, os.PathLike):
        raise TypeError("grid is a path; read a file with Maze.read")
    spellings, is_file = _grid.Spellings(), isinstance(grid, str | bytes)
    if isinstance(grid, str | bytes):
        data = grid.encode() if isinstance(grid, str) else grid
    elif format is not None:
        raise ValueError("format applies only to text and files")
    else:
        data, format = _grid.spell(grid, spellings)

    def place(name: str, value: object) -> Cell | str:
        is_cell = _arguments.is_collection(value)
        return _arguments.cell(name, value) if is_cell else spellings.symbol_for(name, value)

    goals = [] if goal is None else [place("goal", each) for each in _arguments.one_or_many(goal)]
    symbols: Any = [] if wall is None else wall if _arguments.is_collection(wall) else [wall]
    walls = [spellings.symbol_for("wall", each) for each in symbols]
    for name, given, found in [("goal", goal, goals), ("wall", wall, walls)]:
        if given is not None and not found:
            raise ValueError(f"{name} is empty; leave it out for the default")
    begin = None if start is None else place("start", start)
    sides = scale if isinstance(scale, tuple | list) else [scale]
    size = None if scale is None else "x".join(str(_arguments.whole("scale", side, 1)) for side in sides)
    portal_symbols, portals = _arguments.portals(steps.get("portal"))
    reading: dict[str, str | list[str] | None] = {
        "format": _arguments.optional_text("format", format, "matrix"),
        "scale": size,
        "cells": _arguments.optional_text("cells", steps.get("cells"), "costs"),
        "portals": [spellings.symbol_for("portal", each) for each in portal_symbols],
    }

    def reworded(error: ValueError) -> ValueError:
        if not is_file:
            return ValueError(re.sub(r"^line (\d+)", lambda line: f"grid[{int(line[1]) - 1}]", str(error)))
        if re.fullmatch(rb"[^\n]{0,4096}\w\.[a-z]{3,4}", data):
            return ValueError("grid looks like the name of a file; read one with Maze.read")
        return error

    try:
        maze, bad_ends = _ratmaze.Maze.read(data, begin, goals, walls, reading)
    except ValueError as error:
        raise reworded(error) from None
    if maze.is_graph():
        raise ValueError("this is a graph; read its file with Graph.read")
    moves = _arguments.optional_text("moves", steps.get("moves"), "king")
    wrap = _arguments.optional_text("wrap", steps.get("wrap"), "both")
    turn_cost = _arguments.optional_whole("turn_cost", steps.get("turn_cost"), 0, 2**32 - 1) or 0
    if moves is not None or wrap is not None or portals or turn_cost:
        maze = maze.with_steps(moves, wrap, portals, turn_cost)
    return maze, None if bad_ends is None else reworded(bad_ends)
