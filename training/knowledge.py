"""Fit the weights of the `knowledge` method's clues on the tuning sets, and print them.

python -m training.knowledge semcor-3.0.tar.xz semeval2007.data.xml
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import whichsense as ws
from training.tuning_sets import tuning_passages
from whichsense.lexicon.store import Array, row_starts
from whichsense.methods.knowledge import CLUES


def main(semcor: Path, semeval: Path) -> None:
    tables, rights, sizes = [], [], []
    for tuning in tuning_passages(ws.load(), semcor, semeval):
        wsd = ws.disambiguator("knowledge", lexicon=tuning.lexicon)
        reading = wsd.read(tuning.passage)
        clues = wsd.method.clues(reading).values
        tables.append(np.column_stack([clues[name] for name in CLUES]))
        rights.append(tuning.right_senses(reading))
        sizes += reading.wanted.sizes.tolist()
    table, right = np.vstack(tables), np.concatenate(rights)
    starts, owners = row_starts(sizes)[:-1], np.repeat(np.arange(len(sizes)), sizes)
    answerable = np.add.reduceat(right, starts) > 0

    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.exp(table @ weights)
        total, of_right = (
            np.add.reduceat(odds, starts),
            np.add.reduceat(odds * right, starts) + 1e-30,
        )
        slope = (odds / total[owners] - odds * right / of_right[owners]) * answerable[owners]
        return -np.log(of_right / total)[answerable].sum(), table.T @ slope

    fitted = minimize(loss, np.zeros(len(CLUES)), jac=True, method="L-BFGS-B")
    print(f"log loss {fitted.fun / answerable.sum():.4f}")
    for name, weight in zip(CLUES, fitted.x, strict=True):
        print(f"{name:22}{weight:6.2f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
