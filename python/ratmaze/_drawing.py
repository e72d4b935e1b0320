"""Pictures of a maze."""

from collections.abc import Iterable

from . import _ratmaze

# A notebook stores every picture that it shows, and a browser is slow on a large SVG.
MOST_SVG_CELLS = 1 << 16
MOST_PNG_CELLS = 1 << 22


class Drawing:
    """A picture that `Maze.draw` made. It shows itself in a notebook, and `print` shows it as text."""

    def __init__(self, maze: _ratmaze.Maze, path: str | None, heat: Iterable[Iterable[float]] | None) -> None:
        height, width = maze.shape()
        shares = None
        if heat is not None:
            rows = [list(row) for row in heat]
            if len(rows) != height or any(len(row) != width for row in rows):
                raise ValueError(f"heat must have the shape of the maze, {height} x {width}")
            shares = [share for row in rows for share in row]
        maze.check_picture(path, shares)
        self._maze, self._layers, self._cells = maze, (path, shares), height * width

    def svg(self) -> str:
        """An SVG document. Raises ValueError past 2**24 cells."""
        return self._maze.svg(*self._layers)

    def png(self) -> bytes:
        """The bytes of a PNG file. Raises ValueError past 2**28 pixels."""
        return self._maze.png(*self._layers)

    def __str__(self) -> str:
        return self._maze.text(*self._layers).rstrip("\n")

    def __repr__(self) -> str:
        return "<ratmaze.Drawing of {} x {}>".format(*self._maze.shape())

    def _repr_svg_(self) -> str | None:
        return self.svg() if self._cells <= MOST_SVG_CELLS else None

    def _repr_png_(self) -> bytes | None:
        return self.png() if MOST_SVG_CELLS < self._cells <= MOST_PNG_CELLS else None
