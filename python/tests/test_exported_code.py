"""Exported code in every language, compiled or run, against `analyze`."""

import json
import re
import runpy
import subprocess
from functools import cache
from pathlib import Path

import pytest
import tune2048
from conftest import EXAMPLES, shell_json
from ports import BOARDS, ENDINGS, HUGE_BOARDS, agreements, assert_ports_agree, export, run

EVERY_SYNTAX = [
    ("cell", "(-r % 3 + 2 ** -r - -col) * (not row or v) / (1 + (v and 2)) + (0 < r <= 3 != top_col) ^ 2"),
    ("pair", "exp(-ra) + log(1 + b) + sqrt(a) + (a == b) / (1 + (a > b)) + (1 if a else 2 if b else 3) * empty"),
    ("line", "line[-1] - min(tiles(line)) + max(n * rank(class) for n, class in enumerate(line) if n > top_row)"),
    ("block", "ra - rb * row + rc * col - rd + len(tiles(cells)) + board[row + 1][-1 - col] / top"),
    ("board", "sum(max(a - c for a, b, c in triples(tiles(line)) if b != top) for line in lines if line[0] > 2)"),
    ("pair", "7"),
    ("cell", "rank(v * 2**40 * 0.9999999999999999)"),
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


@cache
def catalogue():
    return shell_json("list")


@pytest.mark.parametrize("preset", [it["name"] for it in catalogue()["presets"]])
def test_every_preset(preset):
    # A node budget may reach another depth, and has a test of its own.
    assert_ports_agree(preset, **({"depth": 3} if preset in ("champion", "master") else {}))


@pytest.mark.parametrize("player", ["master-d2", "snake+empty"])
def test_tiles_beyond_32768(player):
    assert_ports_agree(player, HUGE_BOARDS)


def test_every_term_on_a_board_that_is_not_square():
    terms = "+".join(it["name"] for it in catalogue()["terms"])
    assert_ports_agree(terms, [board[:3] for board in BOARDS], shape="3x4", spawn="2:0.5,4:0.25,8:0.25")


@pytest.mark.parametrize(("height", "width"), [(5, 5), (2, 9), (8, 2)])
def test_a_large_or_long_board(height, width):
    tiles = [[tile for row in board for tile in row] * 2 for board in [*BOARDS[::3], *HUGE_BOARDS]]
    boards = [[flat[y * width : (y + 1) * width] for y in range(height)] for flat in tiles]
    assert_ports_agree("block-blend+corner", boards, shape=f"{height}x{width}", sampling=2, depth=3)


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
        {"sampling": 2, "depth": 3},
        {"chance": "worst", "depth": 4, "cutoff": 0.02, "sampling": 3},
        {"chance": "worst", "depth": 4, "margin": 100, "futility": 50, "depth_by": "sum"},
        {"chance": "worst", "depth": 4, "margin": 100},
    ],
)
def test_search_settings(settings):
    assert_ports_agree(str(EXAMPLES / "bot.json"), **({"leaf": "after-move"} | settings))


@pytest.mark.parametrize(
    ("player", "settings"),
    [
        ("master", {"nodes": 5000}),
        ("nneonneo", {"nodes": 3000, "cutoff": 0.001}),
        ("kaufer", {"nodes": 2000, "chance": "worst", "leaf": "after-spawn"}),
    ],
)
def test_a_node_budget_mostly_reaches_the_engines_depth(player, settings):
    turned = [[list(row) for row in zip(*board[::-1], strict=True)] for board in BOARDS]
    boards = [*BOARDS, *turned, *([row[::-1] for row in board] for board in BOARDS + turned)]
    assert len({tune2048.analyze(player, board, **settings).depth for board in boards}) > 1
    results = list(agreements(player, boards, **settings))
    assert sum(agrees for agrees, _ in results) >= 0.9 * len(results), [
        words for agrees, words in results if not agrees
    ]


@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("python", "print(*(DIRECTIONS.index(best_move_within(board, it)) for it in (0, 0.2)))"),
        ("javascript", "console.log(...[0, 0.2].map((it) => bot.DIRECTIONS.indexOf(bot.bestMoveWithin(board, it))));"),
        ("c", 'printf("%d %d\\n", best_move_within(board, 0), best_move_within(board, 0.2));'),
        ("rust", 'for it in [0.0, 0.2] { print!("{} ", bot::best_move_within(board, it).unwrap() as u8); }'),
    ],
)
def test_a_time_limit_stands_in_for_the_budget(language, body):
    # Right looks best at depth 1, and loses at once. The budget would never end.
    trap = [[4, 8, 16, 32], [8, 16, 32, 64], [16, 32, 64, 128], [64, 8, 256, 0]]
    terms = [{"term": "formula", "per": "board", "value": "board[3][3]"}]
    Path("trap.json").write_text(json.dumps({"terms": terms, "loss": {"value": -1000}, "search": {"nodes": 10**12}}))
    export(language, "trap.json")
    [[hasty, thorough]] = run(language, body, [trap])
    depths = [tune2048.analyze("trap.json", trap, depth=depth).best for depth in (1, 2, 3, 8)]
    assert [["left", "right", "up", "down"][int(it)] for it in (hasty, *[thorough] * 3)] == depths
    assert hasty != thorough


