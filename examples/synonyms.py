"""Replace words by their commonest synonym in the same sense.

python examples/synonyms.py "She drove her car to the movie."
"""

import sys

import whichsense as ws

text = sys.argv[1]
for word in reversed(ws.disambiguate(text, min_confidence=0.6)):  # From the end, so offsets hold.
    others = [sense for sense in word.sense.synset.senses if sense != word.sense and sense.count]
    if others and word.text == word.lemma:  # An inflected word would need inflecting again.
        synonym = max(others, key=lambda sense: sense.count).lemma.replace("_", " ")
        text = text[: word.start] + synonym + text[word.end :]
print(text)
