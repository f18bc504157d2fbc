"""What a Dask worker runs. It is imported there, and never sent."""

import pickle
import sys
import time
from typing import TypedDict

from . import _native
from ._generator import undisturbed
from ._scheduler import SAME_VERSION

PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"


class Lack(TypedDict):
    """A worker's address, and the description of a network that it must be sent."""

    worker: str
    network: str


Answer = tuple[bytes, float] | Lack | list[str] | str
"""Outcomes and seconds; or the network that is lacking; or a player's fault, in a list; or the worker's own."""


def play_task(task: bytes, engine: str, play: bytes | None, python: str | None) -> Answer:
    """Play a task. Known faults are returned, since a worker logs what is raised as a crash.

    `play` is a user's function, pickled. If that holds bytecode, `python` is the version that made it.
    """
    if engine != _native.ENGINE:
        return f"{_this_worker()} has engine {_native.ENGINE}, and this process has engine {engine}; {SAME_VERSION}"
    if python not in (None, PYTHON):
        remedy = "use one version of Python, or put play in a module that the workers can import"
        return f"{_this_worker()} runs {PYTHON}, and play is bytecode of {python}; {remedy}"
    try:
        function = None if play is None else pickle.loads(play)
    except (ImportError, AttributeError) as error:
        return f"{_this_worker()} cannot load play ({error}); install its module there"
    if function is None:
        return _play_games(task)
    with undisturbed():
        began = time.perf_counter()
        return _native.call_function(task, function), time.perf_counter() - began


def _play_games(task: bytes) -> Answer:
    from distributed import get_worker

    began = time.perf_counter()
    try:
        return _native.play_games(task), time.perf_counter() - began
    except _native.MissingNetwork as missing:
        return Lack(worker=get_worker().address, network=str(missing))
    except _native.PlayerFault as fault:
        return [str(fault)]
    except MemoryError as error:
        return f"{_this_worker()} cannot play ({error}); on a worker, --nthreads sets the threads"


def _this_worker() -> str:
    from distributed import get_worker

    worker = get_worker()
    return f"the worker {worker.name} at {worker.address}"
