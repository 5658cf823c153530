"""Tiny wordnets, written as database files."""

import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from hypothesis import strategies as st

import whichsense as ws

PARTS = {"n": ("noun", 6), "v": ("verb", 38), "a": ("adj", 0), "r": ("adv", 2)}


class Entry(NamedTuple):
    words: str
    gloss: str = "a thing"
    links: tuple = ()
    """Pointer symbols, each with the position of its target."""
    pos: str = "n"


def write_wordnet(folder, entries, newline="\n"):
    data, index = defaultdict(list), defaultdict(list)
    for at, (words, gloss, links, pos) in enumerate(entries):
        listed = ""
        for word in words.split():
            listed += f" {word} {len(index[pos, word.lower()]):x}"
            index[pos, word.lower()].append(f"{at + 1:08}")
        pointers = "".join(f" {kind} {to + 1:08} {entries[to].pos} 0000" for kind, to in links)
        head = f"{at + 1:08} {PARTS[pos][1]:02} {pos} {len(words.split()):02x}"
        data[f"data.{PARTS[pos][0]}"].append(f"{head}{listed} {len(links):03}{pointers} | {gloss}")
    for (pos, word), offsets in index.items():
        line = f"{word} {pos} {len(offsets)} 0 {len(offsets)} 0 {' '.join(offsets)}"
        data[f"index.{PARTS[pos][0]}"].append(line)
    folder.mkdir(exist_ok=True)
    for name, lines in data.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8", newline=newline)
    return folder


def toy_lexicon(entries):
    with tempfile.TemporaryDirectory() as folder:
        return ws.load(write_wordnet(Path(folder, "toy"), entries))


# Few words, so that phrases repeat, overlap each other and tie.
_phrases = st.lists(
    st.sampled_from(["red", "red", "sea", "salt", "of", "the"]), min_size=1, max_size=9
)
_WORDS = ["oak", "elm", "ash", "oak_tree", "yew", "elm_wood"]


@st.composite
def wordnets(draw, cycles=False):
    """Entries with multiple inheritance, several tops and every class of link."""
    parts = sorted(
        draw(st.lists(st.sampled_from("nnnnvva"), min_size=2, max_size=11)), key="nva".index
    )
    entries = []
    for at, pos in enumerate(parts):
        same = [to for to in range(len(parts) if cycles else at) if parts[to] == pos != "a"]
        parents = draw(st.lists(st.sampled_from(same), max_size=2, unique=True)) if same else []
        links = [(draw(st.sampled_from(["@", "@", "@i"])), to) for to in parents]
        others = st.tuples(
            st.sampled_from(["~", "%p", "#m", "&", "!", "*", "^", "+"]),
            st.integers(0, len(parts) - 1),
        )
        links += draw(st.lists(others, max_size=2))
        texts = [" ".join(words) for words in draw(st.lists(_phrases, min_size=1, max_size=3))]
        gloss = "; ".join([texts[0], *(f'"{example}"' for example in texts[1:])])
        entries.append(Entry(draw(st.sampled_from(_WORDS)), gloss, tuple(links), pos))
    return entries
