"""What Python adds to the command: its own numbers, containers, results and warnings."""

import math
import pickle

import numpy as np
import pytest

import quintet
from support import HARD_BOARD, plain_flood, terrain


def test_swim_results_outlive_changes_to_the_grid():
    grid = np.array([[0, 2], [1, 3]])
    result = quintet.swim(grid)
    grid[...] = 9
    assert (result.level, result.answer, result.pass_, len(result.route)) == (3, 3, (1, 1), 3)
    assert result.input["grid"] == [[0, 2], [1, 3]]
    bare = quintet.swim(grid, route=False)
    assert (bare.level, bare.pass_, bare.route) == (9, None, None)


def test_swim_pairs():
    grid = terrain((120, 90), seed=4, holes=0.35)
    source = np.zeros(grid.shape, bool)
    source[0, 0] = True
    levels = np.ma.masked_invalid(plain_flood(grid, source, 4))
    targets = np.argwhere(~np.isnan(grid))[::50]
    table = np.hstack([np.zeros_like(targets), targets])
    expected = levels[targets[:, 0], targets[:, 1]].tolist()
    assert None in expected
    for pairs in (table, table.reshape(-1, 2, 2), (("0,0", tuple(cell)) for cell in targets)):
        assert quintet.swim(grid, pairs=pairs).level == expected
    assert quintet.swim(grid, pairs=[]).answer == []


@pytest.mark.parametrize(
    ("solve", "witness"),
    [
        (lambda: quintet.swim([[0, 2], [1, 3]]), "route"),
        (lambda: quintet.swim([[0, 2], [1, 3]], pairs=[(0, 0, 0, 1)]), "level"),
        (lambda: quintet.slide("4 1 2/5 0 3"), "tiles"),
        (lambda: quintet.swap("RXXL", "XRLX"), "plan"),
        (lambda: quintet.swap("RXXL", "XLRX"), "obstacle"),
        (lambda: quintet.split([2, 1, 3], 1), "relinked"),
    ],
)
def test_results_can_be_pickled(solve, witness):
    result = solve()
    restored = pickle.loads(pickle.dumps(result))
    assert restored == result == solve()
    assert getattr(restored, witness) == getattr(result, witness)
    assert getattr(restored, witness)
    assert restored.stats["solve_seconds"] >= 0


def test_swap_results_are_true_or_false_and_keep_their_own_letters():
    start = bytearray(b"RXX")
    result = quintet.swap(start, list("XXR"))
    start[:] = b"XXX"
    assert result
    assert (result.moves, result.rounds, result.plan, result.obstacle) == (2, 2, [(0, 2)], None)
    blocked = quintet.swap("XR", "RX")
    assert not blocked
    assert (blocked.moves, blocked.plan, blocked.obstacle) == (None, None, ("direction", 1, 0))
    assert quintet.swap("", "")


def test_boards_and_trees_may_be_arrays():
    board = np.array([[1, 4], [2, 0], [3, 5]], np.uint8).T
    assert quintet.slide(board).moves == "L"
    assert quintet.slide(range(9), goal="first").answer == 0
    assert quintet.split(np.array([2, 1, 3]), np.int8(1)).answer == [[1], [2, None, 3]]
    assert quintet.split((np.int64(2), None, 3), "2").answer == [[2], [3]]


def test_a_tree_may_be_as_deep_as_it_is_large():
    chain = [entry for key in range(50_000) for entry in (key, None)]
    assert quintet.split(chain, 24_999).answer == [chain[:49_999], chain[50_000:-1]]


def test_a_time_limit_warns_and_gives_the_best_solution():
    with pytest.warns(UserWarning, match="the proven lower bound is"):
        result = quintet.slide(HARD_BOARD, "first", time_limit=0.05)
    assert not result.optimal
    assert result.lower_bound <= 114 <= result.answer == len(result.moves)


def test_a_checkpoint_serves_its_own_board_alone(tmp_path):
    path = tmp_path / "saved"
    with pytest.warns(UserWarning, match="call it again"):
        quintet.slide(HARD_BOARD, "first", time_limit=0.05, checkpoint=path)
    with pytest.raises(ValueError, match="another board"):
        quintet.slide("4 1 2/5 0 3", checkpoint=path)
    path.unlink()
    assert [quintet.slide("4 1 2/5 0 3", checkpoint=path).answer for _ in range(2)] == [5, 5]


