"""Every form of a grid means what the same matrix means in a file."""

import ctypes
import itertools
import random
from pathlib import Path

import numpy as np
import oracle
import pytest

from ratmaze import Maze

DTYPES = [*"?bBhHiIlLqQefdgFDO", ">i2", ">u4", ">i8", ">f4", ">f8", "U1", "S1"]
LAYOUTS = {
    "c": lambda array: array,
    "fortran": np.asfortranarray,
    "strided": lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "read-only": lambda array: np.broadcast_to(array, array.shape),
}


def meaning(grid, **options):
    try:
        return Maze(grid, **options).draw().svg()
    except ValueError as error:
        return str(error).split(": ")[-1]


def as_file(grid):
    return "\n".join(",".join(map(str, row)) for row in grid)


@pytest.mark.parametrize("width", [4, 23])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_array(dtype, layout, width):
    grid = [[1, 1, 0, 1], [1, 1, 1, 1], [1, 0, 1, 1]]
    grid = [row + [int(index == 2)] * (width - 4) for index, row in enumerate(grid)]
    array = LAYOUTS[layout](np.array(grid).astype(dtype))
    assert list(Maze(array).paths()) == list(oracle.paths(grid, (0, 0), [(2, width - 1)])) != []
    assert meaning(array) == meaning(as_file(grid))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_array_of_many_blocks(layout):
    array = np.random.default_rng(1).integers(0, 2, (301, 200))
    assert Maze(LAYOUTS[layout](array)).draw().png() == Maze(as_file(array)).draw().png()
    array[-1, -1] = 2
    with pytest.raises(ValueError, match=r"grid\[300\]"):
        Maze(LAYOUTS[layout](array))


@pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 2), (2, 1), (3, 1), (2, 2), (3, 2), (2, 3)])
def test_no_small_grid_is_taken_for_a_size(height, width):
    for bits in itertools.product([0, 1], repeat=height * width):
        array = np.reshape(bits, (height, width))
        rows = array.tolist()
        expected = list(oracle.paths(rows, (0, 0), [(height - 1, width - 1)]))
        for grid in [array, memoryview(array), rows, tuple(map(tuple, rows)), ["".join(map(str, row)) for row in rows]]:
            assert (Maze(grid).shape, list(Maze(grid).paths())) == ((height, width), expected)


@pytest.mark.parametrize("seed", range(100))
def test_symbols_and_options_mean_the_same_in_a_file(seed):
    rng = random.Random(seed)
    width = rng.choice([3, 21, 40])
    grid = [[rng.randint(0, 1) for _ in range(width)] for _ in range(rng.randint(2, 4))]
    for symbol in rng.sample([2, -1, 256, "S", "E"], rng.randint(0, 2)):
        rng.choice(grid)[rng.randrange(width)] = symbol
    choices = {"wall": [0, 1, [0, -1]], "start": [(1, 1), 2], "goal": [(0, 2), 1, 2]}
    options = {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.3}
    expected = meaning(as_file(grid), **options)
    assert meaning(grid, **options) == meaning(np.array(grid), **options) == expected


@pytest.mark.parametrize("width", [7, 23])
def test_an_inverted_matrix_is_refused(width):
    array = np.ones((7, width), int)
    array[1::2, 1:-1] = array[1:-1, 1] = 0
    for grid in [array, array.tolist()]:
        with pytest.raises(ValueError, match="wall=1 or wall=0"):
            Maze(grid)
        assert Maze(grid, (1, 1), (5, 1), wall=1).shortest() == "DDDD"


def test_a_float_wall_matches_at_any_precision():
    for dtype, wall in itertools.product("efd", [0.1, np.nan, np.inf, -0.0]):
        assert list(Maze(np.array([[1, wall], [1, 1]], dtype), wall=wall).paths()) == ["DR"]


def test_text_strings_and_files(tmp_path):
    rows = ["S.#", "..E"]
    (tmp_path / "maze").write_text("\n".join(rows))
    grids = [rows, [row + "\n" for row in rows], np.array(rows), list(map(list, rows)), "\n".join(rows)]
    for maze in [*map(Maze, grids), Maze.read(tmp_path / "maze")]:
        assert list(maze.paths()) == ["DRR", "RDR"]
    assert Maze.read(Path(__file__).parents[2] / "tests/mazes/interlaced.png").count() == 7
    assert Maze("111100\n111111", scale=(1, 2)).shape == (2, 3)
    with pytest.raises(FileNotFoundError):
        Maze.read(tmp_path / "missing")


