"""The three networks and their losses. Only layers that every OpenCV from 4.11 on can run."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.read import inputs


class Conv(nn.Module):
    """Convolution, batch norm and ReLU. The kernel is stored as a matrix, which Muon needs."""

    def __init__(self, into: int, out: int, stride: int = 1, dilation: int = 1) -> None:
        super().__init__()
        self.kernel = nn.Parameter(torch.randn(out, into * 9) / math.sqrt(into * 9))
        self.norm = nn.BatchNorm2d(out)
        self.stride, self.dilation = stride, dilation

    def weight(self) -> Tensor:
        return self.kernel.view(len(self.kernel), 3, 3, -1).permute(0, 3, 1, 2)

    def convolve(self, image: Tensor) -> Tensor:
        spread = self.dilation
        return functional.conv2d(image, self.weight(), None, self.stride, spread, spread)

    def forward(self, image: Tensor) -> Tensor:
        return functional.relu(self.norm(self.convolve(image)), inplace=True)


def finder() -> nn.Sequential:
    return nn.Sequential(
        Conv(3, 16, 2),
        Conv(16, 32, 2),
        Conv(32, 32),
        Conv(32, 32),
        Conv(32, 32, dilation=2),
        Conv(32, 32),
        nn.Conv2d(32, 4, 1),
    )


def face() -> nn.Sequential:
    return nn.Sequential(
        Conv(4, 32, 2),
        Conv(32, 32),
        Conv(32, 64, 2),
        Conv(64, 64),
        Conv(64, 96, 2),
        Conv(96, 96),
        Conv(96, 128, 2),
        nn.AdaptiveAvgPool2d(1),
        nn.Conv2d(128, inputs.FACE_OUTPUTS, 1),
    )


def pips() -> nn.Sequential:
    return nn.Sequential(
        Conv(4, 32, 2),
        Conv(32, 48, 2),
        Conv(48, 48),
        Conv(48, 48, dilation=2),
        Conv(48, 48, dilation=2),
        Conv(48, 48),
        nn.Conv2d(48, inputs.PIP_STRIDE**2, 1),
    )


def finder_loss(output: Tensor, target: Tensor) -> Tensor:
    centres, weight, box, box_weight = target[:, 0], target[:, 1], target[:, 2:5], target[:, 5:]
    heat = _heat_loss(output[:, 0], centres) * weight
    misplaced = (output[:, 1:] - box).abs() * box_weight
    return (heat.sum() + 0.3 * misplaced.sum() + 0.6 * misplaced[:, 2].sum()) / len(output)


def face_loss(output: Tensor, target: Tensor) -> Tensor:
    output, labels = output.flatten(1), target[:, :2].long()
    is_die = labels[:, 1:] != inputs.Condition.NOT_A_DIE
    pose_error = (output[:, inputs.TILT.start : inputs.SCALE + 1] - target[:, 2:]).abs() * is_die
    return (
        functional.cross_entropy(output[:, inputs.FACE], labels[:, 0])
        + functional.cross_entropy(output[:, inputs.CONDITION], labels[:, 1]) * 0.7
        + pose_error.mean() * 4
    )


def pips_loss(output: Tensor, target: Tensor) -> Tensor:
    heat = functional.pixel_shuffle(output, inputs.PIP_STRIDE)[:, 0]
    return _heat_loss(heat, target).sum() / len(output)


def _heat_loss(logits: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy that all but ignores the cells already right, which are most of them."""
    entropy = functional.binary_cross_entropy_with_logits(logits, target, reduction="none")
    return entropy * ((logits.sigmoid() - target).abs() + 0.02)
