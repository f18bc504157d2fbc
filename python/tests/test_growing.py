import pytest
import tune2048

BOARD = [[128, 64, 32, 4], [8, 8, 16, 2], [2, 0, 2, 4], [4, 2, 4, 0]]


@pytest.mark.parametrize("terms", ["invented", ["bridges", "zigzag", "pits", "grid"]])
def test_the_lines_of_each_step_compute_its_term(terms):
    run = tune2048.grow(terms=terms, depth=1, games=6000, seed=1, out="run")
    added = [step for step in run.steps if step.term]
    assert added and run.steps[-1].mean_score == run.mean_score
    for step in added:
        names = {}
        exec(step.python, names)
        example = [[int(tile) for tile in row.split()] for row in step.example.split("/")]
        for board in (BOARD, example):
            expected = tune2048.analyze(step.weights, board).terms[step.term]
            assert names[f"term_{step.term}"]([tile for row in board for tile in row]) == pytest.approx(expected)
    assert tune2048.resume("run").steps == run.steps
