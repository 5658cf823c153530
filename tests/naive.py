"""Each measure as its definition reads, on the public interface alone: slow, and plainly right."""

import itertools
import math
import re
from collections import Counter

from whichsense.text.function_words import GLOSS_STOP_WORDS, VECTOR_STOP_WORDS

NAN = math.nan


def related(synset, *relations):
    return list(dict.fromkeys(s for relation in relations for s in synset.related(relation)))


def chains(synset):
    """Every way up, ending at the virtual root of its part of speech."""
    parents = related(synset, "hypernym", "instance_hypernym")
    return [[synset, *chain] for parent in parents for chain in chains(parent)] or [
        [synset, synset.pos]
    ]


def common_ancestors(a, b):
    """Each with the fewest links that reach it from both."""
    if a.pos != b.pos or a.pos not in "nv":
        return {}
    up_a, up_b = ({} for _ in range(2))
    for up, synset in ((up_a, a), (up_b, b)):
        for chain in chains(synset):
            for links, node in enumerate(chain):
                up[node] = min(links, up.get(node, links))
    return {node: up_a[node] + up_b[node] for node in up_a if node in up_b}


def path(a, b):
    return 1 / (1 + min(common_ancestors(a, b).values(), default=NAN))


def lch(a, b):
    depth = max(min(map(len, chains(synset))) for synset in a.lexicon.all_synsets(a.pos))
    return math.log(2 * depth * path(a, b))


def wup(a, b):
    def depth(node):
        return 1 if isinstance(node, str) else max(map(len, chains(node)))

    ancestors = common_ancestors(a, b).items()
    return max((2 * depth(c) / (2 * depth(c) + links) for c, links in ancestors), default=NAN)


class Content:
    """Information content from each synset's own count."""

    def __init__(self, own):
        self.totals = Counter()
        for synset, count in own.items():
            for node in {node for chain in chains(synset) for node in chain[:-1]}:
                self.totals[node] += count
        self.sizes = Counter()
        for synset in own:
            if len(chains(synset)[0]) == 2:
                self.sizes[synset.pos] += self.totals[synset]

    def of(self, node):
        if isinstance(node, str):
            return 0.0
        return -math.log(self.totals[node] / self.sizes[node.pos]) if self.totals[node] else NAN

    def res(self, a, b):
        return max(
            (v for v in map(self.of, common_ancestors(a, b)) if not math.isnan(v)), default=NAN
        )

    def lin(self, a, b):
        total, shared = self.of(a) + self.of(b), self.res(a, b)
        return 2 * shared / total if total != 0 else NAN if math.isnan(shared) else 1.0

    def jcn(self, a, b):
        distance = self.of(a) + self.of(b) - 2 * self.res(a, b)
        return NAN if math.isnan(distance) else 1 / max(distance, 0.01)


HSO_LINKS = {
    "U": ("hypernym", "instance_hypernym", "meronym"),
    "D": ("hyponym", "instance_hyponym", "holonym", "entailment", "cause"),
    "H": ("attribute", "similar_to", "also_see", "antonym", "pertainym"),
}
HSO_PATTERNS = ("U", "D", "H", "UD", "UH", "UHD", "DH", "HD")


def hso(a, b):
    return max(_hso_from(a, b), _hso_from(b, a))


def _hso_from(a, b):
    if a == b or b in related(a, *HSO_LINKS["H"]):
        return 16
    if b in related(a, *HSO_LINKS["U"], *HSO_LINKS["D"]):
        for x, y in itertools.product(a.lemmas, b.lemmas):
            if x != y and (x in y.split("_") or y in x.split("_")):
                return 16
    best, walks = 0, {(a, "")}
    for links in range(1, 6):
        walks = {
            (step, pattern if pattern.endswith(direction) else pattern + direction)
            for node, pattern in walks
            for direction, relations in HSO_LINKS.items()
            for step in related(node, *relations)
        }
        walks = {walk for walk in walks if walk[1] in HSO_PATTERNS}
        best = max(
            [best, *(8 - links - (len(pattern) - 1) for node, pattern in walks if node == b)]
        )
    return best


def words(text):
    return re.findall(r"\w+(?:['-]\w+)*", text.lower())


def lesk_o(a, b):
    return len((set(words(a.definition)) & set(words(b.definition))) - GLOSS_STOP_WORDS)


def texts(synset):
    """Each text's glosses, by name."""
    found = {"definition": [synset.definition], "examples": synset.examples}
    for name in (
        "hypernym",
        "hyponym",
        "holonym",
        "meronym",
        "attribute",
        "similar_to",
        "also_see",
        "pertainym",
    ):
        names = (name, f"instance_{name}") if name.startswith("hyp") else (name,)
        found[name] = [s.definition for s in sorted(related(synset, *names), key=lambda s: s.index)]
    return found


def overlap(glosses_a, glosses_b):
    a, b = (
        [w for gloss in glosses for w in [*words(gloss), object()]]
        for glosses in (glosses_a, glosses_b)
    )
    score = 0
    while True:
        length, start_a, start_b = 0, 0, 0
        for i, j in itertools.product(range(len(a)), range(len(b))):
            n = 0
            while a[i + n] == b[j + n] and a[i] not in GLOSS_STOP_WORDS:
                n += 1
                if n > length and a[i + n - 1] not in GLOSS_STOP_WORDS:
                    length, start_a, start_b = n, i, j
        if not length:
            return score
        score += length**2
        a[start_a : start_a + length], b[start_b : start_b + length] = [object()], [object()]


def lesk_e(a, b, weights=None):
    first, second = (texts(s) for s in sorted((a, b), key=lambda s: s.index))
    weights = weights or dict.fromkeys(first, 1)
    return sum(
        weights[x] * weights[y] * overlap(first[x], second[y]) for x in weights for y in weights
    )


def vector(a, b, cutoffs):
    def content(synset):
        return [
            w
            for text in (synset.definition, *synset.examples)
            for w in words(text)
            if w not in VECTOR_STOP_WORDS
        ]

    glosses = [content(synset) for synset in a.lexicon.all_synsets()]
    frequency = Counter(itertools.chain(*glosses))
    together = Counter(pair for gloss in glosses for pair in itertools.product(gloss, gloss))
    dimensions = [word for word, count in frequency.items() if cutoffs[0] <= count <= cutoffs[1]]
    x, y = (
        [
            sum(together[word, d] for word in set(content(s)) if frequency[word] <= cutoffs[1])
            for d in dimensions
        ]
        for s in (a, b)
    )
    return sum(p * q for p, q in zip(x, y, strict=True)) / (math.hypot(*x) * math.hypot(*y) or 1)


def window_scores(measure, senses, at, size, threshold=0):
    """Figure 1 of the first paper, for word `at` of a list of each word's synsets."""
    places = [
        i for i in range(at - size // 2, at + size - size // 2) if i != at and 0 <= i < len(senses)
    ]
    totals = []
    for sense in senses[at]:
        bests = [
            max(
                (s for s in (measure(sense, o) for o in senses[i]) if not math.isnan(s)),
                default=NAN,
            )
            for i in places
        ]
        totals.append(sum(best for best in bests if best > threshold))
    return totals