def test_more_effort_gives_no_longer_a_solution():
    usual = quintet.slide(HARD_BOARD, "first", fast=True)
    more = quintet.slide(HARD_BOARD, "first", fast=True, effort="400ms")
    assert 114 <= more.answer <= usual.answer
    assert more.stats["nodes"] > usual.stats["nodes"]
    assert (more.input["effort"], more.input["time_limit"]) == (0.4, 0)
    with pytest.raises(ValueError, match="effort needs fast"):
        quintet.slide(HARD_BOARD, effort=1)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"shorten": True}, "shorten needs moves"),
        ({"moves": "L", "fast": True}, "moves cannot be used with fast"),
        ({"moves": "L", "effort": 1}, "moves cannot be used with effort"),
        ({"moves": "L", "time_limit": 1}, "moves cannot be used with time_limit"),
        ({"moves": "L", "checkpoint": "saved"}, "moves cannot be used with checkpoint"),
        ({"fast": True, "checkpoint": "saved"}, "checkpoint cannot be used with fast"),
    ],
)
def test_slide_names_options_that_do_not_go_together(options, fault):
    with pytest.raises(ValueError, match=fault):
        quintet.slide("1 2 3/4 0 5", **options)


def test_symbol_reads_rules_as_people_write_them(tmp_path):
    path = tmp_path / "rules.txt"
    path.write_text("# Thue, 1912\n0 -> 012\n1 -> 02\n2 -> 1\n", encoding="utf-16")
    for rules in ("0->012 1->02 2->1", path):
        assert quintet.symbol(3, row=True, rules=rules) == "012021"
    with pytest.warns(UserWarning, match="not read as a new rule"):
        assert quintet.symbol(2, row=True, rules={"a": "a;b=c"}) == "a;b=c"
    assert quintet.symbol(2, row=True, rules="a=") == ""
    assert quintet.symbol("inf", 1, preset="A003849", length=3, separator=", ") == "0, 1, 0"
    for wrong in ({"k": 1, "row": True}, {"k": 1, "separator": ","}, {"row": True}):
        with pytest.raises(ValueError, match=r"cannot be used|goes only with|never ends"):
            quintet.symbol(math.inf, **wrong)
    with pytest.raises(MemoryError):
        quintet.symbol(100, row=True)


def test_symbol_takes_and_gives_huge_integers():
    assert quintet.symbol(200, 2**199) == "1"
    k = 3**20_000  # Past Python's limit of 4,300 digits.
    assert quintet.symbol(math.inf, k) == str((k - 1).bit_count() % 2)
    assert quintet.symbol(40_000, 2 * k, count=True) == {"0": k, "1": k}
    assert quintet.symbol(20_001, rules={"a": "aaa"}, size=True) == k
    assert quintet.symbol("inf", k, rules="a=ab,b=b", select="b") == k + 1
    assert quintet.symbol(math.inf, size=True) == math.inf
    assert quintet.symbol(np.int64(70), 1e18) == quintet.symbol(70, 10**18)
    with pytest.raises(quintet.LimitError, match="digits"):
        quintet.symbol(math.inf, 10**10_001)
    with pytest.raises(MemoryError):
        quintet.symbol(math.inf, 1, length=10**30)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: quintet.symbol(4), "K is missing"),
        (lambda: quintet.symbol(4, 1.5), "k takes a whole number"),
        (lambda: quintet.symbol(99, 1e23), "a float is rounded"),
        (lambda: quintet.symbol(4, -(2**70)), "must be at least 1"),
        (lambda: quintet.symbol(4, 5, count=True, length=2), "length cannot be used with count"),
        (lambda: quintet.symbol(4, 5, size=True), "k cannot be used with size"),
        (lambda: quintet.symbol(4, 5, rules={"a": "a,b=c"}), "a rule takes"),
        (lambda: quintet.slide("1 2/3 0", time_limit=math.nan), "time_limit takes"),
        (lambda: quintet.slide("1 2/3 0", goal="spiral"), "goal takes last, first, snail"),
        (lambda: quintet.slide({1, 2, 3, 0}), "is not a number, a list"),
        (lambda: quintet.split([1]), "V is missing"),
        (lambda: quintet.split([1.5], 1), "1.5"),
        (lambda: quintet.swap("RX"), "END is missing"),
        (lambda: quintet.swap("R\ud800", "XR"), "surrogates"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
