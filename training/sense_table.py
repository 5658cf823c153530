"""A vector for every synset, from its gloss, its neighbours' glosses, and learned terms."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.gloss_space import mean_over, principal_axes
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import RELATIONS

_UPWARD = ("hypernym", "instance_hypernym", "similar_to", "pertainym")
_DOWNWARD = ("hyponym", "instance_hyponym", "member_meronym", "part_meronym", "topic_member")
_SIDEWAYS = tuple(name for name in RELATIONS if name not in (*_UPWARD, *_DOWNWARD, "antonym"))
_SHARING_TERMS = (*_UPWARD, "derivation", "verb_group", "topic_domain", "also_see", "attribute")
_TERM_NEIGHBOURS = 5
_NEIGHBOUR_FEATURES = 224
_HIDDEN = 512
_INPUT_DROPOUT = 0.1
_OWN_TERM_DROPOUT = 0.3


class SenseTable(nn.Module):
    def __init__(
        self, lexicon: Lexicon, own: Tensor, other: Tensor, fixed: Tensor, dimensions: int
    ) -> None:
        """`own` embeds the glosses by the base model, and `other` by a stronger one.

        A vector is `dimensions` learned ones and then its row of `fixed`. Training pulls a word's
        senses apart, which spoils their likeness to other words'; the fixed part keeps that.
        """
        super().__init__()
        self.register_buffer("fixed", fixed, persistent=False)
        own, other = own - own.mean(0), other - other.mean(0)
        both = torch.cat([own, other], 1)
        joint = functional.normalize(both @ principal_axes(both, _NEIGHBOUR_FEATURES))
        above = mean_over(lexicon, _UPWARD, joint)
        blocks = [
            own,
            other @ principal_axes(other, 2 * _NEIGHBOUR_FEATURES),
            above,
            mean_over(lexicon, _DOWNWARD, joint),
            mean_over(lexicon, _SIDEWAYS, joint),
            mean_over(lexicon, RELATIONS, mean_over(lexicon, RELATIONS, joint)),
        ]
        features = torch.cat(blocks, 1).bfloat16()
        self.register_buffer("features", features, persistent=False)
        supersenses = torch.tensor(lexicon.store["synset_supersense"]).long()
        self.register_buffer("supersenses", supersenses, persistent=False)
        self.register_buffer("sharers", _term_sharers(lexicon), persistent=False)
        # It starts as the base model's own gloss embedding, which already suits the encoder.
        self.project = nn.Linear(features.shape[1], dimensions, bias=False)
        self.project.weight.data.zero_()[:, : own.shape[1]] = principal_axes(own, dimensions).T
        self.widen = nn.Linear(features.shape[1], _HIDDEN)
        self.narrow = nn.Linear(_HIDDEN, dimensions, bias=False)
        self.supersense_terms = nn.Embedding(len(lexicon.supersenses), dimensions)
        self.terms = nn.EmbeddingBag(len(lexicon) + 1, dimensions, mode="sum", sparse=True)
        nn.init.normal_(self.widen.weight, std=0.3)
        for module in (self.narrow, self.supersense_terms, self.terms):
            nn.init.zeros_(module.weight)

    def forward(self, synsets: Tensor) -> Tensor:
        features = self.features[synsets]
        with torch.autocast(features.device.type, torch.bfloat16):
            hidden = functional.gelu(self.widen(features))
            hidden = functional.dropout(hidden, _INPUT_DROPOUT, self.training)
            vectors = self.project(features) + 0.1 * self.narrow(hidden)
        sharers = self.sharers[synsets]
        weights = (sharers < len(self.features)).float()
        weights[:, 1:] /= weights[:, 1:].sum(1, keepdim=True).clamp(min=1).sqrt()
        # Without its own term at times, a seen sense must also be found as an unseen one is.
        weights = functional.dropout(weights, _OWN_TERM_DROPOUT, self.training)
        terms = self.terms(sharers, per_sample_weights=weights)
        learned = vectors.float() + terms + self.supersense_terms(self.supersenses[synsets])
        return torch.cat([functional.normalize(learned), self.fixed[synsets]], 1) / 2**0.5


def _term_sharers(lexicon: Lexicon) -> Tensor:
    """For each synset: itself, then a few neighbours whose learned terms it shares."""
    rows: list[dict[int, None]] = [{synset: None} for synset in range(len(lexicon))]
    for relation in _SHARING_TERMS:
        sources, targets = lexicon.links((relation,))
        for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
            rows[source][target] = None
    padding = [len(lexicon)] * _TERM_NEIGHBOURS
    return torch.tensor([[*row, *padding][: 1 + _TERM_NEIGHBOURS] for row in rows])
