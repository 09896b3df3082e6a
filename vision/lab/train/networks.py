"""The three networks and their losses. Only layers that every OpenCV from 4.9 on can run.

Each loss is given for every example in a batch.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.lab.train.examples import IGNORED, LABELS
from vision.read import inputs


def conv(into: int, out: int, side: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = dilation * ((side - 1) // 2)
    convolution = nn.Conv2d(into, out, side, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(out), nn.ReLU(inplace=True))


class Halving(nn.Conv2d):
    """A first layer. PyTorch runs it five times as fast if its kernel is padded to 4 by 4."""

    def __init__(self, into: int, out: int) -> None:
        super().__init__(into, out, 3, stride=2, padding=1, bias=False)

    def forward(self, image: Tensor) -> Tensor:
        kernel = functional.pad(self.weight, (0, 1, 0, 1)) if self.training else self.weight
        return functional.conv2d(image, kernel, stride=2, padding=1)


def stem(into: int, out: int) -> nn.Sequential:
    return nn.Sequential(Halving(into, out), nn.BatchNorm2d(out), nn.ReLU(inplace=True))


def heat_maps(into: int, out: int) -> nn.Conv2d:
    """A last layer that starts out cold, as most of any heat map is."""
    layer = nn.Conv2d(into, out, 1)
    layer.bias = nn.Parameter(torch.full((out,), -4.0))
    return layer


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.change = nn.Sequential(conv(width, width), conv(width, width, dilation=dilation)[:2])

    def forward(self, maps: Tensor) -> Tensor:
        return functional.relu(maps + self.change(maps), inplace=True)


class Face(nn.Module):
    """While it learns it also marks the pips, which teaches it sooner what to count."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(stem(4, 32), conv(32, 64, 3, 2), Residual(64))
        self.coarse = nn.Sequential(conv(64, 80, 3, 2), Residual(80), conv(80, 128, 3, 2))
        self.verdict = nn.Sequential(
            nn.AvgPool2d(3), conv(128, 128, 1), nn.Conv2d(128, inputs.FACE_OUTPUTS, 1)
        )
        self.pips = heat_maps(64, 1)

    def forward(self, image: Tensor) -> Tensor:
        maps = self.fine(image)
        verdict: Tensor = self.verdict(self.coarse(maps))
        if self.training:
            return torch.cat([verdict.flatten(1), self.pips(maps).flatten(1)], 1)
        return verdict


def finder() -> nn.Module:
    return nn.Sequential(
        stem(3, 16), conv(16, 32, 3, 2), Residual(32), Residual(32, 2), nn.Conv2d(32, 4, 1)
    )


def pips() -> nn.Module:
    return nn.Sequential(
        stem(4, 32),
        conv(32, 48, 3, 2),
        Residual(48, 2),
        conv(48, 48, dilation=2),
        heat_maps(48, inputs.PIP_STRIDE**2),
    )


def finder_loss(output: Tensor, target: Tensor) -> Tensor:
    centres, weight, box, box_weight = target[:, 0], target[:, 1], target[:, 2:5], target[:, 5:]
    heat = _heat_loss(output[:, 0], centres) * weight
    misplaced = (output[:, 1:] - box).abs() * box_weight
    return (heat + 0.3 * misplaced.sum(1) + 0.6 * misplaced[:, 2]).sum((1, 2))


def face_loss(output: Tensor, target: Tensor) -> Tensor:
    face, condition = target[:, :2].long().T
    pose, heat = target[:, 2:LABELS], target[:, LABELS:]
    misplaced = (output[:, inputs.TILT.start : inputs.SCALE + 1] - pose).abs().mean(1)
    unmarked = _heat_loss(output[:, inputs.FACE_OUTPUTS :], heat.clamp(min=0)).sum(1)
    return (
        functional.cross_entropy(output[:, inputs.FACE], face, reduction="none") * 1.3
        + functional.cross_entropy(output[:, inputs.CONDITION], condition, reduction="none")
        + misplaced * (condition != inputs.Condition.NOT_A_DIE) * 4
        + unmarked * (heat[:, 0] != IGNORED) * 0.15
    )


def pips_loss(output: Tensor, target: Tensor) -> Tensor:
    heat = functional.pixel_shuffle(output, inputs.PIP_STRIDE)[:, 0]
    return _heat_loss(heat, target).sum((1, 2))


def _heat_loss(logits: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy that all but ignores the cells already right, which are most of them."""
    entropy = functional.binary_cross_entropy_with_logits(logits, target, reduction="none")
    return entropy * ((logits.sigmoid() - target).abs() + 0.02)
