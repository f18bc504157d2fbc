"""The example programs as players."""

import json
import shlex
import sys
from itertools import pairwise
from pathlib import Path

import pytest
import tune2048
from conftest import EXAMPLES, shell

BOT = f"exec:node {shlex.quote(str(EXAMPLES / 'bot.mjs'))}"


def test_the_weights_file_chooses_the_moves_of_the_javascript_on_1000_positions_of_its_games():
    positions = []
    for seed in range(1, 20):
        turns = [json.loads(line) for line in shell("watch", BOT, f"--seed={seed}", "--json").stdout.splitlines()]
        positions += [(turn["board"], following["direction"]) for turn, following in pairwise(turns)][::3]
        if len(positions) >= 1000:
            break
    Path("boards").write_text("".join(f"{board}\n" for board, _ in positions[:1000]))
    analyses = shell("analyze", EXAMPLES / "bot.json", "--boards", "boards", "--json").stdout.splitlines()
    assert len(analyses) == 1000
    for analysis, (board, played) in zip(map(json.loads, analyses), positions, strict=False):
        moves = analysis["moves"]
        assert moves[played]["value"] == pytest.approx(moves[analysis["best"]]["value"], rel=1e-13), board


def test_a_program_that_moves_at_random_scores_what_random_play_does():
    Path("seeded.py").write_text("import random\nrandom.seed(1)\n" + (EXAMPLES / "random_bot.py").read_text())
    result = tune2048.evaluate(f"exec:{shlex.quote(sys.executable)} seeded.py", games=500, seed=1, threads=1)
    assert result.ci95[0] < 1095 < result.ci95[1]


def test_a_program_is_tuned_and_resumed():
    keywords = {"parameter": {"rough": (1, 0.1, 10, "log")}, "max_moves": 20, "final_games": 4, "move_timeout": 60}
    with pytest.warns(UserWarning, match="move cap"):
        run = tune2048.tune(BOT, games=40, seed=1, out="run", **keywords)
        assert tune2048.resume("run", family=BOT) == run
        assert tune2048.evaluate(BOT, parameter=run.parameters, games=1, max_moves=20).moves == 20
    assert list(run.parameters) == ["rough"]
    with pytest.raises(ValueError, match="tunes a program"):
        tune2048.resume("run")


def test_a_program_is_compared_with_itself():
    with pytest.warns(UserWarning, match="move cap"):
        found = tune2048.compare([BOT], parameter={"rough": [1, 2.5], "empty": 9}, games=2, max_moves=9, no_files=True)
    assert {player.name for player in found.players} == {f"{BOT} rough=1", f"{BOT} rough=2.5"}
