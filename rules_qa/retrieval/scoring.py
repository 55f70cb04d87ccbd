"""The first, quick score of every window and sentence: keywords, and closeness in meaning of texts and of words.

Scores are log-odds. The weights are rounded from a softmax regression over each question's windows.
"""

from dataclasses import dataclass

import numpy as np

from rules_qa.retrieval.embedding import Embedding, Floats
from rules_qa.retrieval.forms import worth_of_forms
from rules_qa.retrieval.index import Index
from rules_qa.retrieval.keywords import Matches, Spans, bm25, summed
from rules_qa.retrieval.neighbours import nearest_words
from rules_qa.retrieval.question import Question
from rules_qa.retrieval.vectors import Embedded, cosines

# The evidence is a weighted mean, in standard deviations, of: BM25, how many terms are there at all, the text's
# cosine, the nearness of single words, and the cosine of a window's best sentence. Without vectors, of the first two.
WINDOW_WEIGHTS = (0.45, 0.55, 0.8, 0.35, 0.45)
SENTENCE_WEIGHTS = (0.45, 0.55, 1.0, 0.6)
EVIDENCE, EVIDENCE_OF_KEYWORDS = 2.6, 1.6
IN_HEADING, ON_TOPIC, LENGTH = 1.0, 1.2, 0.4
OTHER_LANGUAGE_HANDICAP = 0.8
VARIANT_HANDICAP = 1.0


@dataclass(frozen=True)
class Asked:
    """A question's vectors: those of its text, and a row for each of its terms taken alone."""

    whole: Embedding
    terms: Floats


@dataclass(frozen=True)
class Closeness:
    """How near a book comes to a question at best, in cosines."""

    of_texts: float
    of_words: float


@dataclass(frozen=True)
class Scored:
    """One book's scores for one question. They compare with those of the other books that were scored with it."""

    index: Index
    matches: Matches
    windows: Floats
    sentences: Floats
    closeness: Closeness | None


@dataclass(frozen=True)
class _Meaning:
    of_windows: list[Floats]
    of_sentences: list[Floats]
    closeness: Closeness | None


def score_books(question: Question, indexes: list[Index], asked: Asked | None) -> list[Scored]:
    matches = [index.keywords.match(question, _neighbours(question, index, asked)) for index in indexes]
    meanings = [
        _meaning(index, index.embedded, asked.whole) if asked and index.embedded else _Meaning([], [], None)
        for index in indexes
    ]
    by_window = _keyword_scores(indexes, matches, [index.windows for index in indexes])
    by_sentence = _keyword_scores(indexes, matches, [index.sentences for index in indexes])
    of_windows = _blended(by_window, [meaning.of_windows for meaning in meanings], WINDOW_WEIGHTS)
    of_sentences = _blended(by_sentence, [meaning.of_sentences for meaning in meanings], SENTENCE_WEIGHTS)
    weight = EVIDENCE if any(meaning.closeness for meaning in meanings) else EVIDENCE_OF_KEYWORDS
    return [
        Scored(
            index,
            match,
            weight * windows + _fitness(question, index, match, index.windows),
            weight * sentences + _fitness(question, index, match, index.sentences),
            meaning.closeness,
        )
        for index, match, meaning, windows, sentences in zip(
            indexes, matches, meanings, of_windows, of_sentences, strict=True
        )
    ]


def _neighbours(question: Question, index: Index, asked: Asked | None) -> dict[str, dict[str, float]]:
    if not asked or not index.embedded:
        return {}
    closeness = cosines(index.embedded.vocabulary, asked.terms).T
    return {term.word: nearest_words(closeness[at], index.cut.vocabulary) for at, term in enumerate(question.terms)}


def _keyword_scores(indexes: list[Index], matches: list[Matches], spans: list[Spans]) -> list[list[Floats]]:
    """A word's rarity is counted over all the books, or a page of errata would have no rare words."""
    counts = [match.counts(each) for match, each in zip(matches, spans, strict=True)]
    lengths = [summed(index.keywords.lengths, each) for index, each in zip(indexes, spans, strict=True)]
    scores = bm25(np.concatenate(counts, axis=1), np.concatenate(lengths))
    by_book = np.split(scores, np.cumsum([len(each) for each in lengths])[:-1])
    return [[score, np.minimum(count, 1).sum(axis=0)] for score, count in zip(by_book, counts, strict=True)]


def _meaning(index: Index, embedded: Embedded, asked: Embedding) -> _Meaning:
    """A text's cosine with the question, and how near each asked word comes to any of its words."""
    words = asked.words if len(asked.words) else asked.text[None]
    nearest = np.zeros((len(index.cut.units), len(words)), np.float32)
    np.maximum.at(nearest, embedded.sentence_of_word, cosines(embedded.words, words))
    windows, sentences = cosines(embedded.windows, asked.text), cosines(embedded.sentences, asked.text)
    closeness = Closeness(float(max(windows.max(), sentences.max())), float(nearest.max(axis=0).mean()))
    nearest **= 2  # One word that is really there counts for more than several that are vaguely so.
    return _Meaning(
        [windows, _best_in_windows(index, nearest).mean(axis=1), _best_in_windows(index, sentences)],
        [sentences, nearest.mean(axis=1)],
        closeness,
    )


def _best_in_windows(index: Index, values: Floats) -> Floats:
    return np.maximum.reduceat(np.concatenate([values, values[-1:]]), index.windows.ravel())[::2]


def _blended(keywords: list[list[Floats]], meanings: list[list[Floats]], weights: tuple[float, ...]) -> list[Floats]:
    """Each book's weighted mean of the scores that it has, each in standard deviations over all the books."""
    books = [first + rest for first, rest in zip(keywords, meanings, strict=True)]
    for signal in range(max(map(len, books))):
        having = [scores for scores in books if signal < len(scores)]
        together = np.concatenate([scores[signal] for scores in having])
        for scores in having:
            scores[signal] = (scores[signal] - together.mean()) / (together.std() + 1e-6)
    return [np.average(scores, axis=0, weights=weights[: len(scores)]) for scores in books]


def _fitness(question: Question, index: Index, matches: Matches, spans: Spans) -> Floats:
    """How likely each span is to hold the rule, from its heading, its form, its length and its standing."""
    named = np.minimum(matches.in_headings[:, spans[:, 0]], 1)
    topics = np.minimum(matches.counts(spans)[len(question.terms) :], 1)
    return np.asarray(
        IN_HEADING * named.sum(axis=0) / np.sqrt(max(len(named), 1))
        + ON_TOPIC * topics.sum(axis=0)
        + worth_of_forms(question.intent) @ np.minimum(summed(index.forms, spans), 1)
        + LENGTH * np.log1p(summed(index.keywords.lengths, spans))
        - summed(_handicaps(index, matches, question), spans) / np.diff(spans)[:, 0],
        np.float32,
    )


def _handicaps(index: Index, matches: Matches, question: Question) -> Floats:
    """A variant's rule yields to the usual one, unless the question names its heading."""
    variants = index.in_variant & ~matches.in_headings[: len(question.terms)].any(axis=0)
    foreign = question.language not in ("", index.language)
    return np.asarray(index.handicaps + VARIANT_HANDICAP * variants + OTHER_LANGUAGE_HANDICAP * foreign, np.float32)
