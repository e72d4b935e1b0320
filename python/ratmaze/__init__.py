"""Counts, lists and finds the simple paths through a grid maze or a graph, exactly.

>>> import ratmaze
>>> ratmaze.Maze([[1, 1, 1], [1, 1, 1], [1, 1, 1]]).count()
12
"""

from ._arguments import Cell, Keywords, StepKeywords
from ._drawing import Drawing
from ._graph import Graph
from ._maze import Maze
from ._questions import Estimate

__all__ = ["Cell", "Drawing", "Estimate", "Graph", "Keywords", "Maze", "StepKeywords"]
