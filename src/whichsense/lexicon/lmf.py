"""Read a wordnet in WN-LMF, the Global WordNet Association's XML."""

import re
from collections import Counter
from pathlib import Path
from xml.etree.ElementTree import Element

from whichsense.errors import DataError
from whichsense.lexicon.keys import index_form, made_up_key
from whichsense.lexicon.records import POS, RELATIONS, Link, Records, SenseRecord, SynsetRecord
from whichsense.xml_files import read_xml

_LMF_NAMES = """hypernym instance_hypernym hyponym instance_hyponym holo_member holo_substance
    holo_part mero_member mero_substance mero_part attribute similar also pertainym antonym
    derivation entails causes - participle domain_topic domain_region exemplifies
    has_domain_topic has_domain_region is_exemplified_by"""
_RELATION_OF = dict(zip(_LMF_NAMES.split(), RELATIONS, strict=True))
_RELATION_OF |= {"holonym": "part_holonym", "meronym": "part_meronym"}
_OPPOSITES = {
    "hypernym": "hyponym",
    "instance_hypernym": "instance_hyponym",
    **{f"{kind}_holonym": f"{kind}_meronym" for kind in ("member", "substance", "part")},
}
_OPPOSITES |= {b: a for a, b in _OPPOSITES.items()}

# Open English Wordnet writes sense keys into its ids: oewn-huge__5.00.01.large.00
_KEY_IN_ID = re.compile(r"__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d*)$")
_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:.*:\d*")
_ILI = re.compile(r"i\d+")


def read_lmf(path: Path) -> Records:
    reader = _Reader()
    lexicons: dict[Element, None] = {}
    try:
        for lexicon, element in read_xml(path, level=2):
            lexicons[lexicon] = None
            if element.tag == "LexicalEntry":
                reader.add_entry(element)
            elif element.tag == "Synset":
                reader.add_synset(element)
        if [lexicon.tag for lexicon in lexicons] != ["Lexicon"]:
            raise DataError(
                f"{path} must be WN-LMF with exactly one <Lexicon>; give each its own file"
            )
        synsets = reader.synsets()
    except DataError:
        raise
    except (KeyError, ValueError) as error:
        raise DataError(
            f"{path} lacks an attribute or id, or has a bad number: {error}; mend it"
        ) from None
    (about,) = (lexicon.attrib for lexicon in lexicons)
    language = about.get("language", "en")
    return Records(
        about.get("id", path.stem), about.get("version", ""), synsets, language, reader.exceptions
    )


class _Reader:
    """Words of other parts of speech than WordNet's four are left out."""

    def __init__(self) -> None:
        self.exceptions: dict[tuple[str, str], list[str]] = {}
        self._synsets: dict[str, SynsetRecord] = {}
        self._members: dict[str, list[str]] = {}
        self._senses: dict[str, list[tuple[str, str, str, SenseRecord]]] = {}
        self._sense_links: list[tuple[str, str, str]] = []
        self._numbers = Counter[tuple[str, str]]()

    def add_entry(self, entry: Element) -> None:
        lemma = entry.find("Lemma")
        if lemma is None:
            raise KeyError("Lemma")
        word, pos = "_".join(lemma.attrib["writtenForm"].split()), _pos(lemma)
        form = index_form(word)
        if pos not in POS or not form:
            pos = "x"
        for other in entry.iterfind("Form") if pos in POS else ():
            self.exceptions.setdefault(
                (pos, index_form(other.attrib["writtenForm"]) or form), []
            ).append(form)
        for sense in entry.iterfind("Sense"):
            self._numbers[form, pos] += 1
            number, name = self._numbers[form, pos], sense.attrib["id"]
            count = sum(int(count.text or 0) for count in sense.iterfind("Count"))
            key = _given_key(sense, form) or made_up_key(form, pos, number)
            record = SenseRecord(word, key, number, min(max(count, 0), 2**31 - 1))
            self._senses.setdefault(sense.attrib["synset"], []).append(
                (entry.get("id", ""), name, pos, record)
            )
            self._sense_links += [(name, *link[:2]) for link in _links(sense, "SenseRelation")]

    def add_synset(self, element: Element) -> None:
        name, ili = element.attrib["id"], element.get("ili", "")
        if name in self._synsets:
            raise DataError(f"two synsets have the id {name}; give each its own")
        self._members[name] = element.get("members", "").split()
        self._synsets[name] = SynsetRecord(
            name,
            _pos(element),
            [],
            " ".join(element.findtext("Definition", "").split()),
            [
                text
                for e in element.iterfind("Example")
                if (text := " ".join((e.text or "").split()).strip('"'))
            ],
            element.get("lexfile", ""),
            _links(element, "SynsetRelation"),
            ili if _ILI.fullmatch(ili) else "",
        )

    def synsets(self) -> list[SynsetRecord]:
        places = {}
        for name, senses in self._senses.items():
            synset, members = self._synsets[name], self._members[name]
            senses.sort(
                key=lambda s: min(
                    (members.index(i) for i in s[:2] if i in members), default=len(members)
                )
            )
            synset.pos = synset.pos or senses[0][2]
            for _, sense_id, pos, record in senses:
                if pos in POS:
                    places[sense_id] = synset, len(synset.senses)
                    synset.senses.append(record)
        for source_id, relation, target_id in self._sense_links:
            if source_id in places and target_id in places:
                (source, source_word), (target, target_word) = places[source_id], places[target_id]
                source.links.append(Link(relation, target.id, source_word, target_word))
        kept = {name: synset for name, synset in self._synsets.items() if synset.pos in tuple(POS)}
        for synset in kept.values():
            synset.links = [
                # WN-LMF has one name for similar adjectives and for groups of verbs.
                link._replace(relation="verb_group")
                if (link.relation, synset.pos) == ("similar_to", "v")
                else link
                for link in synset.links
                if self._synsets[link.target].id in kept
            ]
        _add_opposites(kept)
        return sorted(kept.values(), key=lambda synset: POS.index(synset.pos))


def _pos(element: Element) -> str:
    return element.get("partOfSpeech", "").replace("s", "a")


def _links(element: Element, tag: str) -> list[Link]:
    """Those whose kind WordNet has."""
    links = (
        (_RELATION_OF.get(link.attrib["relType"]), link.attrib["target"])
        for link in element.iterfind(tag)
    )
    return [Link(relation, target) for relation, target in links if relation]


def _given_key(sense: Element, form: str) -> str | None:
    if _KEY.fullmatch(key := sense.get("dc:identifier", "")):
        return key
    if parts := _KEY_IN_ID.search(sense.attrib["id"]):
        return f"{form}%" + ":".join(parts.groups()).replace("-ap-", "'").replace("-sp-", "_")
    return None


def _add_opposites(synsets: dict[str, SynsetRecord]) -> None:
    """A wordnet written by hand often gives a link in one direction only."""
    links = {
        (s.id, link.relation, link.target)
        for s in synsets.values()
        for link in s.links
        if link.relation in _OPPOSITES
    }
    for source, relation, target in sorted(links):
        if (target, _OPPOSITES[relation], source) not in links:
            synsets[target].links.append(Link(_OPPOSITES[relation], source))
