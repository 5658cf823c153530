"""The shipped model. Senses chosen for these sentences are model-labelled."""

import gc
import json
import shutil
import weakref

import pytest

import whichsense as ws
from benchmarks import accuracy
from whichsense.model.encoder import EMBEDDED_FOLDER
from whichsense.text.passage import Passage


def lemmas(text):
    return [word.lemma for word in ws.disambiguate(text)]


@pytest.mark.parametrize(
    ("text", "word", "key"),
    [
        ("A crane lifted the steel beams", "crane", "crane%1:06:00::"),
        ("A crane waded through the marsh, looking for fish.", "crane", "crane%1:05:00::"),
        ("A crane flew over the lake.", "crane", "crane%1:05:00::"),
        ("I bought a wireless mouse.", "mouse", "mouse%1:06:00::"),
        ("Click the left button of the mouse.", "mouse", "mouse%1:06:00::"),
        ("The cat caught a mouse.", "mouse", "mouse%1:05:00::"),
        ("The bank refused her a loan.", "bank", "bank%1:14:00::"),
    ],
)
def test_easy_text(text, word, key):
    assert {found.text: found.sense.key for found in ws.disambiguate(text)}[word] == key


def test_a_bass_is_fish_or_music_by_its_context():
    def bass(text):
        return ws.disambiguator().word(text, "bass")

    for text in ("I caught a bass.", "We grilled the bass for dinner.", "He fished for bass."):
        assert bass(text).supersense in ("noun.animal", "noun.food")
    for text in ("She plays bass in a jazz band.", "He sings bass in the choir."):
        assert bass(text).supersense not in ("noun.animal", "noun.food")


def test_each_use_is_scored_at_its_own_place():
    words = ws.disambiguate("The crane flew over the crane that lifted the beams")
    first, second = (word for word in words if word.text == "crane")
    assert first.confidence < second.confidence
    assert second.sense.key == "crane%1:06:00::"
    words = ws.disambiguate("The bank approved the loan. We sat on the bank of the river.")
    assert [w.sense.key for w in words if w.text == "bank"] == ["bank%1:14:00::", "bank%1:17:01::"]


def test_false_multiwords():
    assert "look_up" not in lemmas("They walked in front of the house and looked up at the sky")
    assert "look_up" in lemmas("She looked up the word in a dictionary.")


def test_split_phrasal_verbs():
    assert [(w.text, w.lemma) for w in ws.disambiguate("He gave it up.")] == [("gave", "give_up")]
    assert lemmas("Please turn the lights off.")[-2:] == ["turn_off", "light"]
    assert "put_on" not in lemmas("She put the book on the table.")


def test_everyday_homonyms():
    assert accuracy.on_homonyms(ws.disambiguator()) >= 0.88


def test_an_idiom_takes_any_pronoun():
    assert lemmas("She made up her mind.") == lemmas("Make up your mind!") == ["make_up_one's_mind"]


def test_two_words_that_wordnet_writes_as_one():
    assert lemmas("Prices rose by ten per cent.")[-1] == "percent"
    assert lemmas("The rain falls on the river bank.") == ["rain", "fall", "river", "bank"]


def test_a_contraction_is_tagged_as_its_words_are():
    assert lemmas("She doesn\u2019t sing.") == lemmas("She does not sing.") == ["not", "sing"]


def test_names():
    assert lemmas("Mr. Baker met Linda Bush in Paris.")[-2:] == ["meet", "paris"]
    assert "baker" not in lemmas("Mr. Baker met Linda Bush in Paris.")
    assert lemmas("Shakespeare wrote plays.")[0] == "shakespeare"


def test_a_word_alone_has_its_usual_part_of_speech():
    assert [ws.disambiguate(word)[0].pos for word in ("dog", "cat", "eat", "house")] == list("nnvn")


def test_a_preposition_is_no_adverb():
    assert lemmas("She sat on the bank of the river.") == ["sit", "bank", "river"]
    assert lemmas("Please sit down.")[-1] in ("sit_down", "down")


def test_a_function_word_as_a_noun():
    assert lemmas("You can open a can of beans.") == ["open", "can", "bean"]


