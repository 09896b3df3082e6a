"""Writes a trained network as ONNX, with batch norm folded into the convolutions."""

from pathlib import Path

import onnx
from onnx import helper, numpy_helper
from torch import Tensor, nn

from vision.train.networks import Conv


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
    image = helper.make_tensor_value_info("x0", real, [1, weights[0].dims[1], "height", "width"])
    result = helper.make_tensor_value_info(f"x{len(nodes)}", real, [1, "maps", "rows", "columns"])
    graph = helper.make_graph(nodes, path.stem, [image], [result], weights)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)]), path)
