"""A fixed space of meanings: sentence embeddings of the glosses, smoothed over WordNet's links."""

import torch
from torch import Tensor
from torch.nn import functional

from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import RELATIONS

_ALIKE = tuple(name for name in RELATIONS if name != "antonym")


def gloss_space(lexicon: Lexicon, features: Tensor, dimensions: int) -> Tensor:
    """A unit vector for each synset, in which its neighbours count as much as its own gloss."""
    own = functional.normalize(features - features.mean(0))
    smooth = functional.normalize(own + functional.normalize(mean_over(lexicon, _ALIKE, own)))
    return functional.normalize((smooth - smooth.mean(0)) @ principal_axes(smooth, dimensions))


def principal_axes(vectors: Tensor, count: int) -> Tensor:
    centred = vectors - vectors.mean(0)
    return torch.linalg.eigh(centred.T @ centred).eigenvectors.flip(1)[:, :count]


def mean_over(lexicon: Lexicon, relations: tuple[str, ...], vectors: Tensor) -> Tensor:
    """For each synset, the mean vector of those that it links to; zero if there are none."""
    sources, targets = (torch.tensor(ends).long() for ends in lexicon.links(relations))
    totals = torch.zeros_like(vectors).index_add_(0, sources, vectors[targets])
    return totals / torch.bincount(sources, minlength=len(vectors)).clamp(min=1)[:, None]
