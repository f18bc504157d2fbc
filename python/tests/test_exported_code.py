"""Exported code in every language, compiled or run, against `analyze`."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import tune2048
from conftest import EXAMPLES, shell, shell_json

DIRECTIONS = ["left", "right", "up", "down"]
# Late in a game, crowded and lost boards, and one whose moves tie.
BOARDS = [
    [[1024, 512, 64, 8], [4, 32, 128, 2], [2, 16, 4, 0], [4, 2, 0, 0]],
    [[2, 4, 8, 16], [32, 64, 128, 256], [4, 8, 2, 2], [16, 2, 32, 64]],
    [[2, 4, 8, 16], [32, 64, 128, 256], [4, 8, 16, 2], [16, 2, 32, 64]],
    [[0, 2, 2, 4], [8, 4, 16, 2048], [2, 64, 0, 8], [4096, 16, 8, 8]],
    [[2, 4, 8, 0], [4, 16, 32, 2], [8, 32, 64, 4], [0, 2, 4, 8]],
]
EVERY_SYNTAX = [
    ("cell", "(-r % 3 + 2 ** -r - -col) * (not row or v) / (1 + (v and 2)) + (0 < r <= 3 != top_col) ^ 2"),
    ("pair", "exp(-ra) + log(1 + b) + sqrt(a) + (a == b) / (1 + (a > b)) + (1 if a else 2 if b else 3) * empty"),
    ("line", "line[-1] - min(tiles(line)) + max(n * rank(class) for n, class in enumerate(line) if n > top_row)"),
    ("block", "ra - rb * row + rc * col - rd + len(tiles(cells)) + board[row + 1][-1 - col] / top"),
    ("board", "sum(max(a - c for a, b, c in triples(tiles(line)) if b != top) for line in lines if line[0] > 2)"),
    ("pair", "7"),
    ("cell", "(v == max(cells)) + cells[row] + sum(tile > v for tile in tiles(cells))"),
    ("pair", "a * len(tiles(cells))"),
    ("line", "max(line) / sum(cells)"),
    (
        "cell",
        "rank(v * 0.9999999999999999) + r // 3 + floor(-r / 2) + min(v, 9, 2 * r, max(3, r, 1)) + (3**40 == 3**40 + 1)",
    ),
    (
        "cell",
        "sum(abs(v - n) for n in neighbours) + (v in neighbours) + (r not in (1, 2)) + (1 << r) + (v >> 2) + index",
    ),
    ("cell", "log(v + 1, 2) + int(-r / 2) + ceil(r / 3) + pow(r, 2) + size(v + 3) + score / 100 + neighbours[-1]"),
    ("pair", "(row + 3 * col + 7 * axis + index) * a + any([a > 8, b > 8]) + 2 * all(x > 2 for x in (a, b))"),
    ("line", "(row - col + 3 * axis) * sorted(line)[-2] + sum(x * y for x, y in zip(line[1:], reversed(line[:-1])))"),
    ("line", "len(tiles(line)[-2:]) + line[::-1][0] + sum(n * line[n] for n in range(len(line) - 1, -1, -2))"),
    (
        "block",
        "high = [v for v in cells if v > 4]; if_ = len(high); Type = lambda x, l: x * if_ + max(l); Type(a, high)",
    ),
    (
        "board",
        "sum(board[y][x] * board[y + dy][x + dx] for y in range(2) for x in range(2) for dy, dx in [(0, 1), (1, 0)])",
    ),
    (
        "board",
        "max(y * v for y, row in enumerate(board) for v in row if v > 2 if v < 99) + sum(board[top_row]) + len(lines)",
    ),
    (
        "board",
        "w = [[1, -2], [3, 4.5]]\nk = [7, 8]\nends = [rows[0], columns[-1], k]\nf = lambda t: sum(max(l) for l in t)\n"
        "return f(w) + f(ends) + f(board) + w[1][empty % 2] + sum(a * b for a, b in w) + min(k) + len(ends)",
    ),
]
DRIVERS = {
    "python": (
        "bot.py",
        "main.py",
        "from bot import *\nassert self_check()\nfor board in {lists}:\n"
        "    move = best_move(board)\n"
        "    print(DIRECTIONS.index(move) if move else -1, evaluate(board), *move_values(board))",
        [[sys.executable, "main.py"]],
    ),
    "javascript": (
        "bot.mjs",
        "main.mjs",
        'import * as bot from "./bot.mjs";\nif (!bot.selfCheck()) process.exit(1);\nfor (const board of {lists})\n'
        "console.log(bot.DIRECTIONS.indexOf(bot.bestMove(board)), bot.evaluate(board), ...bot.moveValues(board));",
        [["node", "main.mjs"]],
    ),
    "c": (
        "bot.c",
        "main.c",
        '#include "bot.c"\nint boards[][HEIGHT][WIDTH] = {braces};\nint main(void) {{\n'
        "for (int i = 0; i < COUNT(boards); i++) {{ double v[4]; move_values(boards[i], DEPTH, v);\n"
        'printf("%d %.17g %.17g %.17g %.17g %.17g\\n", best_move(boards[i]), evaluate(boards[i]),'
        " v[0], v[1], v[2], v[3]); }}\nreturn !self_check(); }}",
        [["cc", "-std=c99", "-pedantic", "-Wall", "-Werror", "main.c", "-lm", "-o", "main"], ["./main"]],
    ),
    "rust": (
        "bot.rs",
        "main.rs",
        "mod bot;\nfn main() {{ assert!(bot::self_check());\nfor board in {lists}.iter() {{\n"
        "let [a, b, c, d] = bot::move_values(board, {depth});\n"
        "let best = bot::best_move(board).map_or(-1, |it| it as i32);\n"
        'println!("{{best}} {{}} {{a}} {{b}} {{c}} {{d}}", bot::evaluate(board)); }} }}',
        [["rustc", "--edition=2021", "-Dwarnings", "main.rs"], ["./main"]],
    ),
}


def run_port(language, player, flags, boards, depth):
    source, driver, text, commands = DRIVERS[language]
    exported = shell("export", player, *flags, "--as", language, "-o", source)
    assert exported.returncode == 0, exported.stderr
    lists = json.dumps(boards)
    Path(driver).write_text(text.format(lists=lists, braces=lists.replace("[", "{").replace("]", "}"), depth=depth))
    for command in commands:
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
        assert done.returncode == 0, f"{language}: {done.stderr}"
    return [[float(word) for word in line.split()] for line in done.stdout.splitlines()]


def assert_ports_agree(player, boards=BOARDS, **settings):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    analyses = [tune2048.analyze(player, board, **settings) for board in boards]
    for language in DRIVERS:
        rows = run_port(language, player, flags, boards, analyses[0].depth)
        for analysis, (best, *values) in zip(analyses, rows, strict=True):
            moves = [analysis.moves[it].value if it in analysis.moves else float("-inf") for it in DIRECTIONS]
            scale = sum(map(abs, analysis.terms.values()))
            assert values == pytest.approx([analysis.value, *moves], rel=1e-12, abs=1e-12 * scale), language
            assert [*DIRECTIONS, None][int(best)] == analysis.best, (language, analysis.board)


@cache
def catalogue():
    return shell_json("list")


@pytest.mark.parametrize("preset", [it["name"] for it in catalogue()["presets"]])
def test_every_preset(preset):
    # A node budget is not followed, so that player is held to the depth that its code searches at.
    assert_ports_agree(preset, **({"depth": 3} if preset in ("champion", "master") else {}))


def test_every_term_on_a_board_that_is_not_square():
    terms = "+".join(it["name"] for it in catalogue()["terms"])
    assert_ports_agree(terms, [board[:3] for board in BOARDS], shape="3x4", spawn="2:0.5,4:0.25,8:0.25")


def test_a_board_of_one_row():
    assert_ports_agree(f"{EXAMPLES / 'formulas.json'}+snake", [[[2, 0, 2, 8]], [[4, 8, 2, 0]]], shape="1x4", depth=3)


@pytest.mark.parametrize("loss", [{"penalty": 1e6}, {"value": -1e6}, {"floor": 900}])
def test_every_loss_rule_holds_for_a_lost_leaf(loss):
    Path("loss.json").write_text(json.dumps({"terms": [{"term": "grid"}], "loss": loss}))
    doomed = [[32, 4, 0, 2], [8, 64, 256, 8], [256, 8, 16, 32], [16, 256, 8, 64]]
    assert_ports_agree("loss.json", [doomed, *BOARDS], depth=1, leaf="after-spawn")
    assert_ports_agree("loss.json", [doomed, *BOARDS], depth=2)


def test_phases():
    phases = [
        {"when": {"tiles": tiles, "at_least": 64}, "terms": [{"term": term}], "loss": {"penalty": tiles * 1000}}
        for tiles, term in [(2, "descent"), (4, "tiles")]
    ]
    Path("phases.json").write_text(json.dumps({"terms": [{"term": "grid"}], "phases": phases}))
    assert_ports_agree("phases.json")


def test_the_formula_files():
    assert_ports_agree(str(EXAMPLES / "formulas.json"))
    terms = [{"term": "formula", "label": f"{n} */\n", "per": p, "value": v} for n, (p, v) in enumerate(EVERY_SYNTAX)]
    Path("syntax.json").write_text(json.dumps({"name": '"\n\\', "terms": terms}))
    assert_ports_agree("syntax.json")
    assert_ports_agree("syntax.json", [board[:3] for board in BOARDS], shape="3x4", depth=1)


@pytest.mark.parametrize(("per", "value"), [it for it in EVERY_SYNTAX[-3:] if it[0] == "board"])
def test_a_formula_means_what_python_makes_of_it(per, value):
    *parts, result = value.split("\n")
    for board in BOARDS:
        cells, columns = [tile for row in board for tile in row], [list(it) for it in zip(*board, strict=True)]
        names = {"board": board, "rows": board, "columns": columns, "lines": board + columns}
        names |= {"empty": cells.count(0), "top_row": cells.index(max(cells)) // 4}
        exec("\n".join([*parts, "result = " + result.removeprefix("return")]), names)
        player = {"terms": [{"term": "formula", "per": per, "value": value}]}
        assert tune2048.analyze(player, board).value == names["result"]


@pytest.mark.parametrize(
    "settings",
    [
        {"leaf": "after-spawn", "depth": 1},
        {"chance": "worst", "depth": 3},
        {"leaf": "after-spawn", "chance": "worst", "margin": 300},
        {"cutoff": 0.04, "depth": 4},
        {"margin": 200, "depth": 3},
        {"futility": 100, "depth_by": "sum", "depth": 4},
    ],
)
def test_search_settings(settings):
    assert_ports_agree(str(EXAMPLES / "bot.json"), **({"leaf": "after-move"} | settings))
