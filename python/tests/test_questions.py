"""Every question against the oracle."""

import math
import random
from collections import Counter
from xml.etree import ElementTree

import oracle
import pytest

from ratmaze import Maze


@pytest.mark.parametrize("seed", range(300))
def test_answers_match_the_oracle(seed):
    rng = random.Random(seed)
    height, width = rng.randint(1, 5), rng.randint(2, 5)
    grid = [[int(rng.random() < 0.88) for _ in range(width)] for _ in range(height)]
    cells = [(row, col) for row in range(height) for col in range(width)]
    start, goals = rng.choice(cells), rng.sample(cells, rng.randint(1, 2))
    every_rule = {
        "min_length": rng.randint(0, 6),
        "max_length": rng.randint(6, 12),
        "cover": True,
        "via": rng.sample(cells, rng.randint(1, 2)),
        "moves": "".join(rng.sample("DLRU", 3)),
    }
    rules = {name: value for name, value in every_rule.items() if rng.random() < 0.2}
    expected = oracle.paths(grid, start, goals, **rules)
    maze = Maze(grid, start, goals)

    assert (maze.shape, maze.start, maze.goals) == ((height, width), start, sorted(goals))
    assert maze.count(**rules) == maze.count(threads=1, **rules) == len(expected)
    assert list(maze.paths(**rules)) == list(expected)
    assert maze.first(**rules) == next(iter(expected), None)
    assert maze.lengths(**rules) == Counter(map(len, expected))
    assert maze.estimate(**rules).exact == len(expected)
    sample, heat = maze.sample(5, seed, **rules), maze.heat(**rules)
    if not expected:
        assert (maze.shortest(**rules), maze.longest(**rules), sample, heat) == (None, None, [], None)
        return
    for path, extreme in [(maze.shortest(**rules), min), (maze.longest(**rules), max)]:
        assert len(path) == extreme(map(len, expected))
        assert maze.cells(path) == expected[path]
    assert len(sample) == 5 and set(sample) <= set(expected) and sample == maze.sample(5, seed, **rules)
    visits = Counter(cell for walk in expected.values() for cell in walk)
    assert [heat[row][col] for row, col in cells] == pytest.approx([visits[cell] / len(expected) for cell in cells])


def test_paths_span_many_batches():
    paths = list(Maze([[1] * 6] * 6).paths())
    assert paths == list(Maze([[1] * 6] * 6).paths(threads=3))
    assert len(set(paths)) == len(paths) == 1_262_816 and paths == sorted(paths)


def test_an_iterator_stays_finished():
    paths = Maze([[1, 1]]).paths()
    assert (list(paths), list(paths)) == (["R"], [])


def test_a_count_may_pass_the_digits_that_python_parses():
    assert Maze([[1] * 20_000] * 2).count() == 2**19_999


def test_an_estimate_is_close_and_repeats():
    maze = Maze([[1] * 27] * 27)
    estimate = maze.estimate(samples=20_000, seed=1)
    assert estimate.exact is None and estimate.log10_low < estimate.log10 < estimate.log10_high
    assert estimate.log10 == pytest.approx(163.24, abs=0.1)
    assert estimate == maze.estimate(samples=20_000, seed=1, threads=1)


def test_a_count_past_the_budget_is_a_memory_error():
    with pytest.raises(MemoryError, match="memory="):
        Maze([[1] * 40] * 40).count(memory=1 << 20)
    with pytest.raises(MemoryError, match=r"estimate\(time=10\)"):
        Maze([[1] * 40] * 40).count()
    with pytest.raises(MemoryError) as refusal:
        Maze([[1] * 40] * 40).lengths()
    assert "estimate" not in str(refusal.value)
    with pytest.raises(MemoryError):
        Maze("111\n111").sample(2**62)


@pytest.mark.parametrize(
    ("method", "keywords", "error", "words"),
    [
        ("count", {"maxlength": 3}, TypeError, "maxlength"),
        ("count", {"max_length": 2.5}, TypeError, "max_length"),
        ("count", {"min_length": -1}, ValueError, "min_length"),
        ("count", {"min_length": 2**64}, ValueError, "min_length"),
        ("count", {"min_length": 3, "max_length": 2}, ValueError, "max_length"),
        ("count", {"cover": "no"}, TypeError, "cover"),
        ("count", {"threads": 0}, ValueError, "threads"),
        ("count", {"memory": "8G"}, TypeError, "memory"),
        ("paths", {"moves": "DX"}, ValueError, "moves"),
        ("paths", {"moves": ""}, ValueError, "moves"),
        ("paths", {"via": (5, 5)}, ValueError, "outside"),
        ("paths", {"via": 1}, TypeError, "via"),
        ("sample", {"n": -1}, ValueError, "n must"),
        ("estimate", {"time": math.nan}, ValueError, "time"),
        ("estimate", {"time": "1s"}, TypeError, "time"),
        ("estimate", {"time": 1, "samples": 1}, ValueError, "not both"),
        ("cells", {"path": "U"}, ValueError, "move 1"),
        ("draw", {"path": "DU"}, ValueError, "move 2"),
        ("draw", {"heat": [[0, 0, 0, 0]]}, ValueError, "shape"),
    ],
)
def test_a_bad_argument_is_named(method, keywords, error, words):
    with pytest.raises(error, match=words):
        getattr(Maze([[1, 1], [1, 1]]), method)(**keywords)


def test_each_layer_changes_the_picture():
    maze = Maze([[1] * 3] * 3)
    pictures = {maze._repr_svg_(), maze.draw("DDRR").svg(), maze.draw(heat=maze.heat()).svg()}
    assert len(pictures) == 3 and all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in pictures)


def test_a_notebook_gets_less_of_a_larger_maze():
    large, huge = (Maze(("1" * side + "\n") * side) for side in [300, 2100])
    assert large._repr_svg_() is None and large._repr_png_().startswith(b"\x89PNG")
    assert huge._repr_svg_() is None and huge._repr_png_() is None
