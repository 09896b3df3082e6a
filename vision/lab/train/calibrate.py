"""Fits the odds that turn the finished networks' outputs into chances, on scenes new to them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from vision.arrays import Array
from vision.lab.render.scene import Scene
from vision.lab.train.dataset import outcome_at
from vision.read import examination, odds
from vision.read.networks import Networks, softmax
from vision.read.odds import Evidence, Odds
from vision.read.reader import WORTH_A_LOOK

_DIE_PX = 40
_RIDGE = 0.1  # keeps a coefficient finite where the scenes never contradict it
Case = tuple[Evidence, int]  # and what is truly there


def calibrate(weights: Path, scenes: Iterable[Scene]) -> None:
    networks, glances = Networks(weights), []
    for scene in scenes:
        spots = networks.find(scene.image, _DIE_PX, WORTH_A_LOOK)
        glances.append((scene, examination.glance(networks, scene.image, spots)))
    first = _fitted([case for scene, seen in glances for case in _cases(scene, seen)])
    studied = []
    for scene, seen in glances:
        doubtful = [each for each in seen if examination.needs_study(each, first.chances(each))]
        studied += _cases(scene, examination.study(networks, scene.image, doubtful))
    fitted = {"glance": asdict(first), "thorough": asdict(_fitted(studied))}
    (weights / odds.FILE).write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")


def _cases(scene: Scene, seen: Sequence[Evidence]) -> list[Case]:
    truths = ((each, outcome_at(scene, each.look.spot.x, each.look.spot.y)) for each in seen)
    return [(each, truth) for each, truth in truths if truth is not None]


def _fitted(cases: Sequence[Case]) -> Odds:
    dice = [(each.for_faces(), truth - 1) for each, truth in cases if truth]
    face = _regression(dice)
    rows = ((each.for_a_die(softmax(each.for_faces() @ face)), truth) for each, truth in cases)
    return Odds(
        face, _regression([(np.array([row * 0, row]), min(truth, 1)) for row, truth in rows])
    )


def _regression(choices: Sequence[tuple[Array, int]]) -> list[float]:
    """Each choice is a row of features for every outcome, and the number of the true one."""
    features = torch.from_numpy(np.array([rows for rows, _ in choices]))
    truths = torch.tensor([truth for _, truth in choices])
    coefficients = torch.zeros(features.shape[-1], dtype=features.dtype, requires_grad=True)
    optimiser = torch.optim.LBFGS([coefficients], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        surprise = functional.cross_entropy(features @ coefficients, truths, reduction="sum")
        total = surprise + _RIDGE * coefficients.square().sum()
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)
    return [round(each, 4) for each in coefficients.tolist()]
