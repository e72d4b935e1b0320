"""The steps that a maze allows, worked out here from its text, so that a fault in ratmaze's steps cannot hide."""

import random
from dataclasses import dataclass
from typing import Literal

Cell = tuple[int, int]
Step = tuple[Cell, Cell]

ARROWS = {"v": (1, 0), "<": (0, -1), ">": (0, 1), "^": (-1, 0)}
DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
PORTAL_SYMBOLS = "abcd"


@dataclass(frozen=True)
class Steps:
    king: bool = False
    wrap: Literal["columns", "both"] | None = None
    portals: int = 0
    arrows: int = 0

    def __str__(self) -> str:
        """What these steps add to the name of a maze."""
        return "".join(
            f"-{name}" + ("" if value is True else f"-{value}") for name, value in vars(self).items() if value
        )

    def options(self) -> list[str]:
        options = [f"--portal={symbol}" for symbol in PORTAL_SYMBOLS[: self.portals]]
        wanted = {"--moves=king": self.king, f"--wrap={self.wrap}": self.wrap, "--cells=arrows": self.arrows}
        return options + [option for option, present in wanted.items() if present]

    def mark(self, rows: list[str], seed: int) -> list[str]:
        """Puts portals and arrows on random open cells other than the ends. No arrow points at a wall."""
        chance, cells = random.Random(seed), _open_cells(rows)
        places = iter(chance.sample(list(cells)[1:-1], 2 * self.portals + self.arrows))
        for symbol in PORTAL_SYMBOLS[: self.portals] * 2:
            cells[next(places)] = symbol
        for row, column in places:
            ways = [arrow for arrow, (down, right) in ARROWS.items() if (row + down, column + right) in cells]
            cells[row, column] = chance.choice(ways or list(ARROWS))
        return ["".join(cells.get((row, column), "0") for column in range(len(line))) for row, line in enumerate(rows)]

    def allowed(self, rows: list[str]) -> set[Step]:
        """Every step from one open cell to another."""
        cells = _open_cells(rows)
        moves = [*ARROWS.values(), *(DIAGONALS if self.king else ())]
        steps: set[Step] = set()
        for cell, symbol in cells.items():
            targets = [self._moved(rows, cell, move) for move in ([ARROWS[symbol]] if symbol in ARROWS else moves)]
            if symbol in PORTAL_SYMBOLS:
                targets += [far for far, mark in cells.items() if mark == symbol]
            steps.update((cell, far) for far in targets if far in cells and far != cell)
        return steps

    def _moved(self, rows: list[str], cell: Cell, move: tuple[int, int]) -> Cell:
        row, column = cell[0] + move[0], cell[1] + move[1]
        return (row % len(rows) if self.wrap == "both" else row, column % len(rows[0]) if self.wrap else column)


def _open_cells(rows: list[str]) -> dict[Cell, str]:
    """The symbol of each, in row order."""
    return {
        (row, column): symbol for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol != "0"
    }
