"""Scoring players and explaining positions. Each keyword is the flag of the same name."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from numpy.typing import ArrayLike

from . import _keywords, _native
from ._keywords import Count, FilePath, Player, Settings, Sweep, Time, listing_settings, to_json
from ._request import run, without
from ._results import Analysis, Comparison, Evaluation, Move, Pair, build, optional_path

if TYPE_CHECKING:
    from distributed import Client


@listing_settings
def evaluate(
    player: Player,
    *,
    games: Count | None = None,
    seed: int | None = None,
    csv: FilePath | None = None,
    starts: FilePath | None = None,
    notation: str | None = None,
    parameter: Mapping[str, float] | None = None,
    threads: int | None = None,
    table: Count | None = None,
    move_timeout: Time | None = None,
    client: Client | None = None,
    progress: bool = False,
    **settings: Unpack[Settings],
) -> Evaluation:
    """Score a player, as `tune2048 eval` does."""
    keys, per_game = run(_native.evaluate, *_keywords.players([player]), keywords=without(locals(), "player"))
    [(name, records)] = per_game.items()
    return Evaluation._of(keys, records, name=name)


@listing_settings
def compare(
    players: Sequence[Player],
    *,
    games: Count | None = None,
    seed: int | None = None,
    objective: str | None = None,
    until_decided: bool = False,
    tolerance: float | str | None = None,
    out: FilePath | None = None,
    force: bool = False,
    no_files: bool = False,
    parameter: Mapping[str, float | Sequence[float]] | None = None,
    own_settings: bool = False,
    threads: int | None = None,
    table: Count | None = None,
    move_timeout: Time | None = None,
    client: Client | None = None,
    progress: bool = False,
    **settings: Unpack[Sweep],
) -> Comparison:
    """Rank players, with a verdict on each pair, as `tune2048 compare` does."""
    keywords = without(locals(), "players")
    if isinstance(parameter, Mapping):
        keywords["parameter"] = {name: _keywords.joined(values, ",") for name, values in parameter.items()}
    listed = [players] if isinstance(players, str | os.PathLike | Mapping) else [*players]
    keys, per_game = run(_native.compare, _keywords.players(listed), keywords=keywords)
    return Comparison(
        players=[Evaluation._of(it, per_game[it["name"]], seed=keys["seed"]) for it in keys["players"]],
        pairs=[build(Pair, it) for it in keys["pairs"]],
        seed=keys["seed"],
        folder=optional_path(keys.get("folder")),
        report=optional_path(keys.get("report")),
    )


@listing_settings
def analyze(
    player: Player,
    board: str | ArrayLike,
    *,
    notation: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    table: Count | None = None,
    **settings: Unpack[Settings],
) -> Analysis:
    """Explain a position, as `tune2048 analyze` does. The board is text, lists of tiles, or an array."""
    keywords = without(locals(), "player", "board")
    text = board if isinstance(board, str) else to_json(board)
    keys, _ = run(_native.analyze, *_keywords.players([player]), text, keywords=keywords)
    keys = {"played": None, "played_loss": None} | keys
    return build(Analysis, keys, moves={direction: build(Move, it) for direction, it in keys["moves"].items()})
