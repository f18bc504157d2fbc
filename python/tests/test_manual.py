import pytest
import tune2048
from conftest import run_code_of


def test_the_code_in_the_manual_runs():
    assert 2 < run_code_of("python.md")["result"].parameters["greed"] < 4


def test_the_written_out_compact_player_has_the_presets_values():
    evaluate = run_code_of("compact.md")["evaluate"]
    board = [[512, 64, 64, 4], [8, 0, 16, 2], [2, 0, 2, 1024], [0, 0, 0, 0]]
    assert evaluate(board) == pytest.approx(tune2048.analyze("compact-5", board).value)