@pytest.mark.parametrize(
    ("grid", "options", "error", "words"),
    [
        ([], {}, ValueError, "no rows"),
        ([[]], {}, ValueError, "no cells"),
        ("", {}, ValueError, "empty"),
        ([1, 1], {}, ValueError, "list of rows"),
        ([[1, 1], [1, 1], [1]], {}, ValueError, r"grid\[2\]"),
        ([[[1]]], {}, ValueError, "2 dimensions"),
        (np.ones((2, 2, 2)), {}, ValueError, "2 dimensions"),
        (np.ones((0, 30)), {}, ValueError, "no rows"),
        (np.full((2, 30), 0.5), {}, ValueError, "wall="),
        (np.ma.masked_equal([[1, 2]], 2), {}, TypeError, "masked"),
        ([[1, None]], {}, TypeError, "NoneType"),
        (None, {}, TypeError, "grid"),
        (Path("maze.txt"), {}, TypeError, "Maze.read"),
        ("S.\n..", {}, ValueError, "goal="),
        ("0,1,2\n7,7,8", {"wall": 8, "start": (0, 0, 0)}, ValueError, "start"),
        ("0,1,2\n7,7,8", {"wall": 8}, ValueError, "format="),
        ([[1]], {"start": (-1, 0)}, ValueError, "row of start"),
        ([[1]], {"goal": (0, 1)}, ValueError, "outside"),
        ([[1]], {"goal": (0.0, 0.0)}, TypeError, "row of goal"),
        ("maze.txt", {}, ValueError, "Maze.read"),
        (["S.#", "..E"], {"wall": "#,*"}, ValueError, "each wall symbol"),
        ("111\n111\n111", {"goal": {2, 1}}, TypeError, "set"),
        ("111\n111\n111", {"goal": np.where(np.eye(2))}, TypeError, "argwhere"),
        ([[1]], {"goal": []}, ValueError, "goal"),
    ],
)
def test_a_bad_grid_is_refused(grid, options, error, words):
    with pytest.raises(error, match=words) as caught:
        Maze(grid, **options)
    assert "--" not in str(caught.value)


@pytest.mark.parametrize("dtype", "efd")
@pytest.mark.parametrize("form", [np.asarray, list, lambda array: array.tolist()])
def test_a_float_wall_matches_its_cells_at_any_width(dtype, form):
    array = np.array([[0.7, 0.1, 0.1, 0.7], [0.7, 0.7, 0.7, 0.7], [0.1, 0.1, 0.7, 0.3]], dtype)
    for wall, goal in [(0.1, 0.3), (array[0, 1], array[2, 3]), (array[0, 1].item(), array[2, 3].item())]:
        assert list(Maze(form(array), start=(0, 0), wall=wall, goal=goal).paths()) == ["DRRDR", "DRRRD"]


def test_a_tiny_float_wall_is_not_zero():
    assert Maze([[0.0, 0.0], [0.0, 0.0]], wall=1e-60).count() == 2


def test_a_graph_is_no_grid():
    class Graph(list):
        nodes = edges = ()

    with pytest.raises(TypeError, match="graph"):
        Maze(Graph([(0, 1), (1, 1)]))


@pytest.mark.parametrize("width", [3, 23])
@pytest.mark.parametrize("kind", [ctypes.c_bool, ctypes.c_int8, ctypes.c_int, ctypes.c_double])
def test_ctypes_arrays(kind, width):
    rows = [[1] * width, [1] + [0] * (width - 2) + [1], [1] * width]
    assert Maze((kind * width * 3)(*map(tuple, rows))).count() == 2


def test_a_map_can_be_previewed_without_its_ends():
    with pytest.raises(ValueError, match="start="):
        Maze("##.\n..#")
    assert str(Maze.preview("##.\n..#")).splitlines()[1:3] == ["│████  │", "│    ██│"]


def test_a_drawing_reads_back():
    maze = Maze("S.#.\n...G")
    for file in [str(maze.draw()), maze.draw().png()]:
        assert list(Maze(file).paths()) == list(maze.paths())
