"""Whole games on 4x4 by the exported bot.py: python3 play.py GAMES SEED. Each line gives a score, moves and seconds."""

import importlib
import random
import sys
import time

Board = list[list[int]]


def slide(board: Board, move: str) -> int:
    """Makes the move, and gives its points."""
    points = 0
    for line in range(4):
        steps = range(4) if move in ("left", "up") else range(3, -1, -1)
        cells = [(line, step) if move in ("left", "right") else (step, line) for step in steps]
        tiles = [board[y][x] for y, x in cells if board[y][x]]
        for y, x in cells:
            board[y][x] = tiles.pop(0) if tiles else 0
            if tiles and tiles[0] == board[y][x]:
                board[y][x] += tiles.pop(0)
                points += board[y][x]
    return points


def spawn(board: Board) -> None:
    y, x = random.choice([(y, x) for y in range(4) for x in range(4) if not board[y][x]])
    board[y][x] = 4 if random.random() < 0.1 else 2


def main() -> None:
    best_move = importlib.import_module("bot").best_move
    random.seed(int(sys.argv[2]))
    for _ in range(int(sys.argv[1])):
        board, score, moves, began = [[0] * 4 for _ in range(4)], 0, 0, time.perf_counter()
        spawn(board)
        spawn(board)
        while move := best_move(board):
            score, moves = score + slide(board, move), moves + 1
            spawn(board)
        print(score, moves, time.perf_counter() - began, flush=True)


if __name__ == "__main__":
    main()
