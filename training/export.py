"""Write a trained network as a model folder: a fused int8 ONNX graph and int8 sense vectors."""

import hashlib
import shutil
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from training.network import Network
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array, new_folder, write_store
from whichsense.model.encoder import FORMAT_VERSION
from whichsense.model.pieces import MEANING

_MICROSOFT = "com.microsoft"
_WHITENING_POWER = 0.25
_WEIGHT_RANGE = 63
"""Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which eight would overflow."""


def export(
    network: Network, lexicon: Lexicon, tokenizer: Path, settings: dict[str, float], folder: Path
) -> None:
    with torch.no_grad():
        network.cpu().eval()
        chunks = torch.arange(len(lexicon)).split(4096)
        vectors, _ = _quantised(torch.cat([network.table(chunk) for chunk in chunks]), 127, 1)
        graph = _Graph().of(network).SerializeToString()
    scales = 1 / np.linalg.norm(vectors.astype(np.float32), axis=1)
    whitening = _whitening(vectors * scales[:, None], network.recipe.learned_dimensions)
    manifest = {
        "kind": "model",
        "format": FORMAT_VERSION,
        "digest": hashlib.sha256(graph + vectors.tobytes() + repr(settings).encode()).hexdigest()[
            :8
        ],
        "lexicon": lexicon.ids_digest,
        "settings": settings,
    }
    shutil.rmtree(folder, ignore_errors=True)
    with new_folder(folder) as draft:
        (draft / "encoder.onnx").write_bytes(graph)
        shutil.copy(tokenizer, draft / "tokenizer.json")
        write_store(
            draft,
            manifest,
            {"vectors": vectors, "scales": scales, **whitening},
        )


def _whitening(vectors: Array, learned: int) -> dict[str, Array]:
    """The mean vector, and a map that keeps the fixed part and partly evens out its variances."""
    variances, axes = np.linalg.eigh(np.cov(vectors[:, learned:].T))
    whitening = np.pad(
        axes / np.maximum(variances, 1e-6) ** _WHITENING_POWER, ((learned, 0), (0, 0))
    )
    return {"centre": vectors.mean(0), "whitening": whitening.astype(np.float32)}


def _quantised(values: Tensor, top: int, axis: int) -> tuple[Array, Array]:
    scales = values.abs().amax(axis, keepdim=True).clamp(min=1e-12) / top
    return (values / scales).round().to(torch.int8).numpy(), scales.squeeze(axis).numpy()


class _Graph:
    """Built by hand from onnxruntime's fused operators, so no exporter has to find them."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def of(self, network: Network) -> onnx.ModelProto:
        encoder = network.encoder
        table, scales = _quantised(encoder.pieces.weight, 127, 1)
        pieces = self._op("Cast", self._op("Gather", table, "ids"), to=TensorProto.FLOAT)
        pieces = self._op("Mul", pieces, self._op("Gather", scales[:, None], "ids"))
        pieces = self._op("Add", pieces, self._op("Gather", encoder.positions, "positions"))
        states = self._norm(pieces, self._op("Gather", encoder.types, "types"), encoder.norm)
        for layer in encoder.layers:
            joint = self._dense(states, layer.query_key_value)
            parts = [f"{joint}.{name}" for name in "qkv"]
            self._nodes.append(helper.make_node("Split", [joint], parts, axis=2))
            mixed = self._op("MultiHeadAttention", *parts, num_heads=layer.heads, domain=_MICROSOFT)
            states = self._norm(states, self._dense(mixed, layer.mix), layer.mix_norm)
            wide = self._op("Gelu", self._dense(states, layer.widen), domain=_MICROSOFT)
            states = self._norm(states, self._dense(wide, layer.narrow), layer.narrow_norm)
        states = self._op("Slice", states, np.array([1]), np.array([-1]), np.array([1]))
        scale = torch.ones(network.words.out_features)
        scale[MEANING] = network.log_scale.exp()
        self._head("words", states, network.words, scale)
        pooled = self._op("ReduceMean", states, axes=[1], keepdims=0)
        self._head("definition", pooled, network.definitions, torch.ones(1))

        shapes = {"ids": [1, "n"], "types": [1, "n"], "positions": ["n"]}
        inputs = [helper.make_tensor_value_info(n, TensorProto.INT64, s) for n, s in shapes.items()]
        outputs = [
            helper.make_tensor_value_info(n, TensorProto.FLOAT, None)
            for n in ("words", "definition")
        ]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _dense(self, states: str, linear: nn.Linear) -> str:
        weights, scales = _quantised(linear.weight.T, _WEIGHT_RANGE, 0)
        return self._op(
            "DynamicQuantizeMatMul", states, weights, scales, "", linear.bias, domain=_MICROSOFT
        )

    def _norm(self, states: str, added: str, norm: nn.LayerNorm) -> str:
        # The fused SkipLayerNormalization is not vectorised, and would take a third of the time.
        total = self._op("Add", states, added)
        return self._op("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def _head(self, name: str, states: str, linear: nn.Linear, scale: Tensor) -> None:
        self._op("Add", self._op("MatMul", states, linear.weight.T * scale), linear.bias * scale)
        self._nodes[-1].output[0] = name

    def _op(self, kind: str, *inputs: str | Tensor | Array, **attributes: object) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: Tensor | Array) -> str:
        array = value.detach().numpy() if isinstance(value, Tensor) else value
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return self._constants[-1].name
