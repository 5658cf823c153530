"""The settings of training. The defaults made the shipped model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Run:
    """Runs start from the same weights and are averaged, which gains what an ensemble would."""

    seed: int
    epochs: float
    prior_weight: float
    mask_share: float
    definitions: int
    """How many are drawn for each epoch."""


RUNS = (
    Run(seed=0, epochs=4, prior_weight=0.7, mask_share=0.04, definitions=30_000),
    Run(seed=1, epochs=3, prior_weight=1.0, mask_share=0.08, definitions=40_000),
)


@dataclass(frozen=True)
class Recipe:
    base: str = "sentence-transformers/all-MiniLM-L12-v2"
    gloss_model: str = "sentence-transformers/all-mpnet-base-v2"
    dimensions: int = 224
    runs: int = len(RUNS)
    length: float = 1.0
    """Multiplies every run's epochs."""
    rows: int = 12
    learning_rate: float = 2e-4
    layer_decay: float = 0.9
    head_learning_rate: float = 8e-4
    term_learning_rate: float = 1.5e-3
    dropout: float = 0.1
    verbs_only_share: float = 0.7
    run_time_prior: float = 0.7
