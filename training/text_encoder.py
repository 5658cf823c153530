"""A BERT encoder over packed rows, written for speed in bfloat16 on a CPU."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from training.batches import Batch
from whichsense.model.pieces import DEFINITION, WINDOW

_NOISE_POOL = 1 << 23


class Layer(nn.Module):
    def __init__(self, source: nn.Module) -> None:
        super().__init__()
        attention = source.attention.self
        parts = (attention.query, attention.key, attention.value)
        self.heads = attention.num_attention_heads
        self.query_key_value = nn.Linear(attention.query.in_features, 3 * attention.all_head_size)
        self.query_key_value.weight.data = torch.cat([part.weight.data for part in parts])
        self.query_key_value.bias.data = torch.cat([part.bias.data for part in parts])
        self.mix = source.attention.output.dense
        self.mix_norm = source.attention.output.LayerNorm
        self.widen = source.intermediate.dense
        self.narrow = source.output.dense
        self.narrow_norm = source.output.LayerNorm

    def attend(self, states: Tensor, mask: Tensor) -> Tensor:
        # Plain products: the fused attention's backward pass is several times slower on a CPU.
        rows, length, width = states.shape
        parts = self.query_key_value(states).view(rows, length, 3, self.heads, -1)
        query, key, value = parts.permute(2, 0, 3, 1, 4).flatten(1, 2).unbind()
        scores = torch.baddbmm(mask, query, key.mT, alpha=query.shape[-1] ** -0.5)
        mixed = torch.bmm(scores.softmax(-1), value).view(rows, self.heads, length, -1)
        return self.mix(mixed.transpose(1, 2).reshape(rows, length, width))


class TextEncoder(nn.Module):
    def __init__(self, base: str, dropout: float) -> None:
        super().__init__()
        source = AutoModel.from_pretrained(base)
        embeddings = source.embeddings
        self.width = source.config.hidden_size
        self.pieces = embeddings.word_embeddings.requires_grad_(requires_grad=False)
        self.positions = nn.Parameter(embeddings.position_embeddings.weight.data[:WINDOW].clone())
        first_type = embeddings.token_type_embeddings.weight.data[0]
        self.types = nn.Parameter(first_type.repeat(DEFINITION + 1, 1))
        self.norm = embeddings.LayerNorm
        self.layers = nn.ModuleList(map(Layer, source.encoder.layer))
        noise = (torch.rand(_NOISE_POOL) >= dropout) / (1 - dropout)
        self.register_buffer("noise", noise, persistent=False)

    def forward(self, batch: Batch) -> Tensor:
        """The state of every piece, rows laid end to end."""
        states = self.pieces(batch.ids) + functional.embedding(batch.positions, self.positions)
        types = functional.one_hot(batch.types, len(self.types)).to(states.dtype) @ self.types
        states = self._drop(self.norm(states + types))
        apart = batch.windows[:, :, None] != batch.windows[:, None, :]
        mask = (apart * -1e4).to(states.dtype).repeat_interleave(self.layers[0].heads, 0)
        for layer in self.layers:
            states = layer.mix_norm(states + self._drop(layer.attend(states, mask)))
            wide = functional.gelu(layer.widen(states))
            states = layer.narrow_norm(states + self._drop(layer.narrow(wide)))
        return states.flatten(0, 1)

    def _drop(self, states: Tensor) -> Tensor:
        """Dropout from a random slice of fixed noise: fresh noise would cost a tenth of a step."""
        if not self.training:
            return states
        start = int(torch.randint(_NOISE_POOL - states.numel(), ()))
        return states * self.noise[start : start + states.numel()].view_as(states)
