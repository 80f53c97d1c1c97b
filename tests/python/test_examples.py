"""Runs the examples of the docstrings and of the manual."""

import doctest

import pytest

import quintet
from support import ROOT

FUNCTIONS = [getattr(quintet, name) for name in quintet.__all__ if name.islower()]


def assert_examples_hold(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("documented", [quintet, *FUNCTIONS])
def test_docstrings(documented):
    assert_examples_hold(documented.__doc__, documented.__name__, dict(vars(quintet)))


@pytest.mark.parametrize(
    "page", ["python.md", "dask.md", "hollows.md", "pictures.md", "sorted-containers.md"]
)
def test_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_examples_hold((ROOT / "docs" / page).read_text().replace("```", ""), page, {})
