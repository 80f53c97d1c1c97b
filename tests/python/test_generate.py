import pytest

import quintet


@pytest.mark.parametrize("problem", ["swim", "slide", "swap", "split", "symbol"])
def test_each_line_is_solved_to_its_answer(problem):
    pairs = quintet.generate(problem, count=10, seed=3, answers=True)
    assert [line for line, _ in pairs] == quintet.generate(problem, count=10, seed=3)
    for line, answer in pairs:
        result = getattr(quintet, problem)(line)
        value = result if problem == "symbol" else result.answer
        assert str(value).lower().replace(" ", "").replace("none", "null") == answer


def test_a_seed_gives_the_commands_lines():
    assert quintet.generate("swim", seed=7) == ["[[14,6,4,2],[5,11,13,1],[3,12,15,10],[8,0,9,7]]"]


def test_a_size_is_a_pair_a_number_or_text():
    assert quintet.generate("swim", size=(2, 5)) == quintet.generate("swim", size="2x5")
    assert quintet.generate("slide", size=3) == quintet.generate("slide", size=[3, 3])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": 0}, "size"),
        ({"size": 2.5}, "size"),
        ({"count": -1}, "count"),
        ({"seed": "a"}, "seed"),
    ],
)
def test_bad_options_are_named(options, words):
    with pytest.raises(ValueError, match=words):
        quintet.generate("swap", **options)


def test_an_unknown_problem_and_a_huge_size_are_refused():
    with pytest.raises(ValueError, match="one of swim, slide"):
        quintet.generate("sort")
    with pytest.raises(quintet.LimitError):
        quintet.generate("slide", size=500)
