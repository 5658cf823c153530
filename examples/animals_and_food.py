"""Every animal and food in a book, with counts.

python examples/animals_and_food.py book.txt
"""

import sys
from collections import Counter
from pathlib import Path

import whichsense as ws

KINDS = {"animals": ["animal.n.01"], "food": ["food.n.01", "food.n.02"]}

book = Path(sys.argv[1]).read_text(encoding="utf-8")
(words,) = ws.disambiguator(min_confidence=0.5).pipe([book], workers=-1)
senses = Counter(word.sense for word in words)
for kind, tops in KINDS.items():
    found = Counter()
    for sense, count in senses.items():
        if any(map(sense.synset.is_a, tops)):
            found[sense.lemma] += count
    print(f"{kind}:", ", ".join(f"{lemma} {count}" for lemma, count in found.most_common()))
