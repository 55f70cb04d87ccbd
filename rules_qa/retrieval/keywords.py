"""BM25 over a book's sentences and windows, in which a word also finds its translations, synonyms and misspellings."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules_qa.reading.language import detect_language
from rules_qa.retrieval.windows import Cut
from rules_qa.retrieval.words import LANGUAGES, STOP_WORDS, Phrase, meanings_in, stem, stems_of, words_of

Floats = NDArray[np.float32]

K1, B = 1.2, 0.5
SYNONYM, TRANSLATION, MISSPELLING = 0.5, 0.9, 0.8
HEADING = 0.7


@dataclass(frozen=True)
class Term:
    """One word of a question, and how often each sentence and each sentence's headings have it."""

    word: str
    in_text: Floats
    in_headings: Floats

    @property
    def found(self) -> bool:
        return bool(self.in_text.any() or self.in_headings.any())


class Keywords:
    def __init__(self, cut: Cut, language: str) -> None:
        self.language = language or "en"
        self.texts = _Postings([unit.text for unit in cut.units], self.language)
        self.headings = _Postings([" ".join(unit.passage.headings[-2:]) for unit in cut.units], self.language)
        self.spellings = sorted({word for unit in cut.units for word in words_of(unit.text) if len(word) > 3})
        self.lengths = np.array([len(stems) for stems in self.texts.rows], np.float32)

    def terms(self, question: str) -> list[Term]:
        words = words_of(question)
        asked_in = detect_language(question)
        languages = [asked_in] if asked_in else list(LANGUAGES)
        forms: dict[int, dict[Phrase, float]] = defaultdict(dict)
        content = [at for at, word in enumerate(words) if not any(word in STOP_WORDS[each] for each in languages)]
        for language in languages:
            weight = SYNONYM if language == self.language else TRANSLATION
            for span, meanings in meanings_in(words, language):
                phrases = [stems_of(term, self.language) for each in meanings for term in each.terms[self.language]]
                for at in span:
                    forms[at] |= dict.fromkeys(phrases, weight)
        terms = {}
        for at in content:
            own = (stem(words[at], self.language),)
            if not forms[at] and own[0] not in self.texts.places:
                forms[at] = {(stem(word, self.language),): MISSPELLING for word in self._near(words[at])}
            weighted = forms[at] | {own: 1.0}
            terms[own] = Term(words[at], self.texts.counts(weighted), self.headings.counts(weighted))
        return list(terms.values())

    def scores(self, terms: list[Term], spans: list[range]) -> Floats:
        starts, stops = np.array([(span.start, span.stop) for span in spans]).T

        def summed(counts: Floats) -> Floats:
            running = np.concatenate([np.zeros(1, np.float32), np.cumsum(counts)])
            return np.asarray(running[stops] - running[starts])

        lengths = summed(self.lengths)
        damping = K1 * (1 - B + B * lengths / max(lengths.mean(), 1))
        scores = np.zeros(len(spans), np.float32)
        for term in terms:
            counts = summed(term.in_text) + HEADING * term.in_headings[starts]
            spread = np.minimum(counts, 1).sum()
            scores += np.log(1 + (len(spans) - spread + 0.5) / (spread + 0.5)) * counts * (K1 + 1) / (counts + damping)
        return scores

    def _near(self, word: str) -> list[str]:
        if len(word) < 5 or not word.isalpha():
            return []
        slips = 1 if len(word) < 8 else 2
        near = process.extract(word, self.spellings, scorer=OSA.distance, score_cutoff=slips, limit=3)
        return [spelling for spelling, distance, _ in near if distance == near[0][1] and spelling[0] == word[0]]


class _Postings:
    def __init__(self, texts: list[str], language: str) -> None:
        self.rows = [stems_of(text, language) for text in texts]
        self.places: dict[str, list[tuple[int, int]]] = {}
        for row, stems in enumerate(self.rows):
            for at, each in enumerate(stems):
                self.places.setdefault(each, []).append((row, at))

    def counts(self, phrases: dict[Phrase, float]) -> Floats:
        counts = np.zeros(len(self.rows), np.float32)
        for phrase, weight in phrases.items():
            for row, at in self.places.get(phrase[0], ()):
                if self.rows[row][at : at + len(phrase)] == phrase:
                    counts[row] += weight
        return counts
