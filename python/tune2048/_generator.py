"""Leaves a worker's global random generators to one call of play at a time, so that a play that seeds them repeats."""

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# These draw from Python's global generator on the worker's event loop, to size a message or to pause before a retry.
_DASK_MODULES = ("dask.sizeof", "distributed.comm.core", "distributed.utils_comm")
_TURN = threading.Lock()


@contextmanager
def undisturbed() -> Iterator[None]:
    """Keep other calls of play waiting, and give Dask generators of its own."""
    with _TURN:
        for module in map(sys.modules.get, _DASK_MODULES):
            if getattr(module, "random", None) is random:
                vars(module)["random"] = random.Random()
        yield
