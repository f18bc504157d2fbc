"""Exported Python evaluators against plain ones with no cache: python3 bench/evaluators.py

Both value the leaves that a search of depth 2 meets in a game. Each round loads the export anew, so its time includes
filling its cache. Run it on an idle machine, after `cargo build --release`.
"""

import json
import math
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

from exports import output
from games.play import Board, slide, spawn
from speed import TUNE2048

MOVES = 1000
ROUNDS = 5
Evaluator = Callable[[Board], float]


def kaufer(_: Any) -> Evaluator:
    def evaluate(board: Board) -> float:
        total = 0.0
        for y in range(4):
            for x in range(4):
                tile = board[y][x]
                if tile == 0:
                    total += 20
                    continue
                total += (1 + x + y) * tile
                if x < 3 and board[y][x + 1]:
                    total += 5 / (1 + abs(math.log2(tile + 1) - math.log2(board[y][x + 1] + 1)))
                if y < 3 and board[y + 1][x]:
                    total += 5 / (1 + abs(math.log2(tile + 1) - math.log2(board[y + 1][x] + 1)))
        return total

    return evaluate


def compact_10(terms: Any) -> Evaluator:
    edges, disorder, peaks, drops = (term["weight"] for term in terms)
    edge_growth, peak_growth = terms[0]["growth"], terms[2]["growth"]

    def evaluate(board: Board) -> float:
        total = 0.0
        for line in [*board, *zip(*board, strict=True)]:
            rises = falls = tile_rises = tile_falls = 0
            for i in range(3):
                a, b = line[i], line[i + 1]
                if a != b:
                    total -= edges * edge_growth ** (math.log2(max(a, b)) - 7)
                rises += a <= b
                falls += a >= b
                tile_rises += 0 < a < b
                tile_falls += 0 < b < a
            total -= disorder * min(rises, falls) + drops * min(tile_rises, tile_falls)
            if max(line):
                total += peaks * peak_growth ** (math.log2(max(line)) - 7)
        return total

    return evaluate


def load(source: str, function: str) -> Any:
    names: dict[str, Any] = {"__name__": "bot"}
    exec(source, names)
    return names[function]


def moved(board: Board) -> list[Board]:
    afters = {move: [list(row) for row in board] for move in ("left", "right", "up", "down")}
    for move, after in afters.items():
        slide(after, move)
    return [after for after in afters.values() if after != board]


def spawned(board: Board) -> list[Board]:
    cells = [tile for row in board for tile in row]
    every = [[*cells[:at], tile, *cells[at + 1 :]] for at in range(16) if not cells[at] for tile in (2, 4)]
    return [[tiles[first : first + 4] for first in range(0, 16, 4)] for tiles in every]


def leaves_of_a_game(player: str) -> list[Board]:
    best_move = load(output([TUNE2048, "export", player, "--as", "python"]), "best_move")
    board, leaves = [[0] * 4 for _ in range(4)], []
    spawn(board)
    for _ in range(MOVES):
        spawn(board)
        if not (move := best_move(board)):
            break
        leaves += [leaf for after in moved(board) for position in spawned(after) for leaf in moved(position)]
        slide(board, move)
    return leaves


def timed(evaluate: Evaluator, boards: list[Board]) -> tuple[float, list[float]]:
    began = time.perf_counter()
    values = list(map(evaluate, boards))
    return 1e6 * (time.perf_counter() - began) / len(boards), values


def main() -> None:
    random.seed(1)
    print("| player | boards | plain, µs | exported, µs | times as fast (range) |\n|---|---|---|---|---|")
    for player, written in {"kaufer": kaufer, "compact-10": compact_10}.items():
        plain = written(json.loads(output([TUNE2048, "export", player]))["terms"])
        source = output([TUNE2048, "export", player, "--as", "python", "--only-evaluator"])
        boards, rounds = leaves_of_a_game(player), []
        for _ in range(ROUNDS):
            (slow, expected), (fast, values) = timed(plain, boards), timed(load(source, "evaluate"), boards)
            if not all(math.isclose(*pair, abs_tol=1e-9) for pair in zip(expected, values, strict=True)):
                raise SystemExit(f"the two evaluators of {player} differ")
            rounds.append((slow, fast, slow / fast))
        slow, fast, ratio = map(statistics.median, zip(*rounds, strict=True))
        least, most = (pick(it[2] for it in rounds) for pick in (min, max))
        print(f"| {player} | {len(boards):,} | {slow:.1f} | {fast:.1f} | {ratio:.2f} ({least:.2f} to {most:.2f}) |")


if __name__ == "__main__":
    main()
