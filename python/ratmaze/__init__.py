"""Counts, lists and finds the simple paths through a grid maze, exactly.

>>> import ratmaze
>>> ratmaze.Maze([[1, 1, 1], [1, 1, 1], [1, 1, 1]]).count()
12
"""

from ._arguments import Cell, Keywords, StepKeywords
from ._drawing import Drawing
from ._maze import Estimate, Maze

__all__ = ["Cell", "Drawing", "Estimate", "Keywords", "Maze", "StepKeywords"]