DEEP_FORMULAS = [
    "v" + " % 7" * 490,
    "v" + "//2" * 600,
    "+".join(["v"] * 999),
    "v" + "<<1>>1" * 300,
    " and ".join(["v > 0"] * 190),
    " or ".join(["r"] * 390),
    "max(" + ", ".join(["v", "r"] * 300) + ")",
    "<=".join(["v"] * 600),
    "one = [v]; sum(1 " + "for x in one if x " * 36 + ")",
    "sum(x for x in [" * 12 + "v" + "%5" * 300 + "])" * 12,
    "(sum(1 / x for x in [v]) if v else 0) + (v > 0 and max(log(x) for x in [v]) > 1)",
]


def test_the_deepest_formulas():
    terms = [
        {"term": "formula", "label": f"deep {n}", "per": "cell", "value": it} for n, it in enumerate(DEEP_FORMULAS)
    ]
    Path("deep.json").write_text(json.dumps({"terms": terms}))
    assert_ports_agree("deep.json", depth=1)


def test_a_depth_of_0_needs_a_budget():
    calls = ["best_move(board, 0)", "bot.bestMove(board, 0);", "double v[4]; move_values(board, 0, v);"]
    for language, call in zip(ENDINGS, [*calls, "bot::move_values(board, 0);"], strict=True):
        export(language, "kaufer")
        with pytest.raises(AssertionError, match=r"a depth is|depth > 0"):
            run(language, call, BOARDS[:1])


def test_javascript_checks_itself_only_when_it_is_the_script():
    export("javascript", "kaufer")
    Path("app").mkdir()
    Path("app/bot.mjs").write_text('import "../bot.mjs";')
    printed = [subprocess.check_output(["node", it], text=True) for it in ["bot.mjs", "app/bot.mjs"]]
    assert printed == ["The self-check passed.\n", ""]


def test_editing_a_number_changes_the_values():
    for language, body in [("python", "print(evaluate(board))"), ("javascript", "console.log(bot.evaluate(board));")]:
        export(language, "empty+rises")
        file = Path(f"bot.{ENDINGS[language]}")
        [[before]] = run(language, body, BOARDS[:1])
        file.write_text(file.read_text().replace("EMPTY_WEIGHT = 20", "EMPTY_WEIGHT = 120"))
        assert run(language, body, BOARDS[:1]) == [[pytest.approx(before + 3 * 100)]]


@pytest.mark.parametrize("player", ["kaufer", "snake", "master"])
def test_only_the_evaluator(player):
    phase, find_phase = (", find_phase(board)", ", bot.findPhase(board)") if player == "master" else ("", "")
    bodies = {
        "python": f"print(evaluate(board{phase}))",
        "javascript": f"console.log(bot.evaluate(board{find_phase}));",
        "c": f'printf("%.17g\\n", evaluate(board{phase}));',
        "rust": f'println!("{{}}", bot::evaluate(board{phase.replace(" ", " bot::")}));',
    }
    boards = [*BOARDS, *HUGE_BOARDS, [[16384, 4096, 2048, 1024], *BOARDS[0][1:]]]
    expected = [[pytest.approx(tune2048.analyze(player, board, depth=1).value, rel=1e-11)] for board in boards]
    for language, body in bodies.items():
        export(language, player, "--only-evaluator")
        assert run(language, body, boards) == expected, language
        assert not re.search("DEPTH|SPAWN", Path(f"bot.{ENDINGS[language]}").read_text())


def test_the_python_evaluator_reads_a_board_once_and_refuses_another_shape():
    export("python", "grid+log-empty", "--only-evaluator")
    evaluate, board = runpy.run_path("bot.py")["evaluate"], BOARDS[0]
    assert evaluate(map(iter, board)) == pytest.approx(tune2048.analyze("grid+log-empty", board).value)
    for other in (board[:3], [row[:3] for row in board], board[0]):
        with pytest.raises(ValueError, match="4 rows of 4 tiles"):
            evaluate(other)
