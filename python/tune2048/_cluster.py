"""Plays batches of games on a Dask cluster."""

from __future__ import annotations

import asyncio
import logging
import operator
import time
from collections import defaultdict
from concurrent import futures
from functools import partial
from importlib import import_module
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._function import Play
from ._network_sender import NetworkSender
from ._scheduler import POLL_SECONDS, SAME_VERSION, ClusterError, Scheduler
from ._task_sizes import TASKS_PER_THREAD, TaskSizer
from ._worker import PYTHON, Answer, Lack

if TYPE_CHECKING:
    from distributed import Client, Future

_CENSUS_SECONDS = 1.0
_REMINDER_SECONDS = 60.0
_WORKER_MODULE = "tune2048._worker"
_IDLE_THREADS = (
    "Some workers have several threads, but a process makes one call of play at a time. To use every core, give each "
    "worker one thread, as with Client(threads_per_worker=1)"
)
_log = logging.getLogger("tune2048")


def connect(address: str) -> Client:
    """A client of the scheduler at an address."""
    try:
        from distributed import Client
        from distributed.comm.addressing import resolve_address
    except ImportError:
        raise ClusterError("--scheduler needs Dask: install tune2048 with its extra, tune2048[dask]") from None
    try:
        # A client that is given a malformed address prints a traceback as it is dropped.
        resolve_address(address)
        return Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from error


def _pickled(play: Play | None) -> tuple[bytes | None, str | None]:
    """A function as bytes, which only a worker opens, and this Python's version if they hold bytecode."""
    from distributed.protocol.pickle import dumps

    if play is None:
        return None, None
    try:
        pickled: bytes = dumps(play)
    except Exception as error:
        raise ValueError(f"play cannot be sent to the workers: {error}") from error
    return pickled, PYTHON if b"cloudpickle" in pickled else None


class _Task(NamedTuple):
    first: int
    games: int
    submitted_at: float
    # Dask forgets a task once nobody holds its future.
    future: Future[Any]


class Cluster:
    """A runner. It never blocks on the scheduler, so it notices an interruption or a lost connection at once."""

    def __init__(self, client: Client, play: Play | None = None) -> None:
        if not hasattr(client, "nthreads"):
            raise ValueError(f"client must be a dask.distributed.Client, and {client!r} is not")
        self._scheduler = Scheduler(client)
        if client.asynchronous and _in_event_loop():
            raise ValueError("this call would block an asynchronous client: make it through asyncio.to_thread")
        self._client, self._play = client, _pickled(play)
        self._minds_threads = play is not None
        self._sizers: defaultdict[str, TaskSizer] = defaultdict(TaskSizer)
        self._senders: dict[str, NetworkSender] = {}
        self._threads = 0
        self._census: futures.Future[dict[str, int]] | None = None
        self._next_census = self._next_reminder = 0.0

    def run(self, batch: _native.Batch) -> int:
        """Deliver every game of a batch, and return the cluster's threads. An empty batch waits for a worker."""
        sizer, games, sent = self._sizers[batch.kind], batch.games, 0
        pending: dict[futures.Future[Any], _Task] = {}
        for network in set(batch.networks) - self._senders.keys():
            self._senders[network] = NetworkSender(self._scheduler, network)
        try:
            if games == 0:
                pending = self._submit(batch, [(0, 0)])
            while (pending or sent < games) and not batch.cancelled:
                self._watch()
                # With no workers, waiting tasks are what makes an adaptive cluster start some.
                threads, spans = max(self._threads, 1), list[tuple[int, int]]()
                while sent < games and len(pending) + len(spans) < TASKS_PER_THREAD * threads:
                    spans.append((sent, sizer.task_size(games - sent, threads)))
                    sent += spans[-1][1]
                pending |= self._submit(batch, spans)
                for done in futures.wait(pending, POLL_SECONDS, futures.FIRST_COMPLETED).done:
                    task, result = pending.pop(done), self._result(done)
                    if isinstance(result, dict):
                        self._senders[result["network"]].serve(result["worker"], task.submitted_at, batch)
                        pending |= self._submit(batch, [(task.first, task.games)])
                    else:
                        outcomes, seconds = result
                        batch.deliver(task.first, outcomes)
                        sizer.learn(task.games, seconds)
        finally:
            # Releasing ends the wait. Cancelling it would cancel a fetch that all users of the client share, for good.
            for task in pending.values():
                task.future.release()
        while not (self._threads or batch.cancelled):
            time.sleep(POLL_SECONDS)
            self._watch()
        return self._threads

    def close(self) -> None:
        """Take the networks that were sent off the cluster again."""
        for sender in self._senders.values():
            sender.close()
        self._senders.clear()

    def _submit(self, batch: _native.Batch, spans: list[tuple[int, int]]) -> dict[futures.Future[Any], _Task]:
        if not spans:
            return {}
        from toolz import compose

        self._scheduler.check_connection()
        # A task imports its function by name, so no bytecode travels, and the scheduler needs no tune2048.
        calls = [operator.methodcaller("play_task", batch.task(*span), _native.ENGINE, *self._play) for span in spans]
        tasks = [partial(compose(call, import_module), _WORKER_MODULE) for call in calls]
        now, sent = time.monotonic(), self._client.map(operator.call, tasks, key="tune2048", pure=False)
        return {self._scheduler.start(it.result): _Task(*span, now, it) for span, it in zip(spans, sent, strict=True)}

    def _result(self, done: futures.Future[Any]) -> tuple[bytes, float] | Lack:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        try:
            result: Answer = done.result()
        except KilledWorker as error:
            last, remedy = error.last_worker.address, "see its log, and check that it has enough memory"
            raise ClusterError(f"workers keep dying on one task, last the one at {last}; {remedy}") from error
        except (futures.CancelledError, CommClosedError) as error:
            raise self._scheduler.lost() from error
        except ImportError as error:
            if (error.name or "").partition(".")[0] != "tune2048":
                raise
            worker = self._worker_without_package()
            raise ClusterError(f"{worker} cannot import tune2048 ({error}); {SAME_VERSION}") from error
        if isinstance(result, str):
            raise ClusterError(result)
        if isinstance(result, list):
            raise _native.PlayerFault(*result)
        return result

    def _worker_without_package(self) -> str:
        probe = partial(self._client.run, resolve_name, f"{_WORKER_MODULE}:PYTHON", on_error="return")
        answers = self._scheduler.inquire(probe) or {}
        lacking = (address for address, answer in answers.items() if isinstance(answer, ImportError))
        return next(map(self._scheduler.worker_at, lacking), "a worker")

    def _watch(self) -> None:
        """Keep count of the workers' threads, and speak up while there are none."""
        self._scheduler.check_connection()
        now = time.monotonic()
        if self._census is None and now >= self._next_census:
            self._census = self._scheduler.start(self._client.nthreads)
        if self._census is None or not self._census.done():
            return
        census, self._census, self._next_census = self._census, None, now + _CENSUS_SECONDS
        if census.cancelled() or census.exception():
            return
        self._threads = sum(census.result().values())
        if self._minds_threads and self._threads > len(census.result()):
            _log.warning(_IDLE_THREADS)
            self._minds_threads = False
        if self._threads > 0:
            self._next_reminder = 0.0
            return
        self._next_census = now + 4 * POLL_SECONDS
        if now >= self._next_reminder:
            _log.warning("Waiting for workers to join the Dask scheduler at %s", self._scheduler.address)
            self._next_reminder = now + _REMINDER_SECONDS


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
