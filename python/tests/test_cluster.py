import asyncio
import importlib
import os
import random
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import tune2048
from conftest import SMALL_RUN, as_flags, shell, shell_json, wait_until
from loopback import end
from tune2048 import _native, _worker

SMALL_STUDY = {"repeats": 1, "games": 150, "final_games": 20, "depth": 1, "seed": 1}


@pytest.fixture
def cluster(loopback):
    loopback.resize(2)
    return loopback


@pytest.fixture(scope="module")
def local_files(tmp_path_factory):
    return files(tune2048.tune(**SMALL_RUN, out=tmp_path_factory.mktemp("local")).best.parent)


def files(folder):
    return [Path(folder, name).read_bytes() for name in ("best.json", "history.csv")]


def test_a_tune_writes_the_local_bytes_and_uses_every_worker(cluster, local_files):
    before = {name: cluster.tasks_done(name) for name in cluster.workers}
    tune2048.tune(**SMALL_RUN, out="run", client=cluster.client)
    assert files("run") == local_files
    assert all(cluster.tasks_done(name) > tasks for name, tasks in before.items())


def test_a_growth_writes_the_local_bytes(cluster):
    options = {"depth": 1, "games": 1500, "seed": 1}
    here, there = tune2048.grow(out="here", **options), tune2048.grow(out="there", client=cluster.client, **options)
    assert len(there.steps) > 1 and there.best.read_bytes() == here.best.read_bytes()


def test_a_local_run_resumes_on_the_cluster_from_a_shell(cluster):
    for folder in ("here", "there"):
        tune2048.tune(**SMALL_RUN | {"games": 400}, out=folder)
    tune2048.resume("here", games=900)
    before = sum(map(cluster.tasks_done, cluster.workers))
    shell_json("resume", "there", "--games=900", "--scheduler", cluster.address)
    assert files("there") == files("here")
    assert sum(map(cluster.tasks_done, cluster.workers)) > before


def test_games_are_the_local_ones_also_from_start_positions(cluster):
    Path("starts.txt").write_text("2 4 8 / 0 0 0 / 0 0 2\n64 32 0 / 2 0 0 / 0 0 0\n128 0 0 / 0 0 0 / 0 0 4\n")
    for player, options in (("random", {}), ("kaufer", {"starts": "starts.txt", "shape": "3x3", "depth": 2})):
        here, there = (
            tune2048.evaluate(player, games=300, seed=1, client=it, **options) for it in (None, cluster.client)
        )
        assert here.per_game.score.tolist() == there.per_game.score.tolist()


def test_compare_and_study_give_the_local_results(cluster):
    options = {"games": 50, "depth": 1, "seed": 1, "no_files": True}
    assert tune2048.compare(["kaufer", "snake"], **options, client=cluster.client) == tune2048.compare(
        ["kaufer", "snake"], **options
    )
    study = ["study", "--families=empty,snake", *as_flags(SMALL_STUDY)]
    here, there = shell_json(*study), shell_json(*study, "--scheduler", cluster.address)
    assert [it["ci95"] for it in here["families"]] == [it["ci95"] for it in there["families"]]


def test_a_function_is_tuned_on_the_workers_and_its_exception_comes_back(cluster):
    def play(parameters, seed):
        return parameters["x"] + random.Random(seed).random()

    options = {"parameters": {"x": (0, -1, 1)}, "games": 150, "seed": 1}
    here, there = (tune2048.optimize(play, **options, client=it) for it in (None, cluster.client))
    assert files(here.best.parent) == files(there.best.parent)
    with pytest.raises(KeyError, match="missing"):
        tune2048.optimize(lambda parameters, seed: parameters["missing"], **options, client=cluster.client)


def test_a_worker_with_another_engine_or_none_is_refused_by_name(cluster):
    def set_engine(engine):
        from tune2048 import _native

        _native.ENGINE = engine

    def hide_package():
        sys.hidden, sys.modules["tune2048._worker"] = importlib.import_module("tune2048._worker"), None

    name, engine = next(iter(cluster.workers)), _native.ENGINE
    try:
        cluster.run_on(name, set_engine, "0.0.1+old")
        with pytest.raises(tune2048.ClusterError, match=rf"worker {name} .* has engine 0\.0\.1\+old"):
            tune2048.evaluate("kaufer", depth=1, games="1M", client=cluster.client)
    finally:
        cluster.run_on(name, set_engine, engine)
    try:
        cluster.run_on(name, hide_package)
        with pytest.raises(tune2048.ClusterError, match=f"worker {name} .* cannot import tune2048"):
            tune2048.evaluate("kaufer", depth=1, games="1M", client=cluster.client)
    finally:
        cluster.run_on(name, lambda: sys.modules.update({"tune2048._worker": sys.hidden}))


