"""Sends a network's tables to the workers that lack them."""

from __future__ import annotations

import time
import uuid
from concurrent import futures
from typing import Any

from . import _native
from ._scheduler import POLL_SECONDS, SAME_VERSION, ClusterError, Scheduler

# So many sendings in a row may lose the worker that asked.
_ATTEMPTS = 3


class NetworkSender:
    """Serves one network for one call.

    Workers hold the tables for as long as the scheduler knows the lease, an empty task. Dask forgets a client's tasks
    however the client ends, so nothing stays behind, as a worker plugin would.
    """

    def __init__(self, scheduler: Scheduler, description: str) -> None:
        self._scheduler, self._description, self._content = scheduler, description, _native.network_content(description)
        self._lease = scheduler.client.submit(int, key=f"tune2048-network-{uuid.uuid4().hex}")
        self._sent_at: dict[str, float] = {}
        self._losses = 0

    def serve(self, asker: str, asked_at: float, batch: _native.Batch) -> None:
        """Send the tables to a worker that lacked them for a task from `asked_at`, and to all that never had them."""
        if self._sent_at.get(asker, asked_at) > asked_at:
            return
        sending = self._scheduler.start(lambda: self._send(asker))
        while not futures.wait([sending], POLL_SECONDS).done:
            self._scheduler.check_connection()
            if batch.cancelled:
                sending.cancel()
                return
        try:
            answers: dict[str, Exception | str | None] = sending.result()
        except OSError as error:
            raise self._scheduler.lost() from error
        self._sent_at |= dict.fromkeys(answers, time.monotonic())
        for address, answer in answers.items():
            # An OSError is a lost worker, whose tasks Dask plays elsewhere.
            if answer is not None and not isinstance(answer, OSError):
                raise ClusterError(f"{self._scheduler.worker_at(address)} cannot load the network: {_cause(answer)}")
        self._losses = 0 if answers[asker] is None else self._losses + 1
        if self._losses == _ATTEMPTS:
            raise ClusterError(
                f"workers keep being lost as they are sent the network, last {self._scheduler.worker_at(asker)} "
                f"({answers[asker]}); check that each has memory for four times its {len(self._content) >> 20} MiB"
            )

    def close(self) -> None:
        """Let the workers free the tables."""
        self._lease.release()

    async def _send(self, asker: str) -> Any:
        from ._network_store import keep

        client = self._scheduler.client
        workers = {asker, *(await client.nthreads()).keys() - self._sent_at.keys()}
        arguments = self._description, self._content, self._lease.key
        return await client.run(keep, *arguments, workers=list(workers), on_error="return")


def _cause(answer: Exception | str) -> str:
    """An exception is from before tune2048's code ran on the worker."""
    if isinstance(answer, str):
        return answer
    return f"{answer!r}; {'give it more memory, or stop it' if isinstance(answer, MemoryError) else SAME_VERSION}"
