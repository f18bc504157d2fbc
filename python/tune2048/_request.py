"""Runs one request of the native module."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import closing, nullcontext
from functools import partial
from typing import Any, NamedTuple

from . import _keywords, _native
from ._cluster import Cluster
from ._function import Play, run_function


class Host(NamedTuple):
    """Where a request's games are played, unless on this machine's threads, and whether it shows its progress."""

    runner: Callable[[_native.Batch, None], int] | None
    progress: bool


def run(
    request: Callable[..., tuple[Any, list[str], dict[str, bytes]]],
    *arguments: object,
    keywords: Mapping[str, Any],
    play: Play | None = None,
) -> tuple[Any, dict[str, bytes]]:
    """The result, with the keys of --json, and each player's games. With `play`, that is called in place of games."""
    options = dict(keywords)
    client, progress = options.pop("client", None), options.pop("progress", False)
    here = None if play is None else partial(run_function, play)
    with nullcontext() if client is None else closing(Cluster(client, play)) as cluster:
        batches = here if cluster is None else cluster.run
        host = Host(None if batches is None else lambda batch, _: batches(batch), bool(progress))
        result, cautions, games = request(*arguments, _keywords.texts(options), host)
    for caution in cautions:
        warnings.warn(caution, stacklevel=3)
    return result, games


def without(arguments: Mapping[str, Any], *names: str) -> dict[str, Any]:
    """A function's `locals()`, less the arguments that are no keywords of its request."""
    return {name: value for name, value in arguments.items() if name not in names}
