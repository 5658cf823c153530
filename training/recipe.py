"""The settings of training. The defaults made the shipped model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Run:
    seed: int
    epochs: float
    prior_weight: float
    mask_share: float = 0.05
    pace: float = 1.0
    """Multiplies the learning rates."""


ROUNDS = (
    (
        Run(seed=0, epochs=3, prior_weight=0.7),
        Run(seed=1, epochs=3, prior_weight=1.0, mask_share=0.08),
    ),
    (
        Run(seed=2, epochs=2, prior_weight=0.7, pace=0.6),
        Run(seed=3, epochs=2, prior_weight=0.85, pace=0.6),
    ),
)
"""A round's runs start alike and are averaged, which gains what an ensemble would."""


@dataclass(frozen=True)
class Recipe:
    base: str = "sentence-transformers/all-MiniLM-L12-v2"
    gloss_model: str = "sentence-transformers/all-mpnet-base-v2"
    learned_dimensions: int = 112
    fixed_dimensions: int = 128
    length: float = 1.0
    """Multiplies every run's epochs."""
    definitions: int = 30_000
    stand_ins: int = 50_000
    """How many of these two are drawn for each epoch."""
    rows: int = 12
    learning_rate: float = 2e-4
    layer_decay: float = 0.9
    head_learning_rate: float = 8e-4
    term_learning_rate: float = 1.5e-3
    dropout: float = 0.1
    verbs_only_share: float = 0.7
    run_time_prior: float = 0.7
