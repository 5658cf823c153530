"""A table for a paper: a measure of your own in `window`, tested against lesk-e.

python examples/own_measure.py semeval2007.data.xml semeval2007.gold.key.txt
"""

import sys

import whichsense as ws


def same_supersense(a, b):
    return float(a.supersense == b.supersense)


print("window\tours\tlesk-e\tp")
for window in (3, 11):
    ours, lesk = (
        ws.evaluate(ws.disambiguator("window", measure=measure, window=window), *sys.argv[1:])
        for measure in (same_supersense, "lesk-e")
    )
    print(f"{window}\t{ours.f1:.3f}\t{lesk.f1:.3f}\t{ours.compare(lesk).p_value:.3f}")
print(ours.signature)
