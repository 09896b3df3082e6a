"""Trains the network that tells hands and dice from shadows, from nothing, in a few minutes.

python -m vision.lab.hands
"""

import warnings
from argparse import ArgumentParser
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval

from vision.lab.hands.scenes import SIDE, Scene
from vision.track import foreground
from vision.track.picture import light_of, middle, steepness

_BATCH = 16
_HELD_OUT = 400
_WORTH = torch.tensor([1.0, 3.0, 8.0])[:, None, None]  # of a hand, a die and a die's middle


class Network(nn.Module):  # type: ignore[misc]
    """A narrow branch sees outlines, and a coarse one a dozen dice around."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_layer(8, 16, size=4, stride=2), _layer(16, 16))
        self.far = nn.Sequential(
            _layer(16, 24, size=4, stride=2),
            _layer(24, 24),
            _layer(24, 24, dilation=2),
            _layer(24, 16, dilation=3),
            nn.Upsample(scale_factor=2),
        )
        self.both = nn.Sequential(_layer(16, 16), nn.Conv2d(16, 4 * len(_WORTH), 1))

    def forward(self, maps: Tensor) -> Tensor:
        """Four channels for each map, one for each cell of a square: OpenCV 4 cannot shuffle."""
        near = self.near(maps)
        return self.both(near + self.far(near))


def _layer(into: int, out: int, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(into, out, size, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(out), nn.ReLU(inplace=True))


def examples(count: int, seed: int) -> Tensor:
    """The inputs and then the truths, as the channels of each example."""
    rng, half = np.random.default_rng(seed), SIDE // 2
    made = np.empty((count, half, half, 8 + len(_WORTH)), np.float16)
    for example in made:
        then, now, truth = Scene(rng).pair()
        floor, light = light_of(then), light_of(now)
        change = light - floor
        lit = change[truth[..., 0] < 0.5] if rng.random() < 0.8 else change[::5, ::5]
        change -= middle(lit.reshape(-1, 3)) if lit.size else 0
        maps = foreground.network_input(change, light, steepness(light), steepness(floor))
        example[:] = np.dstack([maps, cv2.resize(truth, (half, half)).clip(0, 1)])
    return torch.from_numpy(made).permute(0, 3, 1, 2)


def train(data: Tensor, steps: int) -> Network:
    network = Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.012, steps, pct_start=0.1)
    for step in range(steps):
        batch = data[torch.randint(len(data), (_BATCH,))].float()
        batch = batch.flip([axis for axis in (2, 3) if step >> (axis - 2) & 1])
        batch = batch.transpose(2, 3) if step & 4 else batch
        maps = batch[:, :8].contiguous(memory_format=torch.channels_last)
        logits = functional.pixel_shuffle(network(maps), 2)
        loss = functional.binary_cross_entropy_with_logits(logits, batch[:, 8:], _WORTH)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network.eval()  # type: ignore[no-any-return]


def export(network: Network, path: Path) -> None:
    for layer in list(network.modules()):
        if isinstance(layer, nn.Sequential) and isinstance(layer[1], nn.BatchNorm2d):
            layer[0], layer[1] = fuse_conv_bn_eval(layer[0], layer[1]), nn.Identity()
    sizes = {"maps": {2: "height", 3: "width"}}
    with warnings.catch_warnings(action="ignore"):  # the newer exporter needs another library
        example = (torch.zeros(1, 8, 48, 48),)
        torch.onnx.export(
            network,
            example,
            path,
            input_names=["maps"],
            dynamic_axes=sizes,
            opset_version=13,
            dynamo=False,
        )


def main() -> None:
    parser = ArgumentParser(prog="python -m vision.lab.hands", description=__doc__)
    parser.add_argument("--scenes", type=int, default=12_000)
    parser.add_argument("--steps", type=int, default=18_000)
    parser.add_argument("--out", type=Path, default=foreground.WEIGHTS)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    network = train(examples(arguments.scenes, seed=0), arguments.steps)
    unseen = examples(_HELD_OUT, seed=1).float()
    with torch.no_grad():
        said, truth = functional.pixel_shuffle(network(unseen[:, :8]), 2) > 0, unseen[:, 8:] > 0.5
    overlaps = (said & truth).sum((0, 2, 3)) / (said | truth).sum((0, 2, 3))
    print("Overlap with the truth on unseen scenes: hands {:.3f}, dice {:.3f}".format(*overlaps))
    export(network, arguments.out)


if __name__ == "__main__":
    main()
