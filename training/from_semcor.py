"""Labels from SemCor: senses, word classes, and which multiwords are meant."""

from collections.abc import Sequence

import numpy as np

from training.labels import Labelled
from whichsense.formats.semcor import SemcorFile, WordForm
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import NOUN, VERB
from whichsense.lexicon.store import Array
from whichsense.model.pieces import FUNCTION_CLASS, NAME_CLASS, PieceMaker
from whichsense.text.function_words import CLITICS, FUNCTION_WORDS
from whichsense.text.multiwords import Multiword, multiword_finder
from whichsense.text.passage import Passage
from whichsense.text.tags import NO_SENSE, pos_of_tag

_HELD_OUT_EVERY = 12
_STARTS_NOUN_PHRASE = ("DT", "PRP", "NN", "JJ", "CD")


def is_fully_tagged(file: SemcorFile) -> bool:
    """In the other files only the verbs have senses."""
    return all(form.attributes.get("cmd") != "tag" for row in file.sentences for form in row)


def held_out(files: Sequence[SemcorFile]) -> list[SemcorFile]:
    """The files that are never trained on."""
    return [file for file in files if is_fully_tagged(file)][::_HELD_OUT_EVERY]


def tag_counts(files: Sequence[SemcorFile], lexicon: Lexicon) -> Array:
    forms = (form for file in files for row in file.sentences for form in row)
    senses = [sense for form in forms for sense in senses_of(form, lexicon)]
    return np.bincount(senses, minlength=len(lexicon.sense_keys))


def senses_of(form: WordForm, lexicon: Lexicon) -> list[int]:
    return [sense for key in form.keys if (sense := lexicon.find_sense(key)) is not None]


def label_file(
    file: SemcorFile, lexicon: Lexicon, maker: PieceMaker, counts: Array
) -> list[Labelled]:
    """WordNet's counts come from SemCor, so a file's own tags are taken out of its prior."""
    counts = np.maximum(counts - tag_counts([file], lexicon), 0)
    return [_Sentence(forms, lexicon, maker, counts).labelled for forms in file.sentences]


class _Sentence:
    def __init__(
        self, forms: list[WordForm], lexicon: Lexicon, maker: PieceMaker, counts: Array
    ) -> None:
        self._lexicon = lexicon
        self._counts = counts
        self._forms = forms
        joined = Passage.from_tokens([form.text for form in forms], [0, len(forms)])
        passage = Passage.from_text(joined.text)
        passage.sentences = [0, len(passage.words)]
        ranges = list(map(passage.tokens_at, joined.starts, joined.ends))
        self._owner = {
            token: at for at, (first, last) in enumerate(ranges) for token in range(first, last + 1)
        }
        self._meant: set[tuple[int, int]] = set()
        self.labelled = Labelled(maker.words(passage.words))
        multiwords = multiword_finder(lexicon).find(passage, parted=True)
        for form, (first, last) in zip(forms, ranges, strict=True):
            self._label_form(form, first, last, [m for m in multiwords if m.first == first])
        self.labelled.add_plain_nouns(lexicon, passage.words)
        for multiword in multiwords:
            if not multiword.hyphenated and (meant := self._is_meant(multiword)) is not None:
                self.labelled.add_link(multiword.first, multiword.last, meant=meant)

    def _label_form(self, form: WordForm, first: int, last: int, starting: list[Multiword]) -> None:
        lexicon, labelled = self._lexicon, self.labelled
        candidates = lexicon.lemmas.candidates
        if right := senses_of(form, lexicon):
            pos = lexicon.sense_pos(right[0])
            span = labelled.span(first, last)
            senses = candidates(CLITICS.get(form.text, form.text), pos)
            self._meant.add((first, last))
            if right[0] in senses:
                labelled.add_use(lexicon, first, last, form.text, right[0])
            else:
                senses = tuple(lexicon.lemmas.senses(lexicon.sense_lemma[right[0]], pos))
                for multiword in starting:
                    if right[0] in candidates(multiword.spelling, pos):
                        self._meant.add((first, multiword.last))
                        if multiword.split:
                            span = labelled.span(first, first, multiword.last)
            labelled.classes.append((*span, pos))
            labelled.add_choice(lexicon, span, senses, right, counts=self._counts)
        elif "pn" in form.attributes and self._is_known_name(form, several_words=last > first):
            self._meant.add((first, last))
            labelled.classes.append((*labelled.span(first, last), NOUN))
        elif "pn" in form.attributes:
            labelled.classes += [(*labelled.span(t, t), NAME_CLASS) for t in range(first, last + 1)]
        elif first == last and (word_class := _class_without_sense(form)) is not None:
            labelled.classes.append((*labelled.span(first, last), word_class))

    def _is_known_name(self, form: WordForm, *, several_words: bool) -> bool:
        """A lone surname is seldom the one that WordNet has; a full name or a place mostly is."""
        senses = self._lexicon.lemmas.candidates(form.text, NOUN)
        capitalised = self._lexicon.store["sense_capitalised"][list(senses)].any()
        return bool(capitalised) and (several_words or form.attributes["pn"] != "person")

    def _is_meant(self, multiword: Multiword) -> bool | None:
        if (multiword.first, multiword.last) in self._meant:
            return True
        head = self._forms[self._owner[multiword.first]]
        last = self._owner[multiword.last]
        if not multiword.split:
            forms = self._forms[self._owner[multiword.first] : last + 1]
            untagged = any(form.attributes.get("cmd") == "tag" for form in forms)
            lost_sense = len(forms) == 1 and head.keys and not senses_of(head, self._lexicon)
            return None if untagged or lost_sense else False
        # SemCor seldom joins a split verb, so only clear cases count against one.
        after = "".join(form.attributes.get("pos", "") for form in self._forms[last + 1 : last + 2])
        tag = self._forms[last].attributes.get("pos")
        is_preposition = tag == "IN" and after.startswith(_STARTS_NOUN_PHRASE)
        is_verb = pos_of_tag(head.attributes.get("pos")) == VERB
        return False if is_preposition or not is_verb or " " in self._forms[last].text else None


def _class_without_sense(form: WordForm) -> int | None:
    tag, command = form.attributes.get("pos"), form.attributes.get("cmd")
    if tag is None:
        return None
    is_function_word = form.text.lower() in FUNCTION_WORDS
    if command == "ignore" or (form.attributes.get("ot") and is_function_word):
        return FUNCTION_CLASS
    pos = pos_of_tag(tag)
    unsure = is_function_word or tag.startswith("NNP") or "ot" in form.attributes
    return None if unsure or pos == NO_SENSE else pos
