"""The examples of the manual and of the docstrings."""

import doctest
import re
from pathlib import Path

import ratmaze

ROOT = Path(__file__).parents[2]


def test_the_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(examples), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def test_the_docstring():
    failed, attempted = doctest.testmod(ratmaze)
    assert attempted and not failed
