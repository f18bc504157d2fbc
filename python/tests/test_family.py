import pickle

import pytest
import tune2048
from conftest import SMALL_RUN


def test_a_vector_scores_as_its_weights_file_does():
    family = tune2048.Family("kaufer", depth=1, fix="grid,loss", range={"empty.weight": (1, 400)})
    assert (family.names, family.start.tolist()) == (["empty.weight", "smoothness.weight"], [20, 5])
    assert family.bounds[0].tolist() == [1, 400]
    assert (
        family.score(family.start, games=30, seed=1)
        == tune2048.evaluate("kaufer", depth=1, games=30, seed=1).mean_score
    )
    family.save([300, 1], "mine.json")
    assert family.weights([300, 1])["terms"][1] == {"term": "empty", "weight": 300}
    copy = pickle.loads(pickle.dumps(family))
    assert copy.score([300, 1], games=30, seed=1) == tune2048.evaluate("mine.json", games=30, seed=1).mean_score


def test_the_unit_box_follows_each_scale():
    family = tune2048.Family("kaufer", fix="grid,loss", range=["empty.weight=1:400:log", "smoothness=0:10:linear"])
    assert family.log == [True, False]
    assert family.to_unit([20, 5]) == pytest.approx([0.5, 0.5])
    assert family.from_unit([0.5, 7]) == pytest.approx([20, 10])


@pytest.mark.parametrize("vector", [[1], [1, float("nan")]])
def test_a_bad_vector_is_refused(vector):
    family = tune2048.Family("empty")
    for use in (family.score, family.from_unit):
        with pytest.raises(ValueError, match="takes 2 finite numbers"):
            use(vector)


def test_a_vector_is_not_saved_over_a_result():
    best = tune2048.tune(**SMALL_RUN, out="run").best
    before, family = best.read_bytes(), tune2048.Family("kaufer", depth=1)
    with pytest.raises(ValueError, match=r"best\.json"):
        family.save(family.start, best)
    assert best.read_bytes() == before
