"""Tells Italian from English by their commonest words."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


COMMON_WORDS = {
    "en": _words(
        "the of and to is are you your if it that with for or on can may must each any this be not when how what who "
        "which where why does do have has from at by my we many much there they their one an his her will get"
    ),
    "it": _words(
        "il lo la le gli di del della dei delle degli che è e un una uno con per si se non sono può posso puoi deve "
        "devo ogni al alla nel nella sul sulla da dal più quando quanti quante quanto chi cosa dove perché quale ho "
        "ha hanno mio mia suo sua questo questa anche ma o l dell all c"
    ),
    # Only there to lose to, so that a Spanish or French book is not taken for an Italian one.
    "": _words(
        "el los las y que en por para es su cada de des les et est vous du dans pour sur avec qui der die das und ist "
        "mit den ein eine nicht het een van os um uma não"
    ),
}


def detect_language(text: str) -> str:
    """Gives "it" or "en", or "" for another language or too little to tell."""
    words = re.findall(r"[^\W\d]+", text[:200_000].lower())
    counts = {language: sum(word in common for word in words) for language, common in COMMON_WORDS.items()}
    first, second = sorted(counts, key=counts.__getitem__, reverse=True)[:2]
    return first if counts[first] > max(counts[second], 0.04 * len(words)) else ""
