"""Gloss overlap for many pairs at once.

The score of two texts is their count of shared content words, plus n^2 - m for each phrase of
n words, m of them content words. The count is a sparse dot product, found through an index of
the columns' words. A phrase needs a shared *joint* (a content word, any function words, and the
next content word), so the greedy search runs only on the joints that the index turns up.
"""

from typing import NamedTuple

import numpy as np

from whichsense.lexicon.store import Array
from whichsense.measures.compiling import helper, kernel
from whichsense.measures.gloss_texts import Segments
from whichsense.measures.measure import Band

NO_JOINT = 0
_MIX = np.uint64(0x9E3779B97F4A7C15)
_POSITION_BITS = 21
_POSITION_MASK = (1 << _POSITION_BITS) - 1
_TEXT_BITS = 6
MOST_COLUMNS = 1 << (63 - 2 * _POSITION_BITS - _TEXT_BITS)
"""The widest row of a band, so that a shared joint packs into one integer."""
MOST_WORDS = _POSITION_MASK


class Glosses(NamedTuple):
    """The content words of synset s's texts are at `starts[s]:starts[s + 1]` of each array."""

    starts: Array
    words: Array
    """The word, and which occurrence of it in its text this is."""
    joints: Array
    """A 63-bit hash of the joint that starts here, negated."""
    texts: Array
    places: Array
    """Where it is in the lexicon's gloss tokens."""


class Index(NamedTuple):
    """A chained hash table in a ring, so that columns left behind need no removal."""

    heads: Array
    entries: Array
    shift: int


KEY, EARLIER, COLUMN, POSITION = range(4)


class Phrases(NamedTuple):
    """The state of the search for phrases."""

    taken: Array
    """For each side and position, the number of the last pair of texts that used it."""
    counters: Array
    trace: Array


TEXT_PAIRS, TRACED = range(2)


@kernel
def gather_glosses(
    segments: Segments, starts: Array, tokens: Array, is_stop: Array, size: int, extended: bool
) -> Glosses:
    """Unless `extended`, only a word's first occurrence in a text counts, and no joint does."""
    synset_starts = np.zeros(len(segments.starts), np.int64)
    words, joints = np.empty(size, np.uint32), np.zeros(size, np.int64)
    texts, places = np.empty(size, np.uint8), np.empty(size, np.int32)
    last_text, repeats = np.full(len(is_stop), -1, np.int64), np.zeros(len(is_stop), np.int64)
    size = 0
    for synset in range(len(synset_starts) - 1):
        for at in range(segments.starts[synset], segments.starts[synset + 1]):
            segment, text = segments.segments[at], (synset << _TEXT_BITS) + segments.texts[at]
            joint, first = np.uint64(0), size
            for place in range(starts[segment], starts[segment + 1]):
                token = tokens[place]
                joint = _hash(joint, token)
                if is_stop[token]:
                    continue
                repeats[token] = repeats[token] + 1 if last_text[token] == text else 0
                last_text[token] = text
                if extended and size > first:
                    joints[size - 1] = -1 - np.int64(joint >> np.uint64(1))
                if extended or not repeats[token]:
                    words[size] = token + len(is_stop) * repeats[token]
                    texts[size], places[size] = segments.texts[at], place
                    size += 1
                joint = _hash(np.uint64(0), token)
        synset_starts[synset + 1] = size
    return Glosses(synset_starts, words[:size], joints[:size], texts[:size], places[:size])


@helper
def _hash(state: np.uint64, token: int) -> np.uint64:
    mixed = (state + np.uint64(token + 1)) * _MIX
    return mixed ^ (mixed >> np.uint64(29))


@helper
def _bucket(index: Index, key: int) -> np.uint64:
    return (np.uint64(key) * _MIX) >> np.uint64(index.shift)


@helper
def _slot(index: Index, entry: int) -> np.uint64:
    return np.uint64(entry & (len(index.entries) - 1))


@helper
def _most_words(glosses: Glosses, synsets: Array) -> int:
    most = 0
    for synset in synsets:
        most = max(most, glosses.starts[synset + 1] - glosses.starts[synset])
    return most


@helper
def _new_index(glosses: Glosses, band: Band) -> tuple[Index, Array]:
    """An index with room for the widest row, and the number of each column's first entry."""
    first_entries = np.ones(len(band.columns) + 1, np.int64)
    for column, synset in enumerate(band.columns):
        size = glosses.starts[synset + 1] - glosses.starts[synset]
        first_entries[column + 1] = first_entries[column] + 2 * size
    bits = 4
    for row in range(len(band.rows)):
        while 1 << bits < first_entries[band.high[row]] - first_entries[band.low[row]]:
            bits += 1
    index = Index(np.zeros(4 << bits, np.int64), np.empty((1 << bits, 4), np.int64), 62 - bits)
    return index, first_entries


@helper
def _insert(index: Index, entry: int, key: int, column: int, position: int) -> None:
    slot, bucket, entries = _slot(index, entry), _bucket(index, key), index.entries
    entries[slot, KEY], entries[slot, EARLIER] = key, index.heads[bucket]
    entries[slot, COLUMN], entries[slot, POSITION] = column, position
    index.heads[bucket] = entry


