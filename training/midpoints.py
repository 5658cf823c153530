"""The constants that scale jcn and the Lesks: the median non-zero score in SemCor's sentences.

python -m training.midpoints semcor-3.0.tar.xz
"""

import sys
from itertools import combinations
from pathlib import Path

import numpy as np

import whichsense as ws
from training.from_semcor import senses_of
from whichsense.formats.semcor import read_semcor

if __name__ == "__main__":
    lexicon, pairs = ws.load(), []
    for file in read_semcor(Path(sys.argv[1])):
        for sentence in file.sentences:
            senses = (sense for form in sentence for sense in senses_of(form, lexicon))
            pairs += combinations({lexicon.sense_synset[sense] for sense in senses}, 2)
    for name in ("jcn", "lesk-o", "lesk-e"):
        scores = ws.measure(name).pairs(*np.array(pairs).T)
        print(name, f"{np.median(scores[scores > 0]):.3g}")
