"""Networks on a cluster. A client that could hang is a process with a time limit."""

import json
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
import tune2048
from conftest import PROGRAM, SMALL_NETWORK, shell, wait_until
from loopback import end

COUNTS = """
def dask_setup(worker):
    from tune2048 import _native
    keep, drop, _native.calls = _native.keep_network, _native.drop_network, []
    _native.keep_network = lambda *network: (keep(*network), _native.calls.append("keep"))
    _native.drop_network = lambda *network: (drop(*network), _native.calls.append("drop"))
"""
IS_FULL = """
from tune2048 import _native
def refuse(*network):
    raise MemoryError("no room for the tables")
_native.keep_network = refuse
"""
DIES = """
import os, signal
from tune2048 import _native
_native.keep_network = lambda *network: os.kill(os.getpid(), signal.SIGKILL)
"""
HANGS_UP = """
def dask_setup(worker):
    worker.handlers["run"] = lambda comm, **message: comm.abort()
"""
LACKS_TUNE2048 = """
import sys
sys.modules["tune2048"] = None
"""


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    return tune2048.learn(**SMALL_NETWORK, out=tmp_path_factory.mktemp("net")).best


@pytest.fixture
def cluster(loopback):
    loopback.resize(0)
    return loopback


def join(cluster, *preloads):
    names = [cluster.start_worker(preload=preload) for preload in preloads]
    cluster.resize(len(cluster.workers))
    return names


def calls(cluster, name):
    return cluster.run_on(name, lambda: tune2048._native.calls)


def evaluation(cluster, network, games):
    return ["eval", network, f"--games={games}", "--seed=1", "--json", "--scheduler", cluster.address]


@contextmanager
def in_background(args):
    with Path("messages").open("w") as messages:
        process = subprocess.Popen([*PROGRAM, *args], stdout=subprocess.DEVNULL, stderr=messages)
    try:
        yield process
    finally:
        end(process)


def test_each_network_is_sent_to_each_worker_once_and_taken_back(cluster, network):
    names, other = join(cluster, COUNTS, COUNTS), tune2048.learn(**SMALL_NETWORK | {"seed": 2}, out="other").best
    options = {"games": 300, "seed": 1, "no_files": True}
    here, there = (tune2048.compare([network, other], **options, client=it) for it in (None, cluster.client))
    assert there == here
    wait_until(lambda: all("drop" in calls(cluster, name)[3:] for name in names))
    assert [calls(cluster, name) for name in names] == [["keep", "keep", "drop", "drop"]] * 2


def test_a_late_worker_is_sent_the_network_and_plays(cluster, network):
    (first,) = join(cluster, COUNTS)
    with in_background(evaluation(cluster, network, "1G")) as client:
        wait_until(lambda: calls(cluster, first))
        (late,) = join(cluster, COUNTS)
        wait_until(lambda: cluster.tasks_done(late) > 5)
        assert client.poll() is None
        assert calls(cluster, first) == calls(cluster, late) == ["keep"]


def test_a_late_worker_that_cannot_load_the_network_is_named_with_its_cause(cluster, network):
    (first,) = join(cluster, COUNTS)
    with in_background(evaluation(cluster, network, "1G")) as client:
        wait_until(lambda: calls(cluster, first))
        (late,) = join(cluster, IS_FULL)
        assert client.wait(60) == 1
    message = Path("messages").read_text()
    assert f"the worker {late} at " in message and "no room for the tables" in message, message


def test_a_worker_that_dies_as_it_is_sent_the_network_changes_no_score(cluster, network):
    doomed, _ = join(cluster, DIES, None)
    done = shell(*evaluation(cluster, network, 300))
    assert done.returncode == 0, done.stderr
    assert cluster.workers[doomed].wait(60) == -signal.SIGKILL
    assert json.loads(done.stdout)["mean_score"] == tune2048.evaluate(network, games=300, seed=1).mean_score


def test_a_worker_that_is_lost_at_every_sending_ends_the_run_by_name(cluster, network):
    (name,) = join(cluster, HANGS_UP)
    done = shell(*evaluation(cluster, network, 300))
    assert done.returncode == 1
    assert f"the worker {name} at " in done.stderr and "memory" in done.stderr and "version" not in done.stderr


def test_a_killed_client_leaves_no_tables_and_keeps_no_worker_from_starting(cluster, network):
    (first,) = join(cluster, COUNTS)
    with in_background(evaluation(cluster, network, "1G")):
        wait_until(lambda: calls(cluster, first))
    stranger = cluster.start_worker(preload=LACKS_TUNE2048)
    task = cluster.client.submit(abs, -1, workers=[stranger])
    wait_until(lambda: task.done() or cluster.workers[stranger].poll() is not None)
    assert task.status == "finished"
    wait_until(lambda: calls(cluster, first) == ["keep", "drop"])
