import pytest

from vision.lab.render.scene import Recipe
from vision.read.reader import Reader

for package in ("torch", "onnxscript", "skimage"):
    pytest.importorskip(package, reason="needs the `train` extra")

from vision.lab.train import dataset, fit  # noqa: E402


class Stopped(Exception):
    pass


@pytest.mark.filterwarnings("ignore::FutureWarning")  # PyTorch's exporter, about its own insides
def test_a_run_that_is_stopped_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fit, "ROUNDS", 3)
    monkeypatch.setattr(dataset, "RECIPE", Recipe(count=5, stock=True))
    whole, broken = (fit.Run(tmp_path / name, effort=0.001) for name in ("whole", "broken"))
    fit.train(whole)

    learn, begun = fit.Learner.learn, []

    def stop_in_the_second_round(learner, data, steps, *rest):
        begun.append(steps.start)
        if len(begun) == len(fit.JOBS) + 2:
            raise Stopped
        learn(learner, data, steps, *rest)

    monkeypatch.setattr(fit.Learner, "learn", stop_in_the_second_round)
    with pytest.raises(Stopped):
        fit.train(broken)
    fit.train(broken)

    assert begun.count(0) == len(fit.JOBS)  # the first round was not done again
    files = [{f.name: f.read_bytes() for f in run.out.iterdir()} for run in (whole, broken)]
    assert files[0] == files[1]
    Reader(broken.out)
