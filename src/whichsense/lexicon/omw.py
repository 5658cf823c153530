"""Read an Open Multilingual Wordnet tab file: lemmas for WordNet 3.0's synsets."""

from collections import Counter
from pathlib import Path

from whichsense.errors import DataError
from whichsense.files import bounded_lines, open_text
from whichsense.lexicon.keys import index_form, made_up_key
from whichsense.lexicon.lexicon import embedded
from whichsense.lexicon.records import Records, SenseRecord, SynsetRecord

_NO_WORD = ("GAP!", "PSEUDOGAP!")


def read_omw(path: Path) -> Records:
    """The format gives no order of senses, so those that are commoner in English come first."""
    wordnet = embedded()
    name, language = path.name.partition(".")[0], ""
    words: dict[int, dict[str, None]] = {}
    with open_text(path) as file:
        for number, line in enumerate(bounded_lines(file, path), 1):
            cells = [cell.strip() for cell in line.split("\t")]
            if line.startswith("#") and number == 1 and len(cells) > 1:
                name, language = cells[0].lstrip("# ") or name, cells[1]
            elif line.strip() and not line.startswith("#"):
                if len(cells) < 3 or (index := wordnet.find_synset(cells[0])) is None:
                    raise DataError(
                        f"{path}:{number} is not a synset of WordNet 3.0, a kind and a lemma, with "
                        "tabs between; name database files, WN-LMF or an OMW tab file"
                    )
                tag, _, kind = cells[1].rpartition(":")
                language = language or tag
                if kind == "lemma" and cells[2] and cells[2] not in _NO_WORD:
                    words.setdefault(index, {})["_".join(cells[2].split())] = None
    synsets = []
    numbers = Counter[tuple[str, str]]()
    for synset in sorted(map(wordnet.synset, words), key=lambda s: (-s.count, s.index)):
        senses = []
        for word in words[synset.index]:
            numbers[entry := (index_form(word), synset.pos)] += 1
            senses.append(SenseRecord(word, made_up_key(*entry, numbers[entry]), numbers[entry]))
        synsets.append(SynsetRecord(synset.id, synset.pos, senses, ili=synset.ili or ""))
    if not synsets:
        raise DataError(f"{path} has no lemmas; name database files, WN-LMF or an OMW tab file")
    return Records(name, "", synsets, language or "und")
