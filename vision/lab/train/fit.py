"""Renders the training set, then trains the networks, on two cores if it may use two."""

import itertools
import math
import multiprocessing
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from vision.arrays import Array
from vision.lab.train import networks
from vision.lab.train.dataset import Dataset, render_shard
from vision.lab.train.export import export, restore
from vision.lab.train.muon import Muon
from vision.read.networks import Finder

SHARDS = 140
# A third quicker where the processor has it, and many times slower where it is emulated.
_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@dataclass(frozen=True)
class Job:
    name: str
    network: Callable[[], nn.Sequential]
    example: Callable[[Dataset], tuple[Array, Array]]
    loss: Callable[[Tensor, Tensor], Tensor]
    batch: int
    steps: int
    part: tuple[float, float] = (0, 1)  # the share of the steps to take in this stage


@dataclass(frozen=True)
class Run:
    """One training. The same run on the same kind of processor gives the same weights."""

    out: Path
    effort: float = 1.0  # scales the scenes and the steps
    start: Path | None = None  # weights to go on from
    seed: int = 0

    @property
    def shards(self) -> int:
        return max(round(SHARDS * self.effort), 1)


FACE = Job("face", networks.face, Dataset.face_example, networks.face_loss, 96, 18_000)
FINDER = Job("finder", networks.finder, Dataset.finder_example, networks.finder_loss, 32, 18_000)
PIPS = Job("pips", networks.pips, Dataset.pip_example, networks.pips_loss, 64, 10_000)
# The face network goes on to learn from the finder's mistakes. The split keeps both cores busy.
STAGES = ((replace(FACE, part=(0, 0.63)), FINDER), (replace(FACE, part=(0.63, 1)), PIPS))


def train(run: Run) -> None:
    """Writes finder.onnx, face.onnx and pips.onnx."""
    run.out.mkdir(parents=True, exist_ok=True)
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Stops glibc from handing every tensor back to the kernel, which costs a fifth of the time.
    os.environ["MALLOC_MMAP_THRESHOLD_"] = os.environ["MALLOC_TRIM_THRESHOLD_"] = str(2**30)
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory(dir=run.out) as scratch,
        ProcessPoolExecutor(min(cv2.getNumberOfCPUs(), 2), spawn, cv2.setNumThreads, (1,)) as pool,
    ):
        rendered = pool.map(partial(render_shard, Path(scratch), run.seed), range(run.shards))
        list(tqdm(rendered, "rendering", run.shards, disable=None))
        for stage in STAGES:
            list(pool.map(partial(fit, Path(scratch), run), stage))


def fit(scenes: Path, run: Run, job: Job) -> None:
    jobs = list(itertools.chain(*STAGES))
    seed = run.seed * len(jobs) + jobs.index(job)
    torch.manual_seed(seed)
    data, network = Dataset(scenes, run.shards, seed), job.network()
    steps = max(round(job.steps * run.effort), 2)
    first, last = (round(share * steps) for share in job.part)
    checkpoint = scenes / f"{job.name}.pt"
    if first:
        network.load_state_dict(torch.load(checkpoint))
        data.learn_mistakes_of(Finder(run.out))
    elif run.start:
        restore(network, run.start / f"{job.name}.onnx", batch_of(job, data, 8 * job.batch)[0])
        if job.name == FACE.name:
            data.learn_mistakes_of(Finder(run.start))
    pace = min(math.sqrt(run.effort), 1) if run.start else 1  # a short run must not forget
    kernels = [p for p in network.parameters() if p.ndim == 2]
    others = [p for p in network.parameters() if p.ndim != 2]
    optimisers = (
        Muon(kernels, lr=0.012 * pace),
        torch.optim.AdamW(others, lr=0.005 * pace, weight_decay=0.005, fused=True),
    )
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            o, lambda n: min((n + 1) / 100, 1.25 * (1 - (first + n) / steps), 1)
        )
        for o in optimisers
    ]
    for _ in tqdm(range(first, last), job.name, position=seed % 2, disable=None):
        images, targets = batch_of(job, data, job.batch)
        with torch.autocast("cpu", enabled=_BFLOAT16):
            outputs = network(images)
        loss = job.loss(outputs.float(), targets)
        network.zero_grad()
        torch.autograd.backward(loss)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
    torch.save(network.state_dict(), checkpoint)
    export(network, run.out / f"{job.name}.onnx")


def batch_of(job: Job, data: Dataset, size: int) -> tuple[Tensor, Tensor]:
    images, targets = zip(*(job.example(data) for _ in range(size)), strict=True)
    return (
        torch.from_numpy(np.stack(images)).permute(0, 3, 1, 2),
        torch.from_numpy(np.stack(targets)).float(),
    )
