"""Diagonals, one-way cells, jumps, portals and costs."""

import math

import numpy as np
import pytest

from ratmaze import Maze


def test_moves_belong_to_the_maze_or_to_one_question():
    king, plain = Maze(np.ones((3, 3)), moves="king"), Maze(np.ones((3, 3)))
    assert king.count() == plain.count(moves="king") == 235
    assert king.count(moves="DR") == Maze(np.ones((3, 3)), moves="king,DR").count(max_length=9) == 13
    assert (king.count(moves="straight"), plain.count()) == (12, 12)
    assert king.cells("[1,1]DR") == [(0, 0), (1, 1), (2, 1), (2, 2)]
    assert "2" in str(king.draw("[1,1]DR"))


def test_wrapping_and_portals():
    ring = Maze([[1, 0, 1]], wrap="columns")
    assert (list(ring.paths()), ring.cells("L")) == (["L"], [(0, 0), (0, 2)])
    for portal in [((0, 1), (0, 3)), [[(0, 1), (0, 3)]], np.array([[0, 1], [0, 3]])]:
        assert Maze([[1, 1, 0, 1, 1]], portal=portal).first() == "R[0,3]R"
    assert Maze(["Sp#pE"], portal="p").first() == "R[0,3]R"
    assert Maze([[1, 7, 0, 7, 1]], portal=7).first() == "R[0,3]R"


def test_arrows_and_jumps():
    assert list(Maze(["S<", ".E"], cells="arrows").paths()) == ["DR"]
    assert list(Maze([[2, 0, 1, 1]], cells="jumps").paths()) == ["[0,2]R"]


def test_costs_are_the_least_of_a_table_of_sums():
    costs = np.random.default_rng(1).integers(0, 5000, (30, 30))
    least = np.full((31, 31), np.inf)
    least[0, 1] = -costs[0, 0]
    for row, col in np.ndindex(30, 30):
        least[row + 1, col + 1] = costs[row, col] + min(least[row, col + 1], least[row + 1, col])
    maze = Maze(costs, cells="costs", moves="DR")
    assert maze.cost(maze.shortest()) == least[30, 30]
    best = maze.paths(shortest_first=True)
    found = [maze.cost(next(best)) for _ in range(50)]
    assert found == sorted(found) and found[0] == least[30, 30]


def test_turns_and_diagonals_cost():
    assert Maze(np.ones((9, 9)), turn_cost=2).count(shortest=True) == 2
    octile = Maze(np.ones((3, 4)), moves="octile")
    assert octile.cost(octile.shortest()) == pytest.approx(1 + 2 * math.sqrt(2))
    assert Maze([[0.5, 0.25]], cells="costs").cost("R") == 0.25


def test_a_scenario(tmp_path):
    file = tmp_path / "a.scen"
    file.write_text("version 1\n0 a.map 4 2 0 0 1 1 1.41\n0 a.map 4 2 0 0 3 0 0\n")
    assert Maze([[1, 1, 0, 1]] * 2).scenario(file) == ["[1,1]", None]
    assert Maze([[1, 1, 0, 1]] * 2, moves="knight").scenario(file) == [None, None]


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({}, ValueError, "cells='costs'"),
        ({"cells": "prices"}, ValueError, "arrows, jumps or costs"),
        ({"cells": "costs", "wrap": True}, TypeError, "wrap"),
        ({"cells": "costs", "portal": [(0, 0)]}, ValueError, "two cells"),
        ({"cells": "costs", "turns": 1}, TypeError, "turn_cost"),
    ],
)
def test_mistakes_are_named(keywords, error, words):
    with pytest.raises(error, match=words):
        Maze([[1, 9], [4, 1]], **keywords)


def test_crossing_steps_reach_past_any_search():
    king = Maze(np.ones((8, 8)), moves="king")
    assert king.count() == 50819542770311581606906543
    assert len(king.cells(king.longest())) == 64
