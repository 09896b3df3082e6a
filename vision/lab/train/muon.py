"""The Muon optimiser for convolutions. PyTorch's own takes only matrices."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _WEIGHT_DECAY = 0.9, 0.02


class Muon(torch.optim.Optimizer):
    def __init__(self, kernels: Iterable[Tensor], lr: float) -> None:
        super().__init__(kernels, {"lr": lr})

    def step(self) -> None:
        (group,) = self.param_groups
        for kernel in group["params"]:
            drift = self.state[kernel].setdefault("drift", torch.zeros_like(kernel))
            drift.lerp_(kernel.grad, 1 - _MOMENTUM)
            ahead = kernel.grad.lerp(drift, _MOMENTUM).permute(0, 2, 3, 1)
            change = _orthogonal(ahead.flatten(1)).view(ahead.shape).permute(0, 3, 1, 2)
            kernel.data.mul_(1 - group["lr"] * _WEIGHT_DECAY).sub_(change, alpha=group["lr"])


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps, which bring every singular value near to 1."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
