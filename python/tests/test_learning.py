import json

import numpy as np
import pytest
import tune2048
from conftest import SMALL_NETWORK
from safetensors.numpy import load_file


def test_numpy_reads_the_tables_as_the_engine_does():
    run = tune2048.learn(**SMALL_NETWORK, lambda_=0.25, out="net")
    best = json.loads(run.best.read_text())
    assert run.repeatable and "--lambda 0.25" in best["tuned"]["command"]
    tables = load_file(run.best.parent / best["network"]["tables"])
    ranks = np.array([[5, 4, 3, 1], [1, 2, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
    images = [np.rot90(side, turns).ravel() for side in (ranks, ranks.T) for turns in range(4)]
    parts = {
        name: sum(float(table[sum(image[int(cell, 16)] * 16**i for i, cell in enumerate(name))]) for image in images)
        for name, table in tables.items()
    }
    assert tune2048.analyze("net", 2**ranks * (ranks > 0)).terms == pytest.approx(parts)
    assert min(parts.values()) > 100


def test_a_run_is_extended():
    first = tune2048.learn(**SMALL_NETWORK, out="net")
    assert tune2048.resume("net") == first
    assert tune2048.resume("net", moves="300k", threads=1).mean_score > first.mean_score
