"""The settings of a training run. The defaults made the shipped model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    base: str = "sentence-transformers/all-MiniLM-L12-v2"
    gloss_model: str = "sentence-transformers/all-mpnet-base-v2"
    dimensions: int = 224
    epochs: float = 4.0
    rows: int = 12
    learning_rate: float = 2e-4
    layer_decay: float = 0.9
    head_learning_rate: float = 8e-4
    term_learning_rate: float = 1.5e-3
    dropout: float = 0.1
    mask_share: float = 0.04
    prior_weight: float = 0.7
    verbs_only_share: float = 0.7
    example_share: float = 1.0
    definitions: int = 30_000
    seed: int = 0
    run_time_prior: float = 0.35
