"""Whole games by exported code, against `eval`: python3 bench/exports.py PLAYER GAMES [LANGUAGE...] [--flags ...]

Each round plays GAMES games in a new process of each language, so the times include filling its caches. The engine's
rounds alternate with those, on one thread. Run it on an idle machine, after `cargo build --release`.
"""

import argparse
import json
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import ROOT, TUNE2048

# For each language the files' ending, the command that builds them if any, and the one that plays.
LANGUAGES = {
    "c": ("c", "cc -O2 play.c bot.c -lm -o play-c", "./play-c"),
    "rust": ("rs", "rustc -O --edition 2021 play.rs -o play-rust", "./play-rust"),
    "javascript": ("mjs", "", "node play.mjs"),
    "python": ("py", "", f"{shlex.quote(sys.executable)} play.py"),
}


def output(command: list[str], folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def mean_within(scores: list[float]) -> str:
    return f"{statistics.mean(scores):,.0f} ± {1.96 * statistics.stdev(scores) / len(scores) ** 0.5:,.0f}"


def measure(options: argparse.Namespace, folder: Path) -> None:
    player = shlex.split(options.player)
    for language in options.languages:
        ending, build, _ = LANGUAGES[language]
        output([TUNE2048, "export", *player, *shlex.split(options.flags), "-o", str(folder / f"bot.{ending}")])
        shutil.copy(ROOT / f"bench/games/play.{ending}", folder)
        if build:
            output(shlex.split(build), folder)
    scores: dict[str, list[float]] = {name: [] for name in ["eval", *options.languages]}
    speeds: dict[str, list[float]] = {name: [] for name in scores}
    for seed in range(options.seed, options.seed + options.rounds):
        flags = ["--games", options.games, "--seed", str(seed), "--threads", "1", "--csv", str(folder / "games.csv")]
        speeds["eval"].append(json.loads(output([TUNE2048, "eval", *player, *flags, "--json"]))["moves_per_second"])
        header, *games = (line.split(",") for line in (folder / "games.csv").read_text().splitlines())
        scores["eval"] += [float(game[header.index("score")]) for game in games]
        for language in options.languages:
            lines = output([*shlex.split(LANGUAGES[language][2]), options.games, str(seed)], folder).splitlines()
            points, moves, seconds = zip(*(map(float, line.split()) for line in lines), strict=True)
            scores[language] += points
            speeds[language].append(sum(moves) / sum(seconds))
    print("| played by | games | mean score | moves a second | times the engine's (range) |\n|---|---|---|---|---|")
    for name, speed in speeds.items():
        ratios = [ours / theirs for ours, theirs in zip(speed, speeds["eval"], strict=True)]
        ratio = f"{statistics.median(ratios):.3g} ({min(ratios):.3g} to {max(ratios):.3g})"
        score = mean_within(scores[name])
        print(f"| {name} | {len(scores[name]):,} | {score} | {statistics.median(speed):,.0f} | {ratio} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", help="with any search flags, in quotes")
    parser.add_argument("games")
    parser.add_argument("languages", nargs="*", default=list(LANGUAGES))
    parser.add_argument("--flags", default="", help="more flags of export, as in --flags='--max-size 5MB'")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1, help="that of the first round")
    with tempfile.TemporaryDirectory() as folder:
        measure(parser.parse_args(), Path(folder))


if __name__ == "__main__":
    main()
