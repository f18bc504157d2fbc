import csv
import inspect
import json
import re
import signal
import subprocess
import threading
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest
import tune2048
from conftest import PROGRAM, SMALL_RUN, as_flags, shell, shell_json, wait_until
from tune2048 import _keywords

MINE = {"name": "mine", "terms": [{"term": "snake"}, {"term": "empty", "weight": np.float32(3)}]}


def test_evaluate_gives_the_figures_and_games_of_the_command_line():
    result = tune2048.evaluate("kaufer", games=40, depth=1, seed=3, shape=(3, 4), spawn={2: 0.5, 4: 0.5})
    flags = "--games 40 --depth 1 --seed 3 --shape 3x4 --spawn 2:0.5,4:0.5 --csv games.csv"
    keys = shell_json("eval", "kaufer", *flags.split())
    assert (result.mean_score, list(result.ci95), result.moves) == (keys["mean_score"], keys["ci95"], keys["moves"])
    assert result.reached[128] == keys["reached"]["128"]
    rows = list(csv.DictReader(Path("games.csv").read_text().splitlines()))
    assert result.per_game.seed.tolist() == [int(row["seed"]) for row in rows]
    for column in ("score", "moves", "top_tile", "truncated"):
        assert getattr(result.per_game, column).tolist() == [json.loads(row[column]) for row in rows]


def test_every_search_setting_and_rule_is_a_keyword():
    listed = shell("export", "-h").stdout.partition("Search:")[2].partition("Any ")[0]
    flags = re.findall(r"^ +--([\w-]+) <", listed, re.MULTILINE)
    keywords = {flag.replace("-", "_") for flag in flags}
    assert keywords == _keywords.Settings.__optional_keys__ == _keywords.Sweep.__optional_keys__
    assert keywords < set(inspect.signature(tune2048.tune).parameters)
    with pytest.raises(TypeError, match="'dept'"):
        tune2048.evaluate("kaufer", dept=1)


def test_a_player_is_a_name_a_path_or_a_dict():
    Path("kaufer").write_text(json.dumps(MINE, default=float))
    by_path, by_dict = (tune2048.evaluate(it, games=20, depth=1, seed=1) for it in (Path("kaufer"), MINE))
    with pytest.raises(ValueError, match="builtin:kaufer"):
        tune2048.evaluate("kaufer", games=20, depth=1, seed=1)
    by_name = tune2048.evaluate("builtin:kaufer", games=20, depth=1, seed=1)
    assert by_path.mean_score == by_dict.mean_score != by_name.mean_score


def test_compare_ranks_players_and_keeps_the_games_of_each():
    result = tune2048.compare(["random", MINE, MINE], games=60, depth=1, seed=2, no_files=True)
    assert {it.name for it in result.players} == {"random", "mine.json", "mine-2.json"}
    assert (result.players[-1].name, result.pairs[0].verdict, result.folder) == ("random", "worse", None)
    assert all(it.per_game.score.mean() == pytest.approx(it.mean_score) for it in result.players)


def test_analyze_takes_text_lists_and_arrays():
    rows = [[2, 2, 0, 0], [0, 0, 0, 0], [0, 8, 0, 0], [0, 0, 0, 2]]
    result = tune2048.analyze("kaufer", np.array(rows))
    assert result == tune2048.analyze("kaufer", rows) == tune2048.analyze("kaufer", result.board)
    keys = shell_json("analyze", "kaufer", "--board", result.board)
    assert (result.best, result.terms, result.moves["left"].gained) == (keys["best"], keys["terms"], 4)


def test_tune_writes_the_files_of_the_command_line():
    options = {"fix": {"empty.weight": 7, "loss": None}, "range": {"smoothness.weight": (1, 50, "log")}}
    result = tune2048.tune(**SMALL_RUN, **options, stages=[(1, 400)])
    flags = "--fix empty.weight=7,loss --range smoothness.weight=1:50:log --stages 1:400 --out shell"
    keys = shell_json("tune", *as_flags(SMALL_RUN), *flags.split())
    for name in ("best.json", "history.csv"):
        assert (result.best.parent / name).read_bytes() == Path("shell", name).read_bytes()
    assert (result.mean_score, result.rivals[0].mean_score) == (keys["mean_score"], keys["rivals"][0]["mean_score"])
    assert tune2048.resume(result.best.parent) == result


@pytest.mark.parametrize(("player", "keywords"), [("kaufr", {}), ("kaufer", {"games": -1}), ("gone.json", {})])
def test_bad_input_is_a_value_error_with_the_message_of_the_command_line(player, keywords):
    with pytest.raises(ValueError) as refusal:
        tune2048.evaluate(player, **keywords)
    done = shell("eval", player, *as_flags(keywords))
    assert (done.returncode, done.stderr.splitlines()[0]) == (2, f"error: {refusal.value}")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tune2048.evaluate({"terms": [{"term": "emty"}]}), 'weights.json: .*"empty"'),
        (lambda: tune2048.evaluate(7), "a player is a name"),
        (lambda: tune2048.evaluate("kaufer", client="localhost"), "client must be"),
        (lambda: tune2048.tune(time=timedelta(0)), "above zero"),
        (lambda: tune2048.tune("kaufer", from_=MINE), "cannot be used with"),
        (lambda: tune2048.tune(force=True), "--force needs --out"),
        (lambda: tune2048.evaluate("kaufer", depth=[1, 2]), "depth takes one value"),
        (lambda: tune2048.evaluate("kaufer", depth=1, nodes=9), "cannot be used with"),
        (lambda: tune2048.analyze("kaufer", "-"), "--board: "),
        (lambda: tune2048.resume("."), "not a run folder"),
    ],
)
def test_other_refusals_name_their_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_ctrl_c_from_another_thread_stops_a_run_and_says_how_to_go_on():
    # This thread gets to run only if the GIL is released.
    def interrupt():
        wait_until(Path("run/best.json").exists)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt) as stop:
        tune2048.tune("kaufer", depth=1, games="1000M", out="run", threads=1)
    assert "python -m tune2048 resume run" in stop.value.__notes__[0]


def test_sigterm_ends_the_program_with_the_run_saved():
    command = [*PROGRAM, "tune", "--depth=1", "--games=1000M", "--threads=1", "--out=run"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as program:
        wait_until(Path("run/best.json").exists)
        program.terminate()
        assert "resume run" in program.communicate(timeout=60)[1]
    assert program.returncode == 130
