"""How a Dask worker takes a network, and gives it up again. It is imported there, and never sent."""

import asyncio
from contextlib import suppress

from distributed import Worker

from . import _native
from ._scheduler import SAME_VERSION

_LEASE_SECONDS = 1.0


async def keep(description: str, content: bytes, lease: str, dask_worker: Worker) -> str | None:
    """Load a network's tables, and hold them for as long as the scheduler knows the task `lease`.

    A failure comes back as its cause and remedy in words, since not every exception survives the way.
    """
    try:
        await asyncio.to_thread(_native.keep_network, description, content)
    except MemoryError as error:
        return str(error) or "out of memory. Give it more memory, or stop it"
    except Exception as error:
        return f"{error!r}; {SAME_VERSION}"
    dask_worker.loop.add_callback(_hold, description, lease, dask_worker)
    return None


async def _hold(description: str, lease: str, worker: Worker) -> None:
    try:
        # A worker that has lost its scheduler needs no tables.
        with suppress(OSError):
            while (await worker.scheduler.get_task_status(keys=[lease]))[lease]:
                await asyncio.sleep(_LEASE_SECONDS)
    finally:
        _native.drop_network(description)
