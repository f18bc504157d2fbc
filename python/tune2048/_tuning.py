"""Tuning runs. Each keyword is the flag of the same name."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from . import _native
from ._function import Parameters, Play, check_callable, checked, name_of
from ._keywords import (
    Count,
    FilePath,
    Fixes,
    Optimizer,
    Player,
    ProgramParameters,
    Ranges,
    Settings,
    Time,
    joined,
    listing_settings,
    players,
)
from ._request import run, without
from ._results import Growth, Learning, Optimization, Rival, Step, Tuning, build, optional_path

if TYPE_CHECKING:
    from distributed import Client


@listing_settings
def tune(
    family: Player | None = None,
    *,
    from_: Player | None = None,
    games: Count | None = None,
    time: Time | None = None,
    out: FilePath | None = None,
    force: bool = False,
    seed: int | None = None,
    optimizer: Optimizer | None = None,
    population: Count | None = None,
    games_per_candidate: Count | None = None,
    step: float | None = None,
    final_games: Count | None = None,
    planned_games: Count | None = None,
    objective: str | None = None,
    stages: str | Sequence[tuple[int, Count]] | None = None,
    starts: FilePath | None = None,
    notation: str | None = None,
    crises: bool = False,
    phase: str | None = None,
    fix: Fixes | None = None,
    range: Ranges | None = None,
    parameter: ProgramParameters | None = None,
    threads: int | None = None,
    table: Count | None = None,
    move_timeout: Time | None = None,
    client: Client | None = None,
    progress: bool = False,
    **settings: Unpack[Settings],
) -> Tuning:
    """Evolve weights, as `tune2048 tune` does."""
    keywords = without(locals(), "family", "from_")
    starting = [None if player is None else players([player])[0] for player in (family, from_)]
    return _tuning(run(_native.tune, *starting, keywords=keywords)[0])


@listing_settings
def grow(
    player: Player | None = None,
    *,
    games: Count | None = None,
    time: Time | None = None,
    planned_games: Count | None = None,
    max_numbers: int | None = None,
    terms: str | Sequence[FilePath] | None = None,
    out: FilePath | None = None,
    force: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    table: Count | None = None,
    client: Client | None = None,
    progress: bool = False,
    **settings: Unpack[Settings],
) -> Growth:
    """Add terms to a player, or build one from nothing, as `tune2048 grow` does."""
    keywords = without(locals(), "player")
    if terms is not None:
        keywords["terms"] = joined(terms, ",")
    return _growth(run(_native.grow, None if player is None else players([player])[0], keywords=keywords)[0])


@listing_settings
def learn(
    network: str | Sequence[str] | None = None,
    *,
    moves: Count | None = None,
    time: Time | None = None,
    out: FilePath | None = None,
    force: bool = False,
    seed: int | None = None,
    final_games: Count | None = None,
    lambda_: float | None = None,
    replays: int | None = None,
    rate: float | None = None,
    cool: str | None = None,
    threads: int | None = None,
    table: Count | None = None,
    progress: bool = False,
    **settings: Unpack[Settings],
) -> Learning:
    """Train an n-tuple network on this machine, as `tune2048 learn` does."""
    keywords = without(locals(), "lambda_") | {"lambda": lambda_}
    if network is not None:
        keywords["network"] = joined(network, ",")
    return _learning(run(_native.learn, keywords=keywords)[0])


def optimize(
    play: Play,
    parameters: Parameters,
    *,
    games: Count | None = None,
    time: Time | None = None,
    out: FilePath | None = None,
    force: bool = False,
    seed: int | None = None,
    optimizer: Optimizer | None = None,
    population: Count | None = None,
    games_per_candidate: Count | None = None,
    step: float | None = None,
    final_games: Count | None = None,
    planned_games: Count | None = None,
    objective: Literal["mean", "median"] = "mean",
    client: Client | None = None,
    progress: bool = False,
) -> Optimization:
    """Find the parameters for which `play(parameters, seed)` scores highest. One call counts as one game."""
    keywords = without(locals(), "play", "parameters")
    if objective not in ("mean", "median"):
        raise ValueError(f"a function's objective is mean or median, and not {objective!r}")
    keys, _ = run(_native.optimize, name_of(play), checked(parameters), keywords=keywords, play=play)
    return build(Optimization, keys, **_paths(keys))


@overload
def resume(
    folder: FilePath,
    *,
    family: str | None = None,
    games: Count | None = None,
    threads: int | None = None,
    table: Count | None = None,
    move_timeout: Time | None = None,
    client: Client | None = None,
    progress: bool = False,
) -> Tuning: ...
@overload
def resume(
    folder: FilePath, *, play: Play, games: Count | None = None, client: Client | None = None, progress: bool = False
) -> Optimization: ...
@overload
def resume(
    folder: FilePath, *, moves: Count | None, threads: int | None = None, progress: bool = False
) -> Learning: ...
def resume(
    folder: FilePath,
    *,
    play: Play | None = None,
    family: str | None = None,
    games: Count | None = None,
    moves: Count | None = None,
    threads: int | None = None,
    table: Count | None = None,
    move_timeout: Time | None = None,
    client: Client | None = None,
    progress: bool = False,
) -> Tuning | Optimization | Learning | Growth:
    """Continue, extend or report a run, as `tune2048 resume` does.

    A run of `optimize` needs its `play` again, and one of a program its `family`. One of `learn` gives a `Learning`,
    and one of `grow` a `Growth`.
    """
    keywords = without(locals(), "folder", "play")
    if not os.fspath(folder):
        raise ValueError("a run's folder is needed")
    if Path(folder, "study.json").is_file():
        raise ValueError(f"{folder} holds a study: go on with python -m tune2048 resume")
    if play is not None:
        check_callable(play)
    keys, _ = run(_native.resume, folder, play is not None, keywords=keywords, play=play)
    if "repeatable" in keys:
        return _learning(keys)
    if "steps" in keys:
        return _growth(keys)
    return _tuning(keys) if play is None else build(Optimization, keys, **_paths(keys))


def _paths(keys: dict[str, Any]) -> dict[str, Path | None]:
    return {"best": Path(keys["best"]), "report": optional_path(keys["report"])}


def _growth(keys: dict[str, Any]) -> Growth:
    steps = [build(Step, it, weights=Path(it["weights"])) for it in keys["steps"]]
    return build(Growth, keys, steps=steps, **_paths(keys))


def _learning(keys: dict[str, Any]) -> Learning:
    return build(Learning, keys, rivals=[build(Rival, it) for it in keys["rivals"]], **_paths(keys))


def _tuning(keys: dict[str, Any]) -> Tuning:
    return build(
        Tuning,
        keys,
        rivals=[build(Rival, it) for it in keys["rivals"]],
        parameters=keys.get("parameters"),
        **_paths(keys),
    )
