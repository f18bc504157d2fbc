"""Requests to a Dask scheduler, none of which blocks for long, and the faults of a cluster."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent import futures
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from distributed import Client

POLL_SECONDS = 0.05
SAME_VERSION = "install the same version of tune2048 on every worker"
_INQUIRY_SECONDS = 5.0


class ClusterError(RuntimeError):
    """The scheduler cannot be reached, or a worker cannot play. A run that this ends can be resumed."""


class Scheduler:
    """The scheduler of a connected client."""

    def __init__(self, client: Client) -> None:
        if client.scheduler is None:
            raise ClusterError("the Dask client is not connected to a scheduler")
        self.client, self.address, self._calls = client, client.scheduler.address, client.scheduler

    def start(self, request: Callable[[], Any]) -> futures.Future[Any]:
        """Make a request on the client's event loop, where its methods are asynchronous."""

        async def ask() -> Any:
            return await request()

        return asyncio.run_coroutine_threadsafe(ask(), self.client.loop.asyncio_loop)  # type: ignore[union-attr]

    def inquire(self, request: Callable[[], Any]) -> Any:
        """The answer to a request that only adds to a message, or None if there is none soon."""
        answer = self.start(request)
        return None if futures.wait([answer], _INQUIRY_SECONDS).not_done or answer.exception() else answer.result()

    def worker_at(self, address: str) -> str:
        """What messages call a worker."""
        worker = (self.inquire(self._calls.identity) or {}).get("workers", {}).get(address)
        return f"the worker {worker['name']} at {address}" if worker else f"the worker at {address}"

    def check_connection(self) -> None:
        """Raise if the client has lost it."""
        if self.client.status != "running":
            raise self.lost()

    def lost(self) -> ClusterError:
        """The error for a lost connection."""
        return ClusterError(f"lost the connection to the Dask scheduler at {self.address}")
