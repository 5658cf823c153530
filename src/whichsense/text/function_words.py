"""English function words: they get no sense by default."""

ARTICLES = frozenset({"a", "an", "the"})

_PRONOUNS = """i me my myself you your yours yourself yourselves he him his himself she her hers
    herself it its itself we us our ours ourselves they them their theirs themselves oneself
    thou thee thy thine ye who whom whose which what whoever whichever whatever this that these
    those anybody anyone anything everybody everyone everything nobody somebody someone something
    none another each every either neither both any"""
_CONJUNCTIONS = """and or nor but if because although unless whereas whether than when whenever
    where wherever why how as"""
_PREPOSITIONS = """of to at for from with into onto upon among amongst amid against during despite
    toward towards until unto via per without between beside"""
_MODALS = "would could should shall ought cannot ca wo sha ai 'll 'd"

ALWAYS_FUNCTION_WORDS = ARTICLES.union(
    f"{_PRONOUNS} {_CONJUNCTIONS} {_PREPOSITIONS} {_MODALS}".split()
)
"""WordNet knows some of these only by accident: "who" is no health organisation."""

AUXILIARY_FORMS = frozenset(
    {"be", "am", "is", "are", "was", "were", "been", "being"}
    | {"have", "has", "had", "having", "do", "does", "did"}
)

CLITICS = {"'s": "is", "'re": "are", "'m": "am", "'ve": "have", "n't": "not"}

_AMBIGUOUS_MODALS_AND_ADVERBS = """can may might must will one not no too very also only just then
    here much"""
_OTHER_AMBIGUOUS = """mine so there all some such more most other many few several nothing yet
    though while etc"""
_AMBIGUOUS_PREPOSITIONS = """since till about above across after along around before behind below
    beneath besides beyond by down in inside like near off on out outside over through throughout
    under up within"""

PREPOSITIONS_AT_TIMES = frozenset(_AMBIGUOUS_PREPOSITIONS.split())

FUNCTION_WORD_BEFORE = {
    **dict.fromkeys(PREPOSITIONS_AT_TIMES, ARTICLES),
    **dict.fromkeys(("do", "does", "did"), frozenset({"not", "n't"})),
}
"""Words that the next one settles: "up a tree", "does not"."""

FUNCTION_WORDS = ALWAYS_FUNCTION_WORDS.union(
    AUXILIARY_FORMS,
    CLITICS,
    PREPOSITIONS_AT_TIMES,
    f"{_AMBIGUOUS_MODALS_AND_ADVERBS} {_OTHER_AMBIGUOUS}".split(),
)
"""Also those that are content words at times ("a can", "with might"), as a tagger can tell."""

GLOSS_STOP_WORDS = FUNCTION_WORDS | {"especially", "usually", "often", "used", "e", "g", "one's"}
"""What starts or ends no overlap."""

VECTOR_STOP_WORDS = FUNCTION_WORDS.difference(
    f"{_AMBIGUOUS_MODALS_AND_ADVERBS} {_MODALS} be have do how why where".split()
)
"""What is no part of a gloss vector. The papers' Perl keeps modals, adverbs and bare verbs, and
ranks agree with its own only if we do."""

PARTICLES = frozenset(
    {"up", "down", "in", "out", "on", "off", "over", "away", "back", "around", "through"}
    | {"along", "apart", "aside", "together", "forward"}
)
"""What can stand apart from its verb: "gave it up"."""
