from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whichsense as ws
from whichsense.model.pieces import WINDOW
from whichsense.model.windows import plan_windows
from whichsense.text.cutting import MAX_CHARACTERS, MAX_WORDS, cut_text
from whichsense.text.passage import Passage

FRAGMENTS = [
    "dog",
    "gave",
    "up",
    "hot",
    "dogs",
    "café",
    "cafe\u0301",
    "İ",
    "ß",
    "don’t",
    "’s",
    "'",
    "“",
    "😀",
    "👩‍👩‍👧",
]
FRAGMENTS += [
    " ",
    " ",
    "\r\n",
    "\n\n",
    "\t",
    "-",
    "_",
    ".",
    "\0",
    "\ud800",
    "\u00a0",
    "\u00ad",
    "https://a.example/dog",
    "42",
]
awkward_text = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join) | st.text(max_size=40)


def lemmas(text, method="first"):
    return [word.lemma for word in ws.disambiguate(text, method=method)]


@given(awkward_text, st.sampled_from(["first", "neural", "window", "knowledge"]))
def test_offsets_are_exact_and_words_never_overlap(text, method):
    words = ws.disambiguate(text, method=method)
    assert all(word.text and text[word.start : word.end] == word.text for word in words)
    assert all(a.end <= b.start for a, b in pairwise(words))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Don’t; we'll see John's o'clock", "Do n’t ; we 'll see John 's o'clock"),
        (
            "See https://a.example/x?y=dog. Or cat@a.example!",
            "See https://a.example/x?y=dog . Or cat@a.example !",
        ),
        ("U.S. costs $1,000.50--well-known", "U.S. costs $ 1,000.50 -- well - known"),
        ("cafe\u0301 😀dog _very_", "cafe\u0301 😀 dog _ very _"),
    ],
)
def test_tokens(text, tokens):
    assert Passage.from_text(text).words == tokens.split()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_sentences_end_at_stops_and_paragraphs_but_not_lines(end):
    passage = Passage.from_text(f"A title{end}{end}Mr. Smith went{end}home. He slept.")
    assert [passage.words[at] for at in passage.sentences[:-1]] == ["A", "Mr.", "He"]


@pytest.mark.parametrize("method", ["first", "window", "neural"])
class TestReportedFaults:
    def test_no_invented_lemmas(self, method):
        assert lemmas("She has a pass, the boss was angry", method) == [
            "have",
            "pass",
            "boss",
            "be",
            "angry",
        ]

    def test_inflected_multiwords(self, method):
        words = ws.disambiguate("Her sisters-in-law gave up hot dogs", method=method)
        assert [(word.text, word.lemma) for word in words] == [
            ("sisters-in-law", "sister-in-law"),
            ("gave up", "give_up"),
            ("hot dogs", "hot_dog"),
        ]

    def test_function_words_are_left_alone(self, method):
        assert lemmas("Who might own it?", method) == ["own"]

    def test_auxiliaries_are_left_alone(self, method):
        found = lemmas("They have eaten and she doesn’t sleep.", method)
        assert found == (["eat", "not", "sleep"] if method == "neural" else ["eat", "sleep"])

    @pytest.mark.parametrize("text", ["", " \n", "zzxq", "...", "https://a.example/dog"])
    def test_nothing_to_tag(self, method, text):
        assert lemmas(text, method) == []

    def test_a_number_among_dots(self, method):
        assert lemmas("... 42 ...", method) in ([], ["42"])

    def test_satellites_are_adjectives(self, method):
        assert ws.disambiguate("a huge house", method=method)[0].pos == "a"


def test_multiwords_cross_line_ends_but_not_paragraphs_or_commas():
    assert lemmas("hot\r\ndogs") == ["hot_dog"]
    assert lemmas("hot\n\ndogs") == lemmas("hot, dogs") == lemmas("hot - dogs") == ["hot", "dog"]
    assert lemmas("He has athlete’s foot.")[1:] == ["athlete's_foot"]


def test_a_hyphen_in_a_solid_word():
    assert lemmas("to-day") == ["today"]


def test_an_acronym_is_no_function_word():
    assert lemmas("She told the WHO about us.") == ["tell", "who"]
    assert lemmas("WHO MIGHT OWN IT?") == ["own"]


def test_an_untagged_word_has_all_its_parts_of_speech():
    assert {sense.pos for sense, _ in ws.disambiguate("light", method="first")[0].ranking} == set(
        "nvar"
    )


@given(
    st.lists(
        st.sampled_from(
            ["Dogs bark. " * 300, "word " * 900, "\r\n\r\n", "x" * 30_000, " " * 30_000]
        ),
        max_size=7,
    ),
    st.integers(500, 70_000),
)
def test_passages_are_bounded_and_whole_however_the_text_arrives(parts, size):
    text = "".join(parts)
    passages = list(cut_text([text]))
    assert passages == list(cut_text(text[at : at + size] for at in range(0, len(text), size)))
    assert "".join(part for _, part in passages) == text
    assert all(text.startswith(part, offset) for offset, part in passages)
    assert all(
        len(part) <= MAX_CHARACTERS and len(part.split()) <= MAX_WORDS for _, part in passages
    )


def test_passages_end_with_paragraphs_or_else_sentences():
    assert {
        part.strip()[-4:] for _, part in cut_text([("Dogs bark. " * 90 + "End.\n\n") * 30])
    } == {"End."}
    assert {part.strip()[-5:] for _, part in cut_text(["Big dogs bark. " * 2000])} == {"bark."}


def test_line_ends_change_no_sense(book):
    text = book[40_000:65_000]
    plain, windows = (ws.disambiguate(t) for t in (text, text.replace("\n", "\r\n")))
    assert [(w.sense, w.confidence) for w in plain] == [(w.sense, w.confidence) for w in windows]


@given(st.lists(st.integers(1, 400), max_size=12))
def test_windows_cover_every_piece_once(lengths):
    bounds = [sum(lengths[:at]) for at in range(len(lengths) + 1)]
    windows = list(plan_windows(bounds))
    assert [at for w in windows for at in range(w.keep_start, w.keep_stop)] == list(
        range(bounds[-1])
    )
    assert all(
        w.start <= w.keep_start < w.keep_stop <= w.stop <= w.start + WINDOW - 2 for w in windows
    )
