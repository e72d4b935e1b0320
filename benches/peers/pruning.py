"""A maze as the graph that peers get. It is pruned here, so that a fault in ratmaze's pruning cannot hide."""

from collections.abc import Iterator

Edge = tuple[int, int]


def pruned_edges(rows: list[str]) -> list[Edge]:
    """The passages on some corner-to-corner path, in row order. Cells are numbered from 1; the goal is the last."""
    stride = len(rows[0]) + 1
    cells = {at for at, symbol in enumerate("0".join(rows)) if symbol == "1"}
    kept = sorted(_block(cells, stride))
    number = {cell: index for index, cell in enumerate(kept, 1)}
    return [(number[cell], number[far]) for cell in kept for far in (cell + 1, cell + stride) if far in number]


def _block(cells: set[int], stride: int) -> list[int]:
    """The biconnected block that holds an added edge from the start to the goal."""

    def neighbours(cell: int) -> Iterator[int]:
        return (far for far in (cell + stride, cell - 1, cell + 1, cell - stride) if far in cells)

    start, goal = min(cells), max(cells)
    kept = [start, goal]
    position = {start: 0, goal: 1}
    low = dict(position)
    trail = [(goal, neighbours(goal))]
    while trail:
        cell, unexplored = trail[-1]
        far = next(unexplored, None)
        if far is None:
            trail.pop()
            if trail:
                parent = trail[-1][0]
                low[parent] = min(low[parent], low[cell])
                if low[cell] >= position[parent]:
                    del kept[position[cell] :]
        elif far in position:
            low[cell] = min(low[cell], position[far])
        else:
            position[far] = low[far] = len(kept)
            kept.append(far)
            trail.append((far, neighbours(far)))
    return kept
