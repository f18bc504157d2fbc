"""Python values as the text that flags take."""

import inspect
import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

import numpy as np

FilePath: TypeAlias = str | os.PathLike[str]
Player: TypeAlias = FilePath | Mapping[str, Any]
Count: TypeAlias = int | str
Sampling: TypeAlias = int | Literal["all"]
Margin: TypeAlias = float | Literal["off"]
Shape: TypeAlias = str | Sequence[int]
Spawn: TypeAlias = str | Mapping[int, float]
Time: TypeAlias = str | float | timedelta
Optimizer: TypeAlias = Literal["cma-noisy", "cma", "cma-full", "cma-diagonal", "ga", "random"]
Fixes: TypeAlias = str | Sequence[str] | Mapping[str, float | None]
Ranges: TypeAlias = str | Sequence[str] | Mapping[str, tuple[float, float] | tuple[float, float, str]]
ProgramParameters: TypeAlias = (
    Sequence[str] | Mapping[str, tuple[float, float, float] | tuple[float, float, float, str]]
)

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Unswept(TypedDict, total=False):
    cutoff: float | None
    nodes: Count | None
    margin: Margin | None
    futility: Margin | None
    depth_by: Literal["moves", "sum"] | None
    budget: Literal["ceiling", "average"] | None
    leaf: Literal["after-move", "after-spawn"] | None
    chance: Literal["mean", "worst"] | None
    shape: Shape | None
    spawn: Spawn | None
    max_moves: Count | None
    goal: int | Literal["off"] | None


class Settings(_Unswept, total=False):
    """Search settings and rules. Each beats a weights file's own."""

    depth: int | None
    sampling: Sampling | None


class Sweep(_Unswept, total=False):
    """The same, with several depths or sampling amounts."""

    depth: int | Sequence[int] | None
    sampling: Sampling | Sequence[Sampling] | None


def listing_settings(function: _Function) -> _Function:
    """Show the keywords of `**settings` in a function's signature, for `help` and `inspect`."""
    signature = inspect.signature(function)
    *named, _ = signature.parameters.values()
    keyword = inspect.Parameter.KEYWORD_ONLY
    settings = [inspect.Parameter(name, keyword, default=None) for name in Settings.__annotations__]
    vars(function)["__signature__"] = signature.replace(parameters=named + settings)
    return function


def texts(keywords: Mapping[str, Any]) -> dict[str, list[str]]:
    """The text of each keyword's values, with `settings` unpacked."""
    keywords = dict(keywords)
    settings = keywords.pop("settings", {})
    return {name: values(name, value) for name, value in (keywords | settings).items()}


def values(name: str, value: Any) -> list[str]:
    """The text of each value that a keyword holds."""
    if value is None:
        return []
    if isinstance(value, str | os.PathLike):
        return [os.fsdecode(value)]
    if name in ("time", "move_timeout"):
        seconds = value.total_seconds() if isinstance(value, timedelta) else value
        return [f"{seconds * 1000:.0f}ms"]
    if isinstance(value, Mapping):
        if name == "spawn":
            return [",".join(joined(entry, ":") for entry in value.items())]
        return [key if item is None else f"{key}={joined(item, ':')}" for key, item in value.items()]
    if name == "shape" or not isinstance(value, Iterable):
        return [joined(value, "x")]
    return [joined(item, ":") for item in value]


def joined(value: object, separator: str) -> str:
    """The text of one value, or of several with a separator between them."""
    return separator.join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)


def to_json(value: object) -> str:
    """JSON text, with NumPy's arrays and numbers as plain ones."""

    def plain(other: object) -> object:
        if isinstance(other, np.ndarray | np.generic):
            return other.tolist()
        if isinstance(other, Mapping):
            return dict(other)
        raise ValueError(f"{other!r} cannot be written as JSON")

    return json.dumps(value, default=plain)


def players(given: Sequence[Player]) -> list[tuple[str, str | None]]:
    """Each player's name, and for a dict the text of its weights file, which goes by NAME.json or weights.json."""
    taken = {_word(player) for player in given if not isinstance(player, Mapping)}

    def named(player: Player) -> tuple[str, str | None]:
        if not isinstance(player, Mapping):
            return _word(player), None
        stem = str(player.get("name") or "weights").strip()
        name, number = f"{stem}.json", 1
        while name in taken:
            number += 1
            name = f"{stem}-{number}.json"
        taken.add(name)
        return name, to_json(player)

    return [named(player) for player in given]


def _word(player: object) -> str:
    if isinstance(player, str):
        return player
    if not isinstance(player, os.PathLike):
        raise ValueError(f"a player is a name, a path or the dict of a weights file, and {player!r} is none of them")
    path = os.fsdecode(player)
    # A path never means a preset.
    return path if "." in path or os.sep in path else os.path.join(os.curdir, path)
