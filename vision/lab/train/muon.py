"""The Muon optimiser. PyTorch's own works in bfloat16, which many processors only emulate."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _WEIGHT_DECAY = 0.9, 0.02


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], lr: float) -> None:
        super().__init__(matrices, {"lr": lr})

    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            drift = self.state[matrix].setdefault("drift", torch.zeros_like(matrix))
            drift.lerp_(matrix.grad, 1 - _MOMENTUM)
            change = _orthogonal(matrix.grad.lerp(drift, _MOMENTUM))
            matrix.data -= group["lr"] * (change + _WEIGHT_DECAY * matrix.data)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps, which bring every singular value near to 1."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
