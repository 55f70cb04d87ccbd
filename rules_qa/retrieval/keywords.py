"""Finds a question's words in a book, with their translations, synonyms and misspellings, and scores that by BM25."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules_qa.retrieval.embedding import Floats
from rules_qa.retrieval.question import Question, Term
from rules_qa.retrieval.windows import Cut
from rules_qa.retrieval.words import LANGUAGES, Phrase, meanings_in, root_of, spelt_like, stem, stems_of, words_of

Spans = NDArray[np.intp]  # A row for each range of sentences: its start and its stop.

LATER_IN_GLOSSARY = 0.8  # The glossary lists the usual word first.
K1, B = 1.2, 0.5
# What one occurrence is worth, where the very word is worth 1.
SYNONYM, TRANSLATION, MISSPELLING, IN_HEADING = 0.7, 0.9, 0.8, 1.2


@dataclass(frozen=True)
class Matches:
    """How often each term and then each topic, a row, is in each sentence and in its headings.

    `wording` has the book's own words for the terms that the question puts otherwise.
    """

    in_text: Floats
    in_headings: Floats
    wording: tuple[str, ...]

    def counts(self, spans: Spans) -> Floats:
        return np.asarray(summed(self.in_text, spans) + IN_HEADING * self.in_headings[:, spans[:, 0]])


class Keywords:
    def __init__(self, cut: Cut, language: str) -> None:
        self.language = language or "en"
        self.texts = _Postings([unit.text for unit in cut.units], self.language)
        self.headings = _Postings([" ".join(unit.passage.headings[-2:]) for unit in cut.units], self.language)
        self.spellings = sorted({word for unit in cut.units for word in words_of(unit.text) if len(word) > 3})
        self.lengths = np.array([len(stems) for stems in self.texts.rows], np.float32)

    def match(self, question: Question) -> Matches:
        in_text, in_headings = np.zeros((2, len(question.terms) + len(question.topics), len(self.lengths)), np.float32)
        wording = []
        for row, term in enumerate(question.terms):
            forms = self._forms(term, question.language)
            seen = {form: self.texts.counts(stems_of(form, self.language)) for form in forms}
            for form, weight in forms.items():
                in_text[row] += weight * seen[form]
                in_headings[row] += weight * self.headings.counts(stems_of(form, self.language))
            usage = {form: np.sqrt(seen[form].sum()) * LATER_IN_GLOSSARY**at for at, form in enumerate(forms)}
            commonest = max(usage, key=usage.__getitem__)
            if seen[commonest].any() and not seen[term.word].any():
                wording.append(commonest)
        for row, topic in enumerate(question.topics, len(question.terms)):
            for phrase in {stems_of(form, self.language) for form in topic.terms[self.language]}:
                in_text[row] += self.texts.counts(phrase)
                in_headings[row] += self.headings.counts(phrase)
        return Matches(in_text, in_headings, tuple(dict.fromkeys(wording)))

    def _forms(self, term: Term, asked_in: str) -> dict[str, float]:
        """The ways in which the book may put a term, each of another stem, with their weights."""
        meanings = term.meanings
        forms: dict[str, float] = {}
        if not meanings and stem(term.word, self.language) not in self.texts.places:
            forms = dict.fromkeys(self._near(term.word), MISSPELLING)
            for language in [asked_in] if asked_in else LANGUAGES:
                root = root_of(term.word, language)
                if language == self.language:
                    forms.setdefault(root, SYNONYM)
                for _, found in meanings_in(spelt_like(term.word, language) or [root], language):
                    meanings += tuple(found)
        weight = SYNONYM if asked_in == self.language else TRANSLATION
        forms = {form: weight for meaning in meanings for form in meaning.terms[self.language]} | forms
        by_stem = {stems_of(term.word, self.language): (term.word, 1.0)}
        for form in forms:
            by_stem.setdefault(stems_of(form, self.language), (form, forms[form]))
        return dict(by_stem.values())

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

    def counts(self, phrase: Phrase) -> Floats:
        places = self.places.get(phrase[0], ()) if phrase else ()
        rows = [row for row, at in places if self.rows[row][at : at + len(phrase)] == phrase]
        return np.bincount(rows, minlength=len(self.rows)).astype(np.float32)


def summed(values: Floats, spans: Spans) -> Floats:
    """The sums of ranges of the last axis."""
    running = np.cumsum(np.insert(values, 0, 0, axis=-1), axis=-1, dtype=np.float64)
    return np.asarray(running[..., spans[:, 1]] - running[..., spans[:, 0]], np.float32)


def bm25(counts: Floats, lengths: Floats) -> Floats:
    """One score for each column of `counts`, which has a row for each term."""
    spread = np.minimum(counts, 1).sum(axis=1, keepdims=True)
    rarity = np.log(1 + (len(lengths) - spread + 0.5) / (spread + 0.5))
    damping = K1 * (1 - B + B * lengths / max(lengths.mean(), 1))
    return np.asarray((rarity * counts * (K1 + 1) / (counts + damping)).sum(axis=0), np.float32)
