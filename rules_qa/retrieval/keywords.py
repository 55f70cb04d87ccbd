"""Finds a question's words in a book, with their translations, synonyms and misspellings, and scores that by BM25."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules_qa.retrieval.arrays import Floats, Spans, summed
from rules_qa.retrieval.question import Question, Term
from rules_qa.retrieval.windows import Cut
from rules_qa.retrieval.words import Phrase, carries_meaning, stem, stems_of, words_of

LATER_IN_GLOSSARY = 0.8  # The glossary lists the usual word first.
K1, B = 1.2, 0.5
OTHER_FORM = 0.8  # What a synonym, a translation or a misspelling is worth, where the very word is worth 1.


@dataclass(frozen=True)
class Matches:
    """How often each term, a row, is in each sentence and in its headings.

    `wording` has the book's own words for the terms that the question puts otherwise.
    """

    in_text: Floats
    in_headings: Floats
    wording: tuple[str, ...]

    def counts(self, spans: Spans) -> Floats:
        return np.asarray(summed(self.in_text, spans) + self.in_headings[:, spans[:, 0]])


class Keywords:
    def __init__(self, cut: Cut, language: str) -> None:
        self.language = language or "en"
        self.texts = _Postings([unit.text for unit in cut.units], self.language)
        self.headings = _Postings([unit.headings for unit in cut.units], self.language)
        words = {word for unit in cut.units for word in words_of(" ".join((unit.text, *unit.passage.headings)))}
        self.spellings = sorted(word for word in words if len(word) > 3 and word.isalpha() and carries_meaning(word))
        self.lengths = np.array([len(stems) for stems in self.texts.rows], np.float32)

    def match(self, question: Question) -> Matches:
        rows = list(map(self._forms, question.terms))
        unused = [forms for term, forms in zip(question.terms, rows, strict=True) if not self._uses(term.word)]
        wording = [word for forms in unused for word in self._commonest(forms)]
        in_text, in_headings = np.zeros((2, len(rows), len(self.lengths)), np.float32)
        for row, forms in enumerate(rows):
            for at, form in enumerate(forms):
                weight = OTHER_FORM if at else 1
                in_text[row] += weight * self.texts.counts(self._stems(form))
                in_headings[row] += weight * self.headings.counts(self._stems(form))
        return Matches(in_text, in_headings, tuple(dict.fromkeys(wording)))

    def _stems(self, form: str) -> Phrase:
        return stems_of(form, self.language)

    def _uses(self, form: str) -> float:
        return float(self.texts.counts(self._stems(form)).sum())

    def _commonest(self, forms: Iterable[str]) -> list[str]:
        """The form that the book prefers, if it has any."""
        usage = {form: np.sqrt(self._uses(form)) * LATER_IN_GLOSSARY**at for at, form in enumerate(forms)}
        return [max(usage, key=usage.__getitem__)] if any(usage.values()) else []

    def _forms(self, term: Term) -> list[str]:
        """The word itself, and then the other ways in which the book may put it. No stem comes twice."""
        known = [form for meaning in term.meanings for form in meaning.terms[self.language]]
        first: dict[Phrase, str] = {}
        for form in (term.word, *(known or self._near(term.word))):
            first.setdefault(self._stems(form), form)
        return list(first.values())

    def _near(self, word: str) -> list[str]:
        if len(word) < 5 or not word.isalpha() or stem(word, self.language) in self.texts.places:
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

    def counts(self, phrase: Phrase) -> Floats:
        places = self.places.get(phrase[0], ()) if phrase else ()
        rows = [row for row, at in places if self.rows[row][at : at + len(phrase)] == phrase]
        return np.bincount(rows, minlength=len(self.rows)).astype(np.float32)


def bm25(counts: Floats, lengths: Floats) -> Floats:
    """One score for each column of `counts`, which has a row for each term."""
    spread = np.minimum(counts, 1).sum(axis=1, keepdims=True)
    rarity = np.log(1 + (len(lengths) - spread + 0.5) / (spread + 0.5))
    damping = K1 * (1 - B + B * lengths / max(lengths.mean(), 1))
    return np.asarray((rarity * counts * (K1 + 1) / (counts + damping)).sum(axis=0), np.float32)