def test_bytecode_is_refused_by_another_python_and_the_scheduler_imports_nothing(cluster):
    def set_python(version):
        importlib.import_module("tune2048._worker").PYTHON = version

    (cluster.folder / "only_on_workers.py").write_text("def play(parameters, seed):\n    return parameters['x']\n")
    sys.path.append(str(cluster.folder))
    options = {"parameters": {"x": (0, -1, 1)}, "games": 150, "seed": 1, "client": cluster.client}
    try:
        cluster.client.run(set_python, "cpython 3.99")
        with pytest.raises(tune2048.ClusterError, match=r"runs cpython 3\.99, and play is bytecode"):
            tune2048.optimize(lambda parameters, seed: 0.0, **options)
        assert tune2048.optimize(importlib.import_module("only_on_workers").play, **options).parameters["x"] > 0.5
    finally:
        sys.path.pop()
        cluster.client.run(set_python, _worker.PYTHON)
    assert cluster.client.run_on_scheduler(lambda: {"tune2048", "only_on_workers"} & sys.modules.keys()) == set()


def test_a_function_on_a_worker_of_several_threads_keeps_its_global_generator_and_gets_a_warning(loopback, caplog):
    def play(parameters, seed):
        random.seed(seed)
        time.sleep(0.002)
        return parameters["x"] + random.random()

    options = {"parameters": {"x": (0, -1, 1)}, "games": 150, "final_games": 50, "seed": 1}
    loopback.resize(0)
    loopback.start_worker(threads=2)
    loopback.resize(1)
    try:
        tune2048.evaluate("random", games=5, client=loopback.client)
        assert "several threads" not in caplog.text
        here, there = (tune2048.optimize(play, **options, client=it) for it in (None, loopback.client))
        assert files(here.best.parent) == files(there.best.parent)
        assert caplog.text.count("several threads") == 1
    finally:
        loopback.resize(0)


def test_a_worker_killed_mid_generation_changes_no_byte(cluster, local_files):
    cluster.mid_generation(lambda: os.kill(os.getpid(), signal.SIGKILL))
    tune2048.tune(**SMALL_RUN, out="run", client=cluster.client)
    assert {process.poll() for process in cluster.workers.values()} == {None, -signal.SIGKILL}
    assert files("run") == local_files


def test_a_worker_that_joins_late_takes_over_and_changes_no_byte(loopback, local_files, tmp_path):
    def hang():
        (tmp_path / "hung").touch()
        signal.pause()

    loopback.resize(1)
    (first,) = loopback.workers.values()
    loopback.mid_generation(hang)
    with ThreadPoolExecutor() as pool:
        run = pool.submit(tune2048.tune, **SMALL_RUN, out="run", client=loopback.client)
        try:
            wait_until(lambda: run.done() or Path("hung").exists())
            late = loopback.start_worker()
            loopback.resize(2)
        finally:
            # The rest of the run is so short that the scheduler might give it all to the first worker.
            end(first)
        run.result()
    assert loopback.tasks_done(late) > 0
    assert files("run") == local_files


def test_with_no_workers_it_says_that_it_waits_and_ctrl_c_works(loopback, caplog):
    def once_it_waits(action):
        wait_until(lambda: "Waiting for workers" in caplog.text)
        action()

    loopback.resize(0)
    with ThreadPoolExecutor() as pool:
        pool.submit(once_it_waits, lambda: signal.raise_signal(signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            tune2048.tune(**SMALL_RUN, client=loopback.client)
        caplog.clear()
        pool.submit(once_it_waits, lambda: loopback.resize(2))
        assert tune2048.evaluate("random", games=5, client=loopback.client).games == 5


def test_ctrl_c_while_results_are_fetched_leaves_the_client_usable(cluster):
    fetch = cluster.client._gather_remote

    async def interrupted(*args):
        del cluster.client._gather_remote
        signal.raise_signal(signal.SIGINT)
        await asyncio.sleep(1)
        return await fetch(*args)

    cluster.client._gather_remote = interrupted
    with pytest.raises(KeyboardInterrupt):
        tune2048.evaluate("random", games=5, client=cluster.client)
    assert tune2048.evaluate("random", games=5, client=cluster.client).games == 5


def test_a_malformed_address_is_one_line_of_error():
    done = shell("eval", "kaufer", "--seed=1", "--scheduler=127.0.0.1")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "missing port number" in done.stderr


def test_a_candidate_that_faults_on_a_worker_sinks_alone(cluster):
    value = "1 / (not (1.01 < p < 1.05 and sum(cells) == 20))"
    formula = {"term": "formula", "label": "f", "per": "board", "value": value, "parameters": {"p": 1}}
    family = {"terms": [{"term": "empty"}, {"term": "merges"}, formula]}
    settings = {"shape": "3x3", "depth": 1, "games": 1500, "seed": 1, "final_games": 9}
    for folder, client in (("here", None), ("there", cluster.client)):
        with pytest.warns(UserWarning, match="count as the worst"):
            tune2048.tune(family=family, **settings, out=folder, client=client)
    assert files("there") == files("here")


# This ends the scheduler that the tests above share.
def test_a_lost_scheduler_ends_with_a_message_and_a_run_that_resumes(cluster, local_files):
    scheduler = cluster.scheduler.pid
    cluster.mid_generation(lambda: os.kill(scheduler, signal.SIGKILL))
    cluster.client.close()
    done = shell("tune", *as_flags(SMALL_RUN), "--out=run", "--scheduler", cluster.address)
    assert done.returncode == 1
    assert f"error: lost the connection to the Dask scheduler at {cluster.address}" in done.stderr
    assert done.stderr.endswith("python -m tune2048 resume run\n")
    assert "Traceback" not in done.stderr
    tune2048.resume("run")
    assert files("run") == local_files
