import cv2
import pytest

from vision.lab.render.scene import Recipe
from vision.lab.train import dataset
from vision.read import pips
from vision.read.networks import WEIGHTS


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dataset, "SHARD", 8)
        patch.setattr(
            dataset, "_RECIPE", Recipe(count=6, logo=0.3, solids=1, clutter=1, stacked=0.5)
        )
        dataset.render_shard(folder, 0, 0)
    return dataset.Dataset(folder, 1, 0)


def test_the_pip_network_is_taught_every_face_and_that_a_logo_has_no_pips(examples):
    heat_maps = [examples.pip_example()[1] for _ in range(300)]
    assert {len(pips.locate(heat, 0.5)) for heat in heat_maps} == set(range(7))


@pytest.mark.parametrize("name", ["FINDER", "FACE", "PIPS"])
def test_training_goes_on_from_just_what_the_shipped_weights_compute(examples, name):
    pytest.importorskip("torch")
    from vision.lab.train import export, fit

    job = getattr(fit, name)
    path, network = WEIGHTS / f"{job.name}.onnx", job.network()
    images, _ = fit.batch_of(job, examples, 16)
    export.restore(network, path, images)
    shipped = cv2.dnn.readNetFromONNX(str(path))
    shipped.setInput(images.contiguous().numpy())
    assert network(images).detach().numpy() == pytest.approx(shipped.forward(), abs=0.1)
