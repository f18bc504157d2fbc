"""Results, whose fields have the names of the command line's --json keys."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Interval: TypeAlias = tuple[float, float] | None
_Result = TypeVar("_Result")


def build(kind: type[_Result], keys: dict[str, Any], **given: object) -> _Result:
    """A result from those --json keys that it has a field for."""

    def typed(name: str) -> object:
        value = keys[name]
        if value is not None and name.endswith("ci95"):
            return tuple(value)
        return value

    names = [it.name for it in fields(kind) if it.name not in given]  # type: ignore[arg-type]
    return kind(**{name: typed(name) for name in names}, **given)


def optional_path(text: str | None) -> Path | None:
    """The path, if there is one."""
    return None if text is None else Path(text)


@dataclass(frozen=True, kw_only=True, eq=False)
class Games:
    """One entry for each game, in the order of the CSV file's rows."""

    seed: NDArray[np.uint64]
    score: NDArray[np.int64]
    moves: NDArray[np.int64]
    top_tile: NDArray[np.int64]
    truncated: NDArray[np.bool_]

    @classmethod
    def _unpack(cls, records: bytes) -> Self:
        seed, score, moves, top_tile, truncated = np.frombuffer(records, np.int64).reshape(-1, 5).T.copy()
        return cls(seed=seed.view(np.uint64), score=score, moves=moves, top_tile=top_tile, truncated=truncated != 0)


@dataclass(frozen=True, kw_only=True)
class Crisis:
    """A stretch of the game, up to a sum of tiles, in which games were lost. `cost` is in points of the mean score."""

    tile_sum: int
    games: int
    lost: int
    cost: float | None


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """A player's figures. `reached` maps each tile to the share of games that made it."""

    name: str
    games: int
    mean_score: float
    ci95: Interval
    median_score: float
    max_score: int
    reached: dict[int, float]
    moves: int
    moves_per_second: float = field(compare=False)
    truncated: int
    seed: int
    per_game: Games = field(repr=False, compare=False)
    crises: list[Crisis] = field(default_factory=list, repr=False)
    objective: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    """In a comparison, the `name`, `value` and `ci95` of what it is ranked by."""

    @classmethod
    def _of(cls, keys: dict[str, Any], records: bytes, **given: object) -> Self:
        reached = {int(tile): share for tile, share in keys["reached"].items()}
        crises = [build(Crisis, it) for it in keys["crises"]]
        given["objective"] = keys.get("objective")
        return build(cls, keys, reached=reached, crises=crises, per_game=Games._unpack(records), **given)


@dataclass(frozen=True, kw_only=True)
class Pair:
    """How `a` does against `b`. The difference is a - b."""

    a: str
    b: str
    difference: float
    ci95: Interval
    p_value: float | None
    verdict: Literal["better", "worse", "undecided"]
    more_games: int | None
    within_tolerance: bool


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """The players from the best down, and a verdict on each pair."""

    players: list[Evaluation]
    pairs: list[Pair]
    seed: int
    folder: Path | None
    report: Path | None


@dataclass(frozen=True, kw_only=True)
class Move:
    """A legal move: its value, its points, and the board before the spawn."""

    value: float
    gained: int
    board: str


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """A position: its value by term, each legal move, and the best of them."""

    board: str
    value: float
    terms: dict[str, float]
    best: str | None
    moves: dict[str, Move]
    depth: int
    nodes: int
    table_hit_rate: float | None
    played: str | None = None
    played_loss: float | None = None


@dataclass(frozen=True, kw_only=True)
class Rival:
    """A published heuristic's score, and by how much the tuned weights beat it."""

    name: str
    mean_score: float
    ci95: Interval
    difference: float
    difference_ci95: Interval


@dataclass(frozen=True, kw_only=True)
class _Finished:
    best: Path
    games: int
    mean_score: float
    ci95: Interval
    start_mean_score: float
    start_ci95: Interval
    improved: bool
    final_games: int
    objective: dict[str, Any]
    on_bounds: list[str]
    report: Path | None
    seed: int


@dataclass(frozen=True, kw_only=True)
class Tuning(_Finished):
    """A finished run. `best` is the path of best.json, and scores are on unseen games."""

    truncated: int
    rivals: list[Rival]
    parameters: dict[str, float] | None = None
    """The best numbers of a program."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step of a grown heuristic. `term` is the one added, and `gain` the share by which it beats the last step."""

    term: str | None
    change: str
    numbers: int
    mean_score: float
    ci95: Interval
    weights: Path
    gain: float | None
    gain_ci95: Interval
    meaning: str | None
    formula: str | None
    python: str | None = field(repr=False)
    example: str | None


@dataclass(frozen=True, kw_only=True)
class Growth:
    """A finished run of `grow`. Its first step is the player with its own numbers tuned."""

    best: Path
    mean_score: float
    ci95: Interval
    steps: list[Step]
    games: int
    report: Path | None
    seed: int


@dataclass(frozen=True, kw_only=True)
class Learning:
    """A finished run of `learn`. `moves`, their speed and `games` are of the training, and scores of unseen games."""

    best: Path
    moves: int
    moves_per_second: float = field(compare=False)
    games: int
    mean_score: float
    ci95: Interval
    final_games: int
    truncated: int
    rivals: list[Rival]
    repeatable: bool
    report: Path | None
    seed: int


@dataclass(frozen=True, kw_only=True)
class Optimization(_Finished):
    """A finished run of `optimize`, with the best `parameters`. Scores are on unseen seeds."""

    parameters: dict[str, float]
