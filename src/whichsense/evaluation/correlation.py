"""How well scores agree with people's ratings."""

from collections.abc import Sequence

import numpy as np

from whichsense.lexicon.store import Array


def agreement(scores: Array, ratings: Sequence[float] | Array) -> dict[str, float | None]:
    """Correlations over the rated pairs that have a score, and the share of them that do."""
    from scipy.stats import rankdata  # Slow to import, and seldom needed.

    ratings = np.asarray(ratings, float)
    rated = np.isfinite(ratings)
    both = rated & np.isfinite(scores)
    ours, theirs = scores[both], ratings[both]
    return {
        "spearman": _pearson(rankdata(ours), rankdata(theirs)),
        "pearson": _pearson(ours, theirs),
        "coverage": float(both.sum() / max(rated.sum(), 1)),
    }


def _pearson(a: Array, b: Array) -> float | None:
    return float(np.corrcoef(a, b)[0, 1]) if len(a) > 1 and np.ptp(a) and np.ptp(b) else None
