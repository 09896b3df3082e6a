import numpy as np
import pytest

from vision.lab.render.scene import Recipe
from vision.lab.train import dataset, examples
from vision.lab.train.dataset import Dataset, Kind
from vision.read import inputs, pips


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("scenes")


@pytest.fixture(scope="module")
def data(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dataset, "RECIPE", Recipe(count=6, logo=0.2))
        data = Dataset(folder)
        for _ in range(2):
            data.grow(5, 0, None)
    return data


def test_the_pip_network_is_taught_as_many_pips_as_the_face_has_and_none_for_a_logo(data):
    rng, taught = np.random.default_rng(0), set()
    for place in data.places[data.places["kind"] == Kind.OPEN]:
        scene = data.scenes[place["scene"]]
        die = scene.dice[place["die"]]
        _, heat = examples.for_pips(scene, place["die"], place["spot"], rng)
        counted = pips.count(heat, np.full(2, len(heat) / 2)).chances.argmax()
        assert counted == (inputs.LOGO if die.logo else die.pose.face - 1)
        taught.add(counted)
    assert len(taught) == 7


def test_each_kind_keeps_its_share_and_hard_examples_come_oftener_unless_illegible(folder, data):
    data = Dataset(folder, data.places.copy())
    dice, floors = (np.flatnonzero(data.places["kind"] == kind) for kind in (Kind.DIE, Kind.FLOOR))
    for rows in (dice, floors):
        data.remember(rows, np.array([20, 3, *[1] * (len(rows) - 2)]))
    rows = data.choose({Kind.DIE: 0.75, Kind.FLOOR: 0.25}, 20_000, np.random.default_rng(0))
    assert np.isin(rows, dice).mean() == pytest.approx(0.75, abs=0.02)
    shown = np.bincount(rows)
    assert shown[floors[0]] > 4 * shown[floors[2]] > 0
    assert shown[dice[1]] > 2 * shown[dice[2]] > 2 * shown[dice[0]] > 0
