import json

import numpy as np
import pytest
import tune2048
from conftest import SMALL_NETWORK, run_code_of


def test_the_manuals_numpy_reader_has_the_engines_values():
    settings = SMALL_NETWORK | {"network": "relative:0123,0145,small:01245,stage", "spawn": "64:0.5,512:0.5"}
    run = tune2048.learn(**settings, lambda_=0.25, out="runs/network-1")
    assert run.repeatable and "--lambda 0.25" in json.loads(run.best.read_text())["tuned"]["command"]
    ranks = np.array([[13, 11, 9, 9], [7, 6, 0, 0], [0, 6, 0, 0], [0, 0, 0, 9]])
    found = tune2048.analyze(run.best, 2**ranks * (ranks > 0))
    assert run_code_of("learning.md")["value"](ranks) == pytest.approx(found.value, rel=1e-5)
    assert min(map(abs, found.terms.values())) > 1


def test_a_run_is_extended():
    first = tune2048.learn(**SMALL_NETWORK, out="net")
    assert tune2048.resume("net") == first
    assert tune2048.resume("net", moves="300k", threads=1).mean_score > first.mean_score
