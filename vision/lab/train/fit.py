"""One training run, from nothing, in rounds. It can be stopped, and goes on from the last round."""

import ctypes
import platform
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from vision.arrays import Array, Random
from vision.lab.render.scene import Scene
from vision.lab.train import examples, networks
from vision.lab.train.calibrate import calibrate
from vision.lab.train.dataset import CALIBRATION, TRAINING, Dataset, Kind, any_scene
from vision.lab.train.muon import Muon
from vision.read import inputs

ROUNDS = 22
GROWING = 14  # the rounds that begin by rendering more scenes
SCENES = 2100  # in each of those
_CALIBRATING = 700  # scenes
# Twice as quick where the processor has it, and many times slower where it is emulated.
_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@dataclass(frozen=True)
class Job:
    name: str
    network: Callable[[], nn.Module]
    channels: int
    example: Callable[[Scene, int, Array, Random], tuple[Array, Array]]
    shares: Mapping[Kind, float]
    loss: Callable[[Tensor, Tensor], Tensor]
    batch: int
    steps: int  # in a round


_FACE_SHARES = {
    Kind.DIE: 0.51,
    Kind.LOGO: 0.07,
    Kind.STACKED: 0.05,
    Kind.HIDDEN: 0.04,
    Kind.MISTAKE: 0.17,
    Kind.SOLID: 0.08,
    Kind.FLOOR: 0.04,
    Kind.BESIDE: 0.04,
}
_SCENES, _OPEN_DICE = {Kind.SCENE: 1}, {Kind.OPEN: 1}
JOBS = (
    Job("finder", networks.finder, 3, examples.for_finder, _SCENES, networks.finder_loss, 32, 750),
    Job("face", networks.Face, 4, examples.for_face, _FACE_SHARES, networks.face_loss, 96, 1500),
    Job("pips", networks.pips, 4, examples.for_pips, _OPEN_DICE, networks.pips_loss, 64, 550),
)


@dataclass(frozen=True)
class Run:
    """The same run on the same kind of processor gives the same weights, stopped or not."""

    out: Path
    effort: float = 1.0  # scales the scenes and the steps
    seed: int = 0

    @property
    def scratch(self) -> Path:
        return self.out / f"unfinished-{self.effort:g}-{self.seed}"

    def scaled(self, count: int) -> int:
        return max(round(count * self.effort), 1)


class Learner:
    """One network and its optimisers."""

    def __init__(self, job: Job) -> None:
        self.job, self.network = job, job.network()
        kernels: list[Tensor] = []
        others: list[Tensor] = []
        for parameter in self.network.parameters():
            if parameter.ndim == 4:
                parameter.data = parameter.data.contiguous(memory_format=torch.channels_last)
            inner = parameter.ndim == 4 and parameter.shape[-1] > 1
            (kernels if inner else others).append(parameter)
        self._optimisers = (
            Muon(kernels, lr=0.01),
            torch.optim.AdamW(others, lr=0.004, weight_decay=0.01, fused=True),
        )
        self.parts = (self.network, *self._optimisers)

    def learn(self, data: Dataset, steps: range, total: int, rng: Random) -> None:
        self.network.train()
        chosen = data.choose(self.job.shares, len(steps) * self.job.batch, rng)
        for step, rows in zip(steps, chosen.reshape(len(steps), -1), strict=True):
            images, targets = self._batch(data, rows, rng)
            with torch.autocast("cpu", enabled=_BFLOAT16):
                outputs = self.network(images)
            losses = self.job.loss(outputs.float(), targets)
            self.network.zero_grad()
            torch.autograd.backward(losses.mean())
            pace = min((step + 1) / 100, 1.1 * (1 - step / total), 1)
            for optimiser in self._optimisers:
                optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * pace
                with torch.autocast("cpu", enabled=_BFLOAT16):
                    optimiser.step()
            data.remember(rows, losses.detach().numpy())

    def answer(self, image: Array) -> Array:
        """The network's output for one image with its channels last."""
        with torch.no_grad():
            output = self.network.eval()(torch.from_numpy(image[None]).permute(0, 3, 1, 2))
        return np.ascontiguousarray(output[0].numpy())

    def export(self, folder: Path) -> None:
        image = torch.zeros(2, self.job.channels, inputs.CLOSE_UP_PX, inputs.CLOSE_UP_PX)
        free = {0: "batch", 2: "rows", 3: "columns"} if self.job.channels == 3 else {0: "batch"}
        if self.job.name == "pips":
            margin = inputs.PIP_MARGIN
            image = image[..., margin:-margin, margin:-margin].contiguous()
        program = torch.onnx.export(
            self.network.eval(), (image,), dynamic_shapes=(free,), verbose=False
        )
        assert program
        for node in program.model.graph:
            node.metadata_props.clear()  # stack traces, with this machine's paths
        program.save(folder / f"{self.job.name}.onnx")

    def _batch(self, data: Dataset, rows: Array, rng: Random) -> tuple[Tensor, Tensor]:
        places = data.places[rows]
        columns = zip(places["scene"], places["die"], places["spot"].astype(float), strict=True)
        made = [self.job.example(data.scenes[n], die, spot, rng) for n, die, spot in columns]
        images, targets = (torch.from_numpy(np.stack(each)) for each in zip(*made, strict=True))
        return images.permute(0, 3, 1, 2), targets.float()


def train(run: Run) -> None:
    """Writes finder.onnx, face.onnx, pips.onnx and odds.json."""
    run.scratch.mkdir(parents=True, exist_ok=True)
    _keep_freed_memory()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(run.seed)
    learners, checkpoint = [Learner(job) for job in JOBS], run.scratch / "checkpoint.pt"
    parts = [part for learner in learners for part in learner.parts]
    done, places = 0, None
    if checkpoint.exists():
        done, places, states = torch.load(checkpoint, weights_only=False)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    data = Dataset(run.scratch, places)
    for number in tqdm(range(done, ROUNDS), "rounds", ROUNDS, initial=done, disable=None):
        _round(run, number, learners, data)
        draft = checkpoint.with_suffix(".draft")
        torch.save((number + 1, data.places, [part.state_dict() for part in parts]), draft)
        draft.replace(checkpoint)
    for learner in learners:
        learner.export(run.out)
    seeds = ([CALIBRATION, run.seed, n] for n in range(max(run.scaled(_CALIBRATING), 50)))
    calibrate(run.out, (any_scene(np.random.default_rng(seed)) for seed in seeds))
    shutil.rmtree(run.scratch)


def _keep_freed_memory() -> None:
    """Stops glibc from handing every tensor back to the kernel, which costs a fifth of the time."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 2**30)
        ctypes.CDLL(None).mallopt(mmap_threshold, 2**25)


def _round(run: Run, number: int, learners: list[Learner], data: Dataset) -> None:
    if number < GROWING:
        data.grow(run.scaled(SCENES), run.seed, learners[0].answer if number else None)
    for index, learner in enumerate(learners):
        count = run.scaled(learner.job.steps)
        rng = np.random.default_rng([TRAINING, run.seed, number, index + 1])
        learner.learn(data, range(number * count, (number + 1) * count), ROUNDS * count, rng)
