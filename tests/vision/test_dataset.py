from dataclasses import replace

import pytest

from vision import pips
from vision.render.scene import ORDINARY
from vision.train import dataset


@pytest.fixture(scope="module")
def heat_maps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dataset, "SHARD", 4)
        patch.setattr(dataset, "_RECIPE", replace(ORDINARY, blank=0.3))
        dataset.render_shard(folder, 0)
    examples = dataset.Dataset(folder, 1, 0)
    return [examples.pip_example()[1] for _ in range(300)]


def test_the_pip_network_is_taught_every_face_and_that_a_symbol_has_no_pips(heat_maps):
    assert {len(pips.locate(heat, 0.5)) for heat in heat_maps} == set(range(7))
