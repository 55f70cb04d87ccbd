"""Tells whether a question is one that an editor's FAQ already answers. A wrong entry is worse than none.

Two questions match when they ask in the same way and their words pair off, or when the models find that they ask the
same. Sentence vectors alone cannot tell: a question lies closer to its opposite than to most rewordings.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from rapidfuzz.distance import OSA

from rules_qa.retrieval import store
from rules_qa.retrieval.arrays import Floats
from rules_qa.retrieval.intent import ARTICLES, Intent, intent_of
from rules_qa.retrieval.question import Term, understand
from rules_qa.retrieval.results import FaqQuestions
from rules_qa.retrieval.weights import fitted_weights, holds
from rules_qa.retrieval.words import stem, words_of

if TYPE_CHECKING:
    from rules_qa.retrieval.encoders import Encoders

ENTRIES_READ, WORDINGS_READ = 2, 3
CLOSE = 0.85  # A cosine. The reranker is wary of wordings so alike, since most near misses are.

# Words that a rewording adds or drops freely. What they do say is in the intent.
LIGHT = frozenset(
    words_of(
        """
        allowed already anyway compulsory didnt doesnt cant isnt during everybody everyone exactly forced legal
        mandatory mean means must never nobody obliged opponent opponents other others people per permitted person
        player players possible required rule rules though without work works
        accade altre altri avversari avversario bisogna caso comunque consentito costretto durante esattamente facciamo
        far forza funziona funzionano già giocatore giocatori lecito mai nessun nessuna nessuno obbligato obbligatorio
        permesso possibile propria proprio regola regole senza significa
        """
    )
)
# Verbs that the glossary keeps apart, and that players do not.
INTERCHANGEABLE = [
    frozenset(words_of(verbs))
    for verbs in (
        "play played use used put giocare usare mettere gioco uso gioca usa",
        "get take receive collect prendo prende prendono prendere ricevo riceve ricevono incasso incassa incassano",
        "finisce finiscono finito finita finiti finite termina terminano",
    )
]


@dataclass(frozen=True, eq=False)
class _Wording:
    text: str
    words: tuple[str, ...]
    language: str
    terms: tuple[Term, ...]
    intent: Intent


def match_faq(question: str, entries: Sequence[FaqQuestions], models: Path | None) -> str | int | None:
    """When two entries fit alike, neither is given. Without this version's models, only the words count."""
    asked, worded = _wording(question), [each for each in entries if each.questions]
    if not asked.words or not worded:
        return None
    same = [each for each in worded if any(_wording(text).words == asked.words for text in each.questions)]
    found = same[:1] or [each for each in worded if _pairs_off(asked, each.questions)]
    if not found and models and store.models_current(models):
        from rules_qa.retrieval.encoders import load_encoders

        encoders = load_encoders(models)
        worded.sort(key=lambda each: -max(_cosines(asked.text, each.questions, encoders).values()))
        found = [each for each in worded[:ENTRIES_READ] if _asks_the_same(asked, each.questions, encoders)]
    return found[0].key if len(found) == 1 else None


def _asks_the_same(asked: _Wording, texts: Sequence[str], encoders: "Encoders") -> bool:
    signals = entry_signals(asked.text, texts, encoders)
    is_close = signals["cosine"] > CLOSE and signals["logit"] > 0 and bool(_agreeing(asked, texts))
    return is_close or holds(signals, fitted_weights().same_question)


def entry_signals(question: str, wordings: Sequence[str], encoders: "Encoders") -> dict[str, float]:
    cosines = _cosines(question, wordings, encoders)
    nearest = sorted(cosines, key=lambda text: -cosines[text])[:WORDINGS_READ]
    [verdict] = encoders.rerank([encoders.tokens.entry(question, nearest)])
    return {"logit": verdict.logit, "cosine": cosines[nearest[0]]}


def _cosines(question: str, wordings: Sequence[str], encoders: "Encoders") -> dict[str, float]:
    return {text: float(_vector(question, encoders) @ _vector(text, encoders)) for text in wordings}


@lru_cache(maxsize=2000)
def _vector(text: str, encoders: "Encoders") -> Floats:
    return encoders.embed([text]).ravel()


@lru_cache(maxsize=2000)
def _wording(text: str) -> _Wording:
    question = understand(text)
    terms = tuple(term for term in question.terms if term.word not in LIGHT)
    return _Wording(question.text, tuple(words_of(question.text)), question.language, terms, intent_of(question.text))


def _agreeing(asked: _Wording, texts: Sequence[str]) -> list[_Wording]:
    """The wordings that ask in the same way. Those in the asker's language speak for their translations."""
    wordings = list(map(_wording, texts))
    same_language = [each for each in wordings if each.language == asked.language] or wordings
    agreeing = [
        each for each in same_language if asked.intent.agrees_with(each.intent) and not _swaps_roles(asked, each)
    ]
    return agreeing and agreeing + [each for each in wordings if each not in same_language]


def _pairs_off(asked: _Wording, texts: Sequence[str]) -> bool:
    return any(
        each.terms and _has_words_of(asked, each) and _has_words_of(each, asked) for each in _agreeing(asked, texts)
    )


def _has_words_of(one: _Wording, other: _Wording) -> bool:
    return all(any(_pair(term, other, partner) for partner in one.terms) for term in other.terms)


def _pair(term: Term, one: _Wording, partner: Term) -> bool:
    if set(term.meanings) & set(partner.meanings) or term.word == partner.word:
        return True
    if any({term.word, partner.word} <= verbs for verbs in INTERCHANGEABLE):
        return True
    if term.meanings and partner.meanings:
        return False  # The glossary knows both, and keeps them apart.
    short, long = sorted((term.word, partner.word), key=len)
    if long in [prefix + short for prefix in ("un", "in", "im", "non", "dis", "s")] or not long.isalpha():
        return False
    if stem(short, one.language or "en") == stem(long, one.language or "en"):
        return True
    return len(long) > 5 and OSA.distance(short, long) == 1


def _swaps_roles(one: _Wording, other: _Wording) -> bool:
    """True for "can a man take a king" and "can a king take a man": two words change places around the same ones."""

    def between(wording: _Wording, first: str, second: str) -> list[str] | None:
        start, end = wording.words.index(first), wording.words.index(second)
        return [word[:4] for word in wording.words[start + 1 : end] if word not in ARTICLES] if start < end else None

    shared = [term.word for term in one.terms if term.word in one.words and term.word in other.words]
    for first, second in combinations(shared, 2):
        ours, theirs = between(one, first, second), between(other, second, first)
        if ours and ours == theirs and ours[0] not in ("and", "or", "e", "o"):
            return True
    return False
