"""What a Dask worker runs. It is imported there, and never sent."""

import pickle
import sys
import time

from . import _native

PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"


def play_task(task: bytes, engine: str, play: bytes | None, python: str | None) -> tuple[bytes, float] | str:
    """A task's outcomes and seconds, or why this worker cannot play it.

    `play` is a user's function, pickled. If that holds bytecode, `python` is the version that made it.
    """
    if engine != _native.ENGINE:
        remedy = "install the same version of tune2048 on every worker"
        return f"{_this_worker()} has engine {_native.ENGINE}, and this process has engine {engine}; {remedy}"
    if python not in (None, PYTHON):
        remedy = "use one version of Python, or put play in a module that the workers can import"
        return f"{_this_worker()} runs {PYTHON}, and play is bytecode of {python}; {remedy}"
    try:
        function = None if play is None else pickle.loads(play)
    except (ImportError, AttributeError) as error:
        return f"{_this_worker()} cannot load play ({error}); install its module there"
    began = time.perf_counter()
    outcomes = _native.play_games(task) if function is None else _native.call_function(task, function)
    return outcomes, time.perf_counter() - began


def _this_worker() -> str:
    from distributed import get_worker

    worker = get_worker()
    return f"the worker {worker.name} at {worker.address}"
