"""Moves a second against the yardstick, as medians of alternating runs: python3 bench/speed.py [--rounds N] [WORD...]

Run it on an idle machine. With words, only the rows that contain one of them are measured.
"""

import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
TUNE2048 = str(TARGET / "release" / "tune2048")
YARDSTICK = str(TARGET / "yardstick")
# By depth, about half a second or more of the yardstick.
GAMES = {1: 15_000, 2: 200, 3: 8, 4: 1}
# By depth, the population and games per candidate that a run with the default budget begins with.
GENERATIONS = {1: (62, 24), 2: (72, 6)}
FORMULA_BOTS = "best-corner room line-order crowding huddle islands runner-up chain spread mobility rank-gaps"

# Takes the round, which is the seed, and gives moves a second.
Speed = Callable[[int], float]


def run(*command: object, portable: bool = False) -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "TUNE2048_PORTABLE": str(int(portable))}
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, env=environment)


def baseline(depth: int, program: str = YARDSTICK) -> Speed:
    return lambda _: float(json.loads(run(program, depth, GAMES[depth] + (depth == 4)).stdout)["moves_per_second"])


def evaluation(arguments: str, games: int, threads: int = 1, portable: bool = False) -> Speed:
    command = [TUNE2048, "eval", *shlex.split(arguments), "--games", games, "--threads", threads, "--json", "--seed"]
    return lambda seed: float(json.loads(run(*command, seed, portable=portable).stdout)["moves_per_second"])


def tuning(depth: int, games: int, threads: int, family: str = "blend") -> Speed:
    def speed(seed: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--depth", depth, "--games", games, "--final-games", 1, "--threads", threads, "--seed", seed]
            flags += ["--population", GENERATIONS[depth][0], "--games-per-candidate", GENERATIONS[depth][1]]
            notes = run(
                TUNE2048, "tune", "--family", *shlex.split(family), *flags, "--no-plots", "--out", folder
            ).stderr
        return float(re.findall(r"([\d,]+) moves a second", notes)[0].replace(",", ""))

    return speed


def bot(name: str) -> str:
    return shlex.quote(str(ROOT / "bench/bots" / f"{name}.json"))


def rows(peers: list[str]) -> dict[str, tuple[Speed, Speed]]:
    table = {}
    for depth, games in GAMES.items():
        ours = evaluation(f"nneonneo --depth {depth}", 3 * games)
        table[f"nneonneo, depth {depth} / yardstick"] = (ours, baseline(depth))
    for player in ["kaufer", "macroxue", "blend", "champion-d2", "block-blend", "master-d2", "snake", "ovolve"]:
        table[f"{player}, depth 2 / yardstick"] = (evaluation(f"{player} --depth 2", 300), baseline(2))
    formulas = shlex.quote(str(ROOT / "examples/kaufer.json"))
    table["kaufer as formulas / the preset"] = (evaluation(formulas, 1000), evaluation("kaufer", 1000))
    table["tune kaufer as formulas / the preset"] = (tuning(2, 2000, 1, formulas), tuning(2, 2000, 1, "kaufer"))
    for name in FORMULA_BOTS.split():
        table[f"formula {name}, depth 2 / yardstick"] = (evaluation(bot(name), 200), baseline(2))
    for depth, games in [(1, 15_000), (2, 1000)]:
        written, preset = (tuning(depth, games, 1, family) for family in [bot("block-blend"), "block-blend"])
        table[f"tune block-blend as formulas / the preset, depth {depth}"] = (written, preset)
    for player, games in [("nneonneo", 20), ("ovolve", 30)]:
        minimax = evaluation(f"{player} --depth 3 --chance worst --leaf after-spawn", games)
        table[f"minimax {player}, depth 3 / yardstick"] = (minimax, baseline(3))
    after_spawn = evaluation("nneonneo --leaf after-spawn", 300)
    table["nneonneo after the spawn, depth 2 / yardstick"] = (after_spawn, baseline(2))
    table["portable nneonneo, depth 2 / yardstick"] = (evaluation("nneonneo", 300, portable=True), baseline(2))
    table["3x3 nneonneo, depth 2 / yardstick"] = (evaluation("nneonneo --shape 3x3", 6000), baseline(2))
    table["5x5 nneonneo, depth 2 / yardstick"] = (evaluation("nneonneo --shape 5x5", 2), baseline(2))
    for shape, games in [("4x4", 500), ("3x3", 6000), ("5x5", 4)]:
        blocks, lines = (evaluation(f"{family} --shape {shape}", games) for family in ["block-blend", "blend"])
        table[f"block-blend / blend on {shape}"] = (blocks, lines)
    table["random / yardstick at depth 1"] = (evaluation("random", 200_000), baseline(1))
    for player in ["champion", "master"]:
        table[f"{player} / yardstick at depth 4"] = (evaluation(player, 1), baseline(4))
    table["eval, 2 threads / 1"] = (evaluation("blend", 1600, threads=2), evaluation("blend", 800))
    table["tune, 2 threads / 1"] = (tuning(2, 2000, threads=2), tuning(2, 2000, threads=1))
    table["tune / eval, depth 2"] = (tuning(2, 2000, threads=1), evaluation("blend", 1500))
    table["tune / eval, depth 1"] = (tuning(1, 30_000, threads=1), evaluation("blend --depth 1", 40_000))
    greedy_blocks = (tuning(1, 15_000, 1, "block-blend"), evaluation("block-blend --depth 1", 20_000))
    table["tune / eval, block-blend at depth 1"] = greedy_blocks
    for peer in peers:
        for depth in [2, 3, 4]:
            table[f"peer {Path(peer).name}, depth {depth} / yardstick"] = (baseline(depth, peer), baseline(depth))
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--peer", action="append", default=[], help="another program that acts as the yardstick does")
    options = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--locked"], check=True, cwd=ROOT)
    run("rustc", "-O", "-C", "target-cpu=native", "--edition", "2021", ROOT / "bench/yardstick.rs", "-o", YARDSTICK)
    print("| measured / against | median ratio | range | moves a second | against |\n|---|---|---|---|---|")
    for name, (measured, against) in rows(options.peer).items():
        if options.words and not any(word in name for word in options.words):
            continue
        pairs = [(measured(seed), against(seed)) for seed in range(1, options.rounds + 1)]
        ratios = [ours / theirs for ours, theirs in pairs]
        speeds = " | ".join(f"{statistics.median(side):,.0f}" for side in zip(*pairs, strict=True))
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"| {name} | {statistics.median(ratios):.2f} | {spread} | {speeds} |", flush=True)


if __name__ == "__main__":
    main()
