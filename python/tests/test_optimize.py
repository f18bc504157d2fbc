import json
import random
from pathlib import Path

import pytest
from conftest import shell
from tune2048 import Parameter, optimize, resume

SPACE = {"x": Parameter(1.234567891, -2, 5), "loss": Parameter(0.01, 1e-3, 1, log=True)}
BUDGET = {"games": 1500, "seed": 4}


def hill(parameters, seed):
    return -((parameters["x"] - 3) ** 2) - 50 * (parameters["loss"] - 0.2) ** 2 + random.Random(seed).gauss(0, 0.3)


def test_it_climbs_from_the_exact_start_within_the_ranges_and_scores_on_unseen_seeds():
    calls = []

    def play(parameters, seed):
        calls.append((parameters, seed))
        return hill(parameters, seed)

    result = optimize(play, SPACE, **BUDGET)
    assert result.parameters == pytest.approx({"x": 3, "loss": 0.2}, rel=0.2)
    assert result.ci95[0] > result.start_ci95[1]
    assert all(SPACE[name].low <= value <= SPACE[name].high for given, _ in calls for name, value in given.items())
    assert calls[result.games][0] == {"x": 1.234567891, "loss": 0.01}
    assert len({seed for _, seed in calls}) == len(calls) == result.games + 2 * result.final_games
    assert {it.stem for it in result.best.parent.glob("*.png")} == {"fitness", "parameters", "step-size", "scores"}


def test_a_whole_parameter_is_an_int_and_is_recorded():
    def plies(parameters, seed):
        assert (type(parameters["n"]), type(parameters["x"])) == (int, float)
        return -abs(parameters["n"] - 5)

    result = optimize(plies, {"n": Parameter(1, 1, 8, whole=True), "x": (1, 0, 2)}, games=400, seed=1)
    assert result.parameters["n"] == 5
    assert "whole=True" in json.loads(result.best.read_text())["tuned"]["command"]
    with pytest.raises(ValueError, match="whole start"):
        optimize(plies, {"n": Parameter(1.5, 1, 8, whole=True)})


def test_the_recorded_call_repeats_the_run():
    first = optimize(hill, SPACE, games=200, optimizer="ga", objective="median", population=10)
    recorded = json.loads(first.best.read_text())
    assert (recorded["function"], recorded["parameters"]) == ("hill", first.parameters)
    assert eval(recorded["tuned"]["command"]).best.read_bytes() == first.best.read_bytes()


@pytest.mark.parametrize("error", [ZeroDivisionError("no luck"), KeyboardInterrupt()])
def test_an_exception_comes_back_as_itself_and_the_run_resumes(error):
    calls = iter(range(700))

    def play(parameters, seed):
        if next(calls, None) is None:
            raise error
        return hill(parameters, seed)

    play.__name__ = "hill"
    with pytest.raises(type(error)) as raised:
        optimize(play, SPACE, **BUDGET, out="run")
    assert raised.value is error
    assert 'tune2048.resume("run", play=hill)' in error.__notes__[0]
    assert len(Path("run/history.csv").read_text().splitlines()) > 3
    assert "tunes a Python function" in shell("resume", "run").stderr
    assert resume("run", play=hill).best.read_bytes() == optimize(hill, SPACE, **BUDGET).best.read_bytes()


@pytest.mark.parametrize(("score", "error"), [(None, TypeError), (float("nan"), ValueError)])
def test_a_score_is_a_finite_number(score, error):
    with pytest.raises(error, match=f"returned {score}"):
        optimize(lambda parameters, seed: score, SPACE)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({}, "at least one"),
        ({"x": (0, 1)}, "must be Parameter"),
        ({"x": (3, 0, 1)}, "low <= start <= high"),
        ({"two words": (0, 0, 1)}, "cannot name"),
        ({"x": (0, 0, 1), "X": (0, 0, 1)}, "letter case"),
    ],
)
def test_bad_parameters_are_refused_before_a_folder_is_made(parameters, message):
    with pytest.raises(ValueError, match=message):
        optimize(hill, parameters)
    assert not Path("runs").exists()
