"""A family as a plain objective, for other optimizers."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._keywords import Count, FilePath, Fixes, Player, Ranges, Settings, listing_settings, players, values
from ._request import run
from ._scoring import evaluate

if TYPE_CHECKING:
    from distributed import Client


class Family:
    """The free numbers of a family, as `tune` would search them, and the score of any vector of them."""

    names: list[str]
    start: NDArray[np.float64]
    bounds: NDArray[np.float64]
    """A row of low and high for each number."""
    log: list[bool]
    """Whether each number is searched by factors."""

    @listing_settings
    def __init__(
        self,
        family: Player,
        *,
        fix: Fixes | None = None,
        range: Ranges | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        start, _ = run(_native.export, *players([family]), keywords={"settings": settings})
        self._open((start, [one for text in values("fix", fix) for one in text.split(",")], values("range", range)))

    def _open(self, recipe: tuple[str, list[str], list[str]]) -> None:
        self._recipe, self._native = recipe, _native.Family(*recipe)
        names, start, bounds, log = zip(*self._native.dimensions(), strict=True)
        self.names, self.start, self.bounds, self.log = list(names), np.array(start), np.array(bounds), list(log)

    # Optimizers pickle an objective to send it to other processes.
    def __getstate__(self) -> tuple[str, list[str], list[str]]:
        return self._recipe

    __setstate__ = _open

    def score(
        self,
        vector: ArrayLike,
        *,
        games: Count = 100,
        seed: int | None = None,
        threads: int | None = None,
        client: Client | None = None,
    ) -> float:
        """The mean score of a vector. Without a seed, every call plays new games."""
        return evaluate(self.weights(vector), games=games, seed=seed, threads=threads, client=client).mean_score

    def weights(self, vector: ArrayLike) -> dict[str, Any]:
        """The weights file of a vector, as a dict, which is a player."""
        weights: dict[str, Any] = json.loads(self._native.weights(_numbers(vector)))
        return weights

    def save(self, vector: ArrayLike, path: FilePath) -> None:
        """Write the weights file of a vector."""
        self._native.save(_numbers(vector), Path(path))

    def to_unit(self, vector: ArrayLike) -> NDArray[np.float64]:
        """Where a vector lies in the unit box, in which every range runs from 0 to 1 on its own scale."""
        return np.array(self._native.to_unit(_numbers(vector)))

    def from_unit(self, point: ArrayLike) -> NDArray[np.float64]:
        """The vector at a point of the unit box. A point outside is moved onto the box."""
        return np.array(self._native.at_unit(_numbers(point)))


def _numbers(vector: ArrayLike) -> list[float]:
    return [float(number) for number in np.asarray(vector, dtype=np.float64).ravel()]
