"""The heads on the encoder, and the loss that trains everything at once."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.batches import Batch
from training.gloss_space import gloss_space, principal_axes
from training.recipe import Recipe
from training.sense_table import SenseTable
from training.text_encoder import TextEncoder
from whichsense.lexicon.lexicon import Lexicon
from whichsense.model.pieces import CLASSES, LINK_FROM, LINK_TO, MEANING

_INITIAL_SCALE = 1.5
_RIDGE = 1e-3
_CLASS_WEIGHT = 0.5
_DEFINITION_WEIGHT = 0.3
_DEFINITION_SCALE = 15.0


class Network(nn.Module):
    def __init__(self, recipe: Recipe, lexicon: Lexicon, own: Tensor, other: Tensor) -> None:
        super().__init__()
        self.recipe = recipe
        self.lexicon = lexicon
        self.encoder = TextEncoder(recipe.base, recipe.dropout)
        fixed = gloss_space(lexicon, other, recipe.fixed_dimensions)
        self.table = SenseTable(lexicon, own, other, fixed, recipe.learned_dimensions)
        # Both heads start as the map from the base model's embeddings to the table's first state.
        centred = own - own.mean(0)
        ridge = _RIDGE * len(own) * torch.eye(own.shape[1])
        to_fixed = torch.linalg.solve(centred.T @ centred + ridge, centred.T @ fixed)
        axes = torch.cat([principal_axes(own, recipe.learned_dimensions), to_fixed], 1) / 2**0.5
        self.words = nn.Linear(self.encoder.width, MEANING.start + axes.shape[1])
        self.words.weight.data[MEANING] = axes.T
        self.words.bias.data.zero_()
        self.definitions = nn.Linear(self.encoder.width, axes.shape[1])
        self.definitions.weight.data = axes.T.clone()
        self.log_scale = nn.Parameter(torch.tensor(_INITIAL_SCALE).log())

    def meanings(self, states: Tensor, spans: Tensor) -> Tensor:
        return self.words(pool(states, spans))[:, MEANING] * self.log_scale.exp()

    def candidate_scores(self, states: Tensor, batch: Batch, vectors: Tensor) -> Tensor:
        """The fit of each candidate to its context, without the prior."""
        meanings = self.meanings(states, batch.spans)
        return (meanings[batch.owners] * vectors).sum(1) - batch.penalty

    def link_odds(self, states: Tensor, links: Tensor) -> Tensor:
        first, last = (
            self.words(pool(states, functional.pad(links[:, at : at + 2], (0, 2)))) for at in (0, 2)
        )
        return (first[:, LINK_FROM] * last[:, LINK_TO]).sum(1)

    def loss(self, states: Tensor, batch: Batch, prior_weight: float) -> Tensor:
        wanted = torch.cat([batch.synsets, batch.definitions[:, 4]])
        synsets, columns = wanted.unique(return_inverse=True)
        columns, defined = columns.split([len(batch.synsets), len(batch.definitions)])
        vectors = self.table(synsets)
        # With the prior added, the encoder has only the context's part to learn.
        scores = self.candidate_scores(states, batch, vectors[columns])
        scores = scores + prior_weight * batch.log_frequency
        count, right = len(batch.spans), batch.right
        of_all = _log_total(scores, batch.owners, count)
        senses = (of_all - _log_total(scores[right], batch.owners[right], count)) @ batch.weights

        logits = self.words(pool(states, batch.classes))[:, CLASSES]
        classes = functional.cross_entropy(logits, batch.classes[:, 4], reduction="sum")
        links = functional.binary_cross_entropy_with_logits(
            self.link_odds(states, batch.links), batch.links[:, 4].float(), reduction="sum"
        )
        # An encoded definition learns to land on its synset's vector, and so can stand for one.
        encoded = functional.normalize(self.definitions(pool(states, batch.definitions)))
        closeness = _DEFINITION_SCALE * encoded @ vectors.detach().T
        definitions = functional.cross_entropy(closeness, defined, reduction="sum")
        definitions = (
            definitions + (_DEFINITION_SCALE - closeness[range(len(defined)), defined]).sum()
        )
        total = senses + _CLASS_WEIGHT * classes + links + _DEFINITION_WEIGHT * definitions
        return total / len(states)


def pool(states: Tensor, spans: Tensor) -> Tensor:
    """The mean state over the two ranges of each span."""
    totals = functional.pad(states.cumsum(0), (0, 0, 1, 0))
    start, stop, start_apart, stop_apart = spans[:, :4].T
    total = totals[stop] - totals[start] + totals[stop_apart] - totals[start_apart]
    return total / (stop - start + stop_apart - start_apart)[:, None]


def _log_total(scores: Tensor, owners: Tensor, count: int) -> Tensor:
    """The log of the sum of exp(score) for each owner."""
    top = scores.new_full((count,), -torch.inf).scatter_reduce(0, owners, scores.detach(), "amax")
    return top + scores.new_zeros(count).index_add(0, owners, (scores - top[owners]).exp()).log()
