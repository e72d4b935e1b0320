"""A naive search that shares nothing with the package."""

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


def paths(grid, start, goals, min_length=0, max_length=None, cover=False, via=(), moves="DLRU"):
    """Each path in alphabetical order, with its cells."""
    floor = {(row, col) for row, line in enumerate(grid) for col, value in enumerate(line) if value}
    required = set(via) | (floor if cover else set())
    found = {}

    def extend(path, cells):
        row, col = cells[-1]
        if (row, col) in goals:
            if min_length <= len(path) and (max_length is None or len(path) <= max_length) and required <= set(cells):
                found[path] = cells
            return
        for move, (down, right) in STEPS.items():
            cell = (row + down, col + right)
            if move in moves and cell in floor and cell not in cells:
                extend(path + move, [*cells, cell])

    if start in floor:
        extend("", [start])
    return found
