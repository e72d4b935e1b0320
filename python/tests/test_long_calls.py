"""Ctrl-C, the GIL and forks. Each runs in a process of its own, which would hang if it failed."""

import subprocess
import sys

import pytest

PRELUDE = """
import collections, os, signal, sys, threading
sys.modules["numpy"] = None
from ratmaze import Maze

signal.signal(signal.SIGINT, signal.default_int_handler)
def square(side):
    return Maze([[1] * side] * side)

def interrupt(call):
    # The timer is a Python thread, so it fires only if the call releases the GIL.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        call()
    except KeyboardInterrupt:
        return
    sys.exit("the call ended by itself")
"""


def run(script):
    subprocess.run([sys.executable, "-c", PRELUDE + script], check=True, timeout=60)


@pytest.mark.parametrize(
    "call",
    [
        "Maze([[1] * 3000] * 15).count()",
        "Maze([[1] * 600] * 6).lengths()",
        "square(40).estimate(time=3600)",
        "square(8).sample(10**12, memory=10**18)",
        "collections.deque(square(12).paths(), 0)",
    ],
)
def test_ctrl_c_stops_a_call_that_has_released_the_gil(call):
    run(f"interrupt(lambda: {call})\nassert square(5).count() == 8512")


def test_ctrl_c_stops_a_wait_for_a_path():
    run("""
# So many stops, with so few moves to spare, make the first path very hard to find.
stops = [(row, col) for row in range(60) for col in range(60) if (row * 7 + col * col) % 11 and row + col < 118]
paths = square(60).paths(via=stops, max_length=3350)
interrupt(lambda: next(paths))
try:
    next(paths)
except RuntimeError:
    sys.exit()
sys.exit("a stopped iterator went on")
""")


def test_idle_iterators_hold_up_neither_a_count_nor_the_exit():
    run("""
idle = [square(30).paths() for _ in range(8)]
assert len({next(paths) for paths in idle}) == 1
assert square(9).count() == 3266598486981642
""")


def test_a_forked_child_can_count():
    run("""
import multiprocessing
def count(side):
    return square(side).count()
expected = count(9)
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply(count, [9]) == expected
""")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak from /proc")
@pytest.mark.parametrize("call", ["count(moves='DR', ", "first(via=(300, 300), ", "shortest(via=(300, 3), ", "first("])
def test_a_call_adds_no_more_than_its_memory_to_the_process(call):
    run(f"""
import re
def size(name):
    return 1024 * int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
maze, limit = Maze(("1" * 1000 + "\\n") * 1000), 20_000_000
before = size("VmRSS")
while True:
    try:
        answer = maze.{call}memory=limit)
    except MemoryError:
        answer = None
    assert size("VmHWM") - before <= limit, (size("VmHWM") - before, limit)
    if answer is not None:
        break
    limit += limit // 4
""")
