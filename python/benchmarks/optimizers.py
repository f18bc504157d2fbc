"""Our optimizers and pycma, at equal budgets of depth-1 games: python optimizers.py [FAMILY...]"""

import statistics
import sys
import tempfile
import warnings
from typing import Literal

import cma
import tune2048

GAMES = 40_000
FINAL_GAMES = 2_000
SEEDS = range(1, 6)
# The first step of tune2048's cma, since pycma has no default for it.
STEP = 0.06

Optimizer = Literal["cma-noisy", "cma", "ga", "random"]
OURS: list[Optimizer] = ["cma-noisy", "cma", "ga", "random"]


def ours(family: str, optimizer: Optimizer, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return tune2048.tune(
            family,
            optimizer=optimizer,
            depth=1,
            games=GAMES,
            final_games=FINAL_GAMES,
            seed=seed,
            threads=1,
            out=folder,
        ).mean_score


def pycma(name: str, games: int, seed: int) -> float:
    family = tune2048.Family(name, depth=1)
    strategy = cma.CMAEvolutionStrategy(
        family.to_unit(family.start), STEP, {"bounds": [0, 1], "seed": seed, "verbose": -9}
    )
    seeds = iter(range(seed * GAMES, (seed + 1) * GAMES))
    for _ in range(GAMES // (games * strategy.popsize)):
        points = strategy.ask()
        scores = [family.score(family.from_unit(it), games=games, seed=next(seeds), threads=1) for it in points]
        strategy.tell(points, [-score for score in scores])
    return family.score(family.from_unit(strategy.result.xfavorite), games=FINAL_GAMES, seed=next(seeds), threads=1)


def show(family: str, optimizer: str, scores: list[float]) -> None:
    # 2.776 is Student's t for a 95% interval of five runs.
    reach = 2.776 * statistics.stdev(scores) / len(scores) ** 0.5
    print(f"| {family} | {optimizer} | {statistics.mean(scores):,.0f} ± {reach:,.0f} |", flush=True)


def main() -> None:
    warnings.simplefilter("ignore")
    for family in sys.argv[1:] or ["kaufer", "blend"]:
        for optimizer in OURS:
            show(family, optimizer, [ours(family, optimizer, seed) for seed in SEEDS])
        for games in [16, 48, 144]:
            show(family, f"pycma, {games} games a candidate", [pycma(family, games, seed) for seed in SEEDS])


if __name__ == "__main__":
    main()
