"""Runs exported code in every language, and holds it against `analyze`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import tune2048
from conftest import as_flags, shell

DIRECTIONS = ["left", "right", "up", "down"]
# Late in a game, crowded and lost boards, and one whose moves tie.
BOARDS = [
    [[1024, 512, 64, 8], [4, 32, 128, 2], [2, 16, 4, 0], [4, 2, 0, 0]],
    [[2, 4, 8, 16], [32, 64, 128, 256], [4, 8, 2, 2], [16, 2, 32, 64]],
    [[2, 4, 8, 16], [32, 64, 128, 256], [4, 8, 16, 2], [16, 2, 32, 64]],
    [[0, 2, 2, 4], [8, 4, 16, 2048], [2, 64, 0, 8], [4096, 16, 8, 8]],
    [[2, 4, 8, 0], [4, 16, 32, 2], [8, 32, 64, 4], [0, 2, 4, 8]],
]
# Tiles beyond what the caches hold, and two that merge into one.
HUGE_BOARDS = [
    [[65536, 32768, 8192, 4], [2, 16, 128, 2], [0, 4, 4, 0], [0, 0, 2, 0]],
    [[32768, 32768, 64, 8], [4, 32, 128, 2], [2, 16, 4, 0], [4, 2, 0, 0]],
]
ENDINGS = {"python": "py", "javascript": "mjs", "c": "c", "rust": "rs"}
COMMANDS = {
    "python": [[sys.executable, "-B", "main.py"]],
    "javascript": [["node", "main.mjs"]],
    # Some warnings come only for the file that is compiled, and not for one that it includes.
    "c": [
        ["cc", "-std=c99", "-pedantic", "-Wall", "-Werror", "-c", "bot.c"],
        ["cc", "main.c", "-lm", "-o", "main"],
        ["./main"],
    ],
    "rust": [["rustc", "--edition=2021", "-Dwarnings", "main.rs"], ["./main"]],
}
# Each prints a line for each board.
PROGRAMS = {
    "python": "from bot import *\nfor board in BOARDS:\n    BODY",
    "javascript": 'import * as bot from "./bot.mjs";\nfor (const board of BOARDS) { BODY }',
    "c": '#include "bot.c"\n#include <stdio.h>\nint boards[][HEIGHT][WIDTH] = BOARDS;\n'
    "int main(void) { for (int i = 0; i < COUNT(boards); i++) { int (*board)[WIDTH] = boards[i]; BODY } return 0; }",
    "rust": "mod bot;\nfn main() { for board in BOARDS.iter() { BODY } }",
}
# The self-check, the best move, the board's value and those of its moves.
ANALYSIS = {
    "python": "print(int(self_check()), [*DIRECTIONS, None].index(best_move(board)),"
    " evaluate(board), *move_values(board))",
    "javascript": "console.log(+bot.selfCheck(), [...bot.DIRECTIONS, null].indexOf(bot.bestMove(board)),"
    " bot.evaluate(board), ...bot.moveValues(board));",
    "c": 'double v[4]; move_values(board, DEPTH, v); printf("%d %d %.17g %.17g %.17g %.17g %.17g\\n", self_check(),'
    " (best_move(board) + 5) % 5, evaluate(board), v[0], v[1], v[2], v[3]);",
    "rust": "let [a, b, c, d] = bot::move_values(board, bot::DEPTH);"
    'println!("{} {} {} {a} {b} {c} {d}", u8::from(bot::self_check()),'
    " bot::best_move(board).map_or(4, |it| it as u8), bot::evaluate(board));",
}


def export(language, player, *flags):
    exported = shell("export", player, *flags, "-o", f"bot.{ENDINGS[language]}")
    assert exported.returncode == 0, exported.stderr
    return exported.stderr


def run(language, body, boards):
    """The numbers that `body` prints for each board, with the code that was exported last."""
    lists = json.dumps(boards)
    lists = lists.replace("[", "{").replace("]", "}") if language == "c" else lists
    Path(f"main.{ENDINGS[language]}").write_text(PROGRAMS[language].replace("BOARDS", lists).replace("BODY", body))
    for command in COMMANDS[language]:
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
        assert done.returncode == 0, f"{language}: {done.stderr[:3000]}"
    return [[float(word) for word in line.split()] for line in done.stdout.splitlines()]


def agreements(player, boards, tolerance=1e-12, **settings):
    """For each language and board: whether the code has the engine's values and move, and both in words."""
    analyses = [tune2048.analyze(player, board, **settings) for board in boards]
    for language in ENDINGS:
        export(language, player, *as_flags(settings))
        for analysis, (passes, *found) in zip(analyses, run(language, ANALYSIS[language], boards), strict=True):
            assert passes, language
            moves = [analysis.moves[it].value if it in analysis.moves else float("-inf") for it in DIRECTIONS]
            expected = [[*DIRECTIONS, None].index(analysis.best), analysis.value, *moves]
            scale = sum(map(abs, analysis.terms.values()))
            agrees = found[0] == expected[0] and found == pytest.approx(expected, rel=tolerance, abs=tolerance * scale)
            yield agrees, f"{language} has {found} for {analysis.board}, and not {expected}"


def assert_ports_agree(player, boards=BOARDS, **settings):
    for agrees, words in agreements(player, boards, **settings):
        assert agrees, words