def test_nothing_is_cut_off():
    words = ws.disambiguate(
        "the dog and the cat and " * 700 + "the crane that lifted the steel beams"
    )
    assert sum(word.lemma == "dog" for word in words) == 700
    assert words[-1].lemma == "beam"


def test_results_do_not_depend_on_the_batch(book):
    texts = book[5000:9000].split("\n\n")
    wsd = ws.disambiguator()
    assert (
        list(wsd.pipe(texts)) == list(wsd.pipe(texts[::-1]))[::-1] == [wsd(text) for text in texts]
    )


def test_a_passage_is_freed_without_the_garbage_collector():
    wsd = ws.disambiguator()
    reading = wsd.read(Passage.from_text("Dogs bark."))
    alive = weakref.ref(reading)
    gc.disable()
    try:
        wsd.method.score(reading)
        del reading
        assert alive() is None
    finally:
        gc.enable()


def test_scores_are_probabilities():
    for word in ws.disambiguate("They run a light business."):
        assert sum(score for _, score in word.ranking) == pytest.approx(1)
        assert word.confidence == pytest.approx(word.ranking[0][1])


def test_what_a_tagged_word_offers():
    word = ws.disambiguator().word("She drove her car home.", "car")
    assert (word.synonyms[:2], word.supersense) == (["auto", "automobile"], "noun.artifact")
    assert word.definition.startswith("a motor vehicle")


def test_choose_takes_any_definitions():
    glossary = [
        "a container of processes that Kubernetes schedules",
        "the seed case of a pea or bean plant",
        "a group of whales",
    ]
    for text, right in (
        ("The pod crashed, so we restarted the server.", 0),
        ("She shelled a pod from the garden.", 1),
        ("A pod of orcas swam by.", 2),
    ):
        probabilities = ws.choose(text, "pod", glossary)
        assert (probabilities.index(max(probabilities)), sum(probabilities)) == (
            right,
            pytest.approx(1),
        )
    assert ws.choose("A zzxq flew.", (2, 6), ["a bird " * 300]) == [1]
    for definitions in ("a letter", [], [""], [3]):
        with pytest.raises(ws.UsageError):
            ws.choose("Sign the note.", "note", definitions)


def test_the_weights_keep_to_their_budget():
    sizes = [path.stat().st_size for path in EMBEDDED_FOLDER.iterdir()]
    assert sum(sizes) <= 64e6
    assert max(sizes) <= 50e6


def test_another_model_folder(tmp_path):
    def changed(name, **entries):
        folder = shutil.copytree(EMBEDDED_FOLDER, tmp_path / name)
        manifest = json.loads((folder / "manifest.json").read_text())
        (folder / "manifest.json").write_text(json.dumps(manifest | entries))
        return folder

    assert "model:other" in ws.disambiguator(model=changed("same", digest="other")).signature
    with pytest.raises(ws.DataError, match="upgrade"):
        ws.disambiguator(model=changed("newer", format=2))
    graph = changed("cut") / "encoder.onnx"
    graph.write_bytes(graph.read_bytes()[:1000])
    with pytest.raises(ws.DataError, match=r"encoder\.onnx"):
        ws.disambiguator(model=graph.parent)
    graph = changed("blank") / "encoder.onnx"
    graph.write_bytes(bytes(graph.stat().st_size))
    with pytest.raises(ws.DataError, match=r"encoder\.onnx"):
        ws.disambiguate("dog", model=graph.parent)


def test_figures_on_all(shared):
    figures = accuracy.on_all(ws.disambiguator())
    assert figures["ALL"] >= 0.78
    assert figures["right sense is not the first"] >= 0.50
    assert figures["right sense is not in SemCor"] >= 0.66
    assert figures["expected calibration error"] <= 0.05


def test_word_similarity_agrees_with_people(shared):
    figures = accuracy.word_similarity(ws.measure())
    assert figures["SimLex-999"] >= 0.62
    assert figures["WordSim-353"] >= 0.70
    assert figures["RG-65 (tuned on)"] >= 0.87
