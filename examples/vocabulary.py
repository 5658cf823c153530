"""A chapter's uncommon words, each defined as it is used there.

python examples/vocabulary.py chapter.txt
"""

import sys
from pathlib import Path

import whichsense as ws

lexicon = ws.load()
entries = {}
for word in ws.disambiguate(Path(sys.argv[1]).read_text(encoding="utf-8"), min_confidence=0.6):
    is_uncommon = sum(sense.count for sense in lexicon.senses(word.lemma)) < 3
    if is_uncommon and not word.text[0].isupper():
        entries.setdefault(word.sense, word)

for word in sorted(entries.values(), key=lambda word: word.lemma):
    print(f"{word.lemma.replace('_', ' ')} ({word.pos}): {word.definition}")
