"""Writes a trained network as ONNX, with batch norm folded into the convolutions, and reads it."""

from pathlib import Path

import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from vision.lab.train.networks import Conv

_KERNEL_LENGTH = 2  # about where Muon's weight decay holds a row


def export(network: nn.Sequential, path: Path) -> None:
    nodes: list[onnx.NodeProto] = []
    weights: list[onnx.TensorProto] = []

    def add(operation: str, *tensors: Tensor, **attributes: list[int]) -> None:
        names = [f"weight{len(weights) + n}" for n in range(len(tensors))]
        for name, tensor in zip(names, tensors, strict=True):
            weights.append(numpy_helper.from_array(tensor.detach().contiguous().numpy(), name))
        node = helper.make_node(operation, [f"x{len(nodes)}", *names], [f"x{len(nodes) + 1}"])
        node.attribute.extend(helper.make_attribute(*pair) for pair in attributes.items())
        nodes.append(node)

    for layer in network:
        if isinstance(layer, Conv):
            norm = layer.norm.state_dict()
            gain = norm["weight"] / (norm["running_var"] + layer.norm.eps).sqrt()
            add(
                "Conv",
                layer.weight() * gain[:, None, None, None],
                norm["bias"] - norm["running_mean"] * gain,
                kernel_shape=[3, 3],
                strides=[layer.stride] * 2,
                dilations=[layer.dilation] * 2,
                pads=[layer.dilation] * 4,
            )
            add("Relu")
        elif isinstance(layer, nn.Conv2d):
            add("Conv", *layer.parameters(), kernel_shape=[1, 1])
        else:
            add("GlobalAveragePool")

    real = onnx.TensorProto.FLOAT
    image = helper.make_tensor_value_info(
        "x0", real, ["batch", weights[0].dims[1], "height", "width"]
    )
    result = helper.make_tensor_value_info(
        f"x{len(nodes)}", real, ["batch", "maps", "rows", "columns"]
    )
    graph = helper.make_graph(nodes, path.stem, [image], [result], weights)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)]), path)


def restore(network: nn.Sequential, path: Path, images: Tensor) -> None:
    """Makes the network compute what the file does. Batch norm is unfolded on typical `images`.

    Outputs that the file lacks start out near to never.
    """
    stored = (torch.tensor(numpy_helper.to_array(t)) for t in onnx.load(path).graph.initializer)
    network.requires_grad_(False)
    for layer in network:
        if isinstance(layer, Conv):
            rows, bias = next(stored).permute(0, 2, 3, 1).flatten(1), next(stored)
            gain = rows.norm(dim=1).clamp(min=1e-9) / _KERNEL_LENGTH
            layer.kernel.copy_(rows / gain[:, None])
            variance, mean = torch.var_mean(layer.convolve(images), dim=(0, 2, 3))
            layer.norm.weight.copy_(gain * (variance + layer.norm.eps).sqrt())
            layer.norm.bias.copy_(bias + gain * mean)
        elif isinstance(layer, nn.Conv2d):
            for parameter, fresh in zip(layer.parameters(), (0, -3), strict=True):
                known = next(stored)
                parameter.fill_(fresh)[: len(known)] = known
        images = layer(images)
    network.requires_grad_(True)
