"""Where sentences end, and what titles and list items look like, in Italian and English."""

import re
from collections.abc import Iterator, Sequence

MAX_SENTENCE = 400

LIST_MARKER = re.compile(r"[•●○■□▪◆♦►▶➢➤✓·§\ufffd]\s*|(?:[*–—-]|\(?\d{1,2}[.)]|\(?[a-h]\)|[A-H][.)])\s+")
CLOSERS = "\"'”’»)]*"
ABBREVIATION = re.compile(
    r"\W*(e\.g|i\.e|vs|p|pp|pag|pagg|fig|ill|es|cfr|n|nr|mr|mrs|ms|dr|st|sig|approx|ca|art|cap|par|v)\.", re.I
)
# These open a remark on the rule before, not a topic of their own.
REMARK = re.compile(
    r"\W*(examples?|notes?|important|tip|hint|exception|remember|warning|caution|attention|house rule|n\.?b|please"
    r"|esempio?|nota|importante|attenzione|eccezione|suggerimento|consiglio|ricorda|regola della casa)\b",
    re.I,
)
CONJUNCTION = re.compile(r"\W*(or|and|then|either|oppure|poi|e/o|and/or)\W*", re.I)
LOOSE_END = re.compile(r"(?:[,;.-]|\b(?:the|a|of|and|or|to|in|with|il|la|di|e|o|che|un|una|per|con))$")


def closes_sentence(text: str) -> bool:
    return text.rstrip(CLOSERS).endswith((".", "!", "?", ":", "…"))


def looks_like_title(text: str) -> bool:
    letters = [character for character in LIST_MARKER.sub("", text, count=1) if character.isalpha()]
    return (
        (2 if text.isupper() else 3) <= len(letters) <= 55
        and len(text.split()) <= 9
        and not letters[0].islower()
        and not text.startswith("•")
        and not CONJUNCTION.fullmatch(text)
        and not LOOSE_END.search(text.rstrip(CLOSERS))
    )


def split_sentences(words: Sequence[str]) -> Iterator[range]:
    """Ranges of words. A sentence too long to quote with its neighbours is cut at its best pause."""
    first = 0
    for at in range(1, len(words) + 1):
        if at == len(words) or (_ends_sentence(words[at - 1], words[at]) and not _is_opener(words[first:at])):
            yield from _shortened(words, first, at)
            first = at


def _ends_sentence(word: str, following: str) -> bool:
    if following == "•":
        return True
    if not word.rstrip(CLOSERS).endswith((".", "!", "?", "…")) or ABBREVIATION.fullmatch(word):
        return False
    opening = following.lstrip("\"'“‘«([")[:1]
    return opening.isupper() or opening.isdigit()


def _is_opener(words: Sequence[str]) -> bool:
    """A list's number or a label such as "Example." belongs to the sentence that it opens."""
    return len(words) <= 3 and len(" ".join(words)) < 20


def _shortened(words: Sequence[str], first: int, last: int) -> Iterator[range]:
    length, cut, best = 0, first, -1
    at = first
    while at < last:
        length += len(words[at]) + 1
        if length > MAX_SENTENCE and cut > first:
            yield range(first, cut)
            first = at = cut
            length, best = 0, -1
            continue
        pause = {";": 3, ":": 3, ",": 2}.get(words[at][-1], 1) if length > MAX_SENTENCE / 3 else 0
        at += 1
        if pause >= best:
            cut, best = at, pause
    yield range(first, last)