@kernel
def score_band(glosses: Glosses, weights: Array, band: Band, out: Array, trace: Array) -> None:
    """Write the band's scores to `out`, and phrases to `trace` for as long as it has room.

    A row of `trace` is where a phrase starts in the lower and the higher synset,
    and its number of content words.
    """
    index, first_entries = _new_index(glosses, band)
    entries, words, joints, texts = index.entries, glosses.words, glosses.joints, glosses.texts
    shared = np.empty(1024, np.int64)
    most = max(_most_words(glosses, band.rows), _most_words(glosses, band.columns))
    phrases = Phrases(np.zeros((2, most), np.int64), np.zeros(2, np.int64), trace)
    indexed = written = 0
    for row in range(len(band.rows)):
        synset, low, high = band.rows[row], band.low[row], band.high[row]
        gap_low, gap_high = band.gap_low[row], band.gap_high[row]
        for column in range(max(indexed, low), high):
            entry, other = first_entries[column], band.columns[column]
            for position in range(glosses.starts[other], glosses.starts[other + 1]):
                _insert(index, entry, words[position], column, position)
                if joints[position] != NO_JOINT:
                    _insert(index, entry + 1, joints[position], column, position)
                entry += 2
        indexed = high
        scores = np.zeros(high - low)
        oldest, start, stop = first_entries[low], glosses.starts[synset], glosses.starts[synset + 1]
        count = 0
        for position in range(start, stop):
            weight, key = weights[texts[position]], int(np.int64(words[position]))
            entry = index.heads[_bucket(index, key)]
            while entry >= oldest:
                slot = _slot(index, entry)
                if entries[slot, KEY] == key:
                    theirs = weights[texts[entries[slot, POSITION]]]
                    scores[entries[slot, COLUMN] - low] += weight * theirs
                entry = entries[slot, EARLIER]
            key = joints[position]
            entry = 0 if key == NO_JOINT else index.heads[_bucket(index, key)]
            while entry >= oldest:
                slot = _slot(index, entry)
                column, their_position = entries[slot, COLUMN], entries[slot, POSITION]
                if entries[slot, KEY] == key and not gap_low <= column < gap_high:
                    if count == len(shared):
                        shared = np.concatenate((shared, shared))
                    other = band.columns[column]
                    first, second = position - start, their_position - glosses.starts[other]
                    if other < synset:
                        first, second = second, first
                    pairing = ((column - low) << _TEXT_BITS) + texts[their_position]
                    shared[count] = (
                        ((pairing << _POSITION_BITS) + first) << _POSITION_BITS
                    ) + second
                    count += 1
                entry = entries[slot, EARLIER]
            if count and (position + 1 == stop or texts[position + 1] != texts[position]):
                columns = band.columns[low:high]
                _add_phrases(glosses, weights, phrases, synset, columns, shared[:count], scores)
                count = 0
        for column in range(low, high):
            if not gap_low <= column < gap_high:
                out[written] = scores[column - low]
                written += 1


@helper
def _free_run(joints: Array, phrases: Phrases, starts: tuple[int, int], a: int, b: int) -> int:
    """How many content words, none yet in a phrase, match from these places in the two synsets."""
    taken, now, count = phrases.taken, phrases.counters[TEXT_PAIRS], 0
    while taken[0, a + count] != now and taken[1, b + count] != now:
        joint = joints[starts[0] + a + count]
        count += 1
        if joint == NO_JOINT or joint != joints[starts[1] + b + count - 1]:
            break
    return count


@kernel
def _add_phrases(
    glosses: Glosses,
    weights: Array,
    phrases: Phrases,
    synset: int,
    columns: Array,
    shared: Array,
    scores: Array,
) -> None:
    """Add what phrases are worth beyond their words, for one text of `synset` with all others.

    Sorted, `shared` goes by pair of texts and then by position in the lower synset, which is
    the order in which equally long phrases are taken.
    """
    _sort(shared)
    places, texts, counters = glosses.places, glosses.texts, phrases.counters
    begin = 0
    while begin < len(shared):
        pairing, end = shared[begin] >> (2 * _POSITION_BITS), begin + 1
        while end < len(shared) and shared[end] >> (2 * _POSITION_BITS) == pairing:
            end += 1
        column = pairing >> _TEXT_BITS
        other = columns[column]
        starts = glosses.starts[min(synset, other)], glosses.starts[max(synset, other)]
        counters[TEXT_PAIRS] += 1
        wanted = _POSITION_MASK  # Each pass takes the phrases of one length, and finds the next.
        while wanted:
            next_longest = 0
            for at in range(begin, end):
                a, b = (shared[at] >> _POSITION_BITS) & _POSITION_MASK, shared[at] & _POSITION_MASK
                count = _free_run(glosses.joints, phrases, starts, a, b)
                if count < 2:
                    continue
                first_a, first_b = starts[0] + a, starts[1] + b
                length = places[first_a + count - 1] - places[first_a] + 1
                if length < wanted:
                    next_longest = max(next_longest, length)
                    continue
                for step in range(count):
                    phrases.taken[0, a + step] = phrases.taken[1, b + step] = counters[TEXT_PAIRS]
                weight = weights[texts[first_a]] * weights[texts[first_b]]
                scores[column] += weight * (length * length - count)
                if counters[TRACED] < len(phrases.trace):
                    line = phrases.trace[counters[TRACED]]
                    line[0], line[1], line[2] = first_a, first_b, count
                    counters[TRACED] += 1
            wanted = next_longest
        begin = end


@helper
def _sort(values: Array) -> None:
    """Shell sort: numba's own sort allocates on each call and doubles the time to compile."""
    gap = 1
    while gap < len(values) // 3:
        gap = 3 * gap + 1
    while gap:
        for at in range(gap, len(values)):
            value, hole = values[at], at
            while hole >= gap and values[hole - gap] > value:
                values[hole] = values[hole - gap]
                hole -= gap
            values[hole] = value
        gap //= 3
