"""Match each label of one list to the nearest of another: ImageNet ids (n02084071), or words.

python examples/match_labels.py ours.txt theirs.txt
"""

import sys
from pathlib import Path

import numpy as np

import whichsense as ws


def labels(path):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [
        line.partition(",")[0].strip() for line in lines if line.strip()
    ]  # "tench, Tinca tinca"


ours, theirs = labels(sys.argv[1]), labels(sys.argv[2])
scores = ws.measure().matrix(ours, theirs, pos="n", unknown="nan")
for label, row in zip(ours, scores, strict=True):
    best = (
        "(unknown)" if np.isnan(row).all() else f"{theirs[np.nanargmax(row)]}\t{np.nanmax(row):.2f}"
    )
    print(f"{label}\t{best}")
