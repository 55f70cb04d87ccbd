"""The first, quick score of every window and sentence: keywords, and closeness in meaning of texts and of words."""

from dataclasses import dataclass

import numpy as np

from rules_qa.retrieval.embedding import Embedding, Floats
from rules_qa.retrieval.index import Index
from rules_qa.retrieval.keywords import Matches, Spans, bm25, summed
from rules_qa.retrieval.question import Question
from rules_qa.retrieval.vectors import Embedded, cosines

WEIGHTS = (0.75, 1.1, 1.15)  # Of keywords, whole texts and single words.
SENTENCE_SHARE = 0.6  # How much of a window's score is that of its best sentence.
# In standard deviations of the score.
OTHER_LANGUAGE_HANDICAP = 0.3
VARIANT_HANDICAP = 0.4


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


def score_books(question: Question, indexes: list[Index], asked: Embedding | None) -> list[Scored]:
    matches = [index.keywords.match(question) for index in indexes]
    meanings = [
        _meaning(index, index.embedded, asked) if asked and index.embedded else _Meaning([], [], None)
        for index in indexes
    ]
    of_windows = _blended(
        _keyword_scores(indexes, matches, [index.windows for index in indexes]), [m.of_windows for m in meanings]
    )
    of_sentences = _blended(
        _keyword_scores(indexes, matches, [index.sentences for index in indexes]), [m.of_sentences for m in meanings]
    )
    scored = []
    for index, match, meaning, windows, sentences in zip(
        indexes, matches, meanings, of_windows, of_sentences, strict=True
    ):
        handicaps = _handicaps(index, match, question)
        mixed = (1 - SENTENCE_SHARE) * windows + SENTENCE_SHARE * _best_in_windows(index, sentences)
        mixed -= summed(handicaps, index.windows) / np.diff(index.windows)[:, 0]
        scored.append(Scored(index, match, mixed, sentences - handicaps, meaning.closeness))
    return scored


def _keyword_scores(indexes: list[Index], matches: list[Matches], spans: list[Spans]) -> list[Floats]:
    """A word's rarity is counted over all the books, or a page of errata would have no rare words."""
    counts = [match.counts(each) for match, each in zip(matches, spans, strict=True)]
    lengths = [summed(index.keywords.lengths, each) for index, each in zip(indexes, spans, strict=True)]
    scores = bm25(np.concatenate(counts, axis=1), np.concatenate(lengths))
    return np.split(scores, np.cumsum([len(each) for each in lengths])[:-1])


def _meaning(index: Index, embedded: Embedded, asked: Embedding) -> _Meaning:
    """Two scores a text: its cosine with the question, and how near each asked word comes to any of its words."""
    words = asked.words if len(asked.words) else asked.text[None]
    nearest = np.zeros((len(index.cut.units), len(words)), np.float32)
    np.maximum.at(nearest, embedded.sentence_of_word, cosines(embedded.words, words))
    windows, sentences = cosines(embedded.windows, asked.text), cosines(embedded.sentences, asked.text)
    closeness = Closeness(float(max(windows.max(), sentences.max())), float(nearest.max(axis=0).mean()))
    nearest **= 2  # One word that is really there counts for more than several that are vaguely so.
    return _Meaning(
        [windows, _best_in_windows(index, nearest).mean(axis=1)], [sentences, nearest.mean(axis=1)], closeness
    )


def _best_in_windows(index: Index, values: Floats) -> Floats:
    return np.maximum.reduceat(np.concatenate([values, values[-1:]]), index.windows.ravel())[::2]


def _blended(keywords: list[Floats], meanings: list[list[Floats]]) -> list[Floats]:
    """Each book's weighted mean of the scores that it has, each in standard deviations over all the books."""
    books = [[first, *rest] for first, rest in zip(keywords, meanings, strict=True)]
    for signal in range(max(map(len, books))):
        having = [scores for scores in books if signal < len(scores)]
        together = np.concatenate([scores[signal] for scores in having])
        for scores in having:
            scores[signal] = (scores[signal] - together.mean()) / (together.std() + 1e-6)
    return [np.average(scores, axis=0, weights=WEIGHTS[: len(scores)]) for scores in books]


def _handicaps(index: Index, matches: Matches, question: Question) -> Floats:
    """A variant's rule yields to the usual one, unless the question names its heading."""
    variants = index.in_variant & ~matches.in_headings.any(axis=0)
    foreign = question.language not in ("", index.language)
    return np.asarray(index.handicaps + VARIANT_HANDICAP * variants + OTHER_LANGUAGE_HANDICAP * foreign, np.float32)
