"""The first, quick score of every window and sentence: a weighted sum of signals, in log-odds."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from rules_qa.retrieval.arrays import Floats, Spans, summed
from rules_qa.retrieval.associations import vector_of
from rules_qa.retrieval.index import Index
from rules_qa.retrieval.keywords import Matches, bm25
from rules_qa.retrieval.question import Question

Signals = dict[str, Floats]

# These count in standard deviations over all the books that are searched.
STANDARDISED = ("bm25", "cosine", "best_cosine")


@dataclass(frozen=True)
class Scored:
    """One book's signals for one question. They compare with those of the other books that were scored with it."""

    index: Index
    matches: Matches
    windows: Signals
    sentences: Signals
    nearest: float | None  # The best cosine, if the book has vectors.


def weighed(signals: Signals, weights: Mapping[str, float]) -> Floats:
    return np.asarray(sum(weight * signals[name] for name, weight in weights.items()), np.float32)


def score_books(question: Question, indexes: list[Index], vector: Floats | None) -> list[Scored]:
    matches = [index.keywords.match(question) for index in indexes]
    cosines = [index.embedded.cosines(vector) if index.embedded and vector is not None else None for index in indexes]
    windows = _signals(question, indexes, matches, cosines, [index.windows for index in indexes])
    sentences = _signals(question, indexes, matches, cosines, [index.sentences for index in indexes])
    nearest = [None if each is None else float(each.max()) for each in cosines]
    return list(map(Scored, indexes, matches, windows, sentences, nearest))


def _signals(
    question: Question, indexes: list[Index], matches: list[Matches], cosines: list[Floats | None], spans: list[Spans]
) -> list[Signals]:
    counts = [match.counts(each) for match, each in zip(matches, spans, strict=True)]
    lengths = [summed(index.keywords.lengths, each) for index, each in zip(indexes, spans, strict=True)]
    # A word's rarity is counted over all the books, or a page of errata would have no rare words.
    scores = bm25(np.concatenate(counts, axis=1), np.concatenate(lengths))
    books = []
    for at, score in enumerate(np.split(scores, np.cumsum([len(each) for each in lengths])[:-1])):
        books.append(
            {"bm25": score, "length": np.log1p(lengths[at])}
            | _standing(question, indexes[at], matches[at], spans[at])
            | _meaning(indexes[at], cosines[at], spans[at])
        )
    for name in STANDARDISED:
        having = [signals for signals in books if name in signals]
        together = np.concatenate([signals[name] for signals in having] or [np.zeros(1)])
        for signals in having:
            signals[name] = (signals[name] - together.mean()) / (together.std() + 1e-6)
    # In a book that has no vectors yet, the keywords stand in for them.
    return [{"cosine": signals["bm25"], "best_cosine": signals["bm25"]} | signals for signals in books]


def _meaning(index: Index, cosines: Floats | None, spans: Spans) -> Signals:
    """A span's vector is the sum of its sentences'."""
    if cosines is None or index.embedded is None:
        return {}
    norms = index.embedded.window_norms if spans is index.windows else 1
    best = np.maximum.reduceat(np.append(cosines, 0), spans.ravel())[::2]
    return {"cosine": summed(cosines, spans) / norms, "best_cosine": best}


def _standing(question: Question, index: Index, matches: Matches, spans: Spans) -> Signals:
    """How likely each span is to hold the rule, from its heading and its wording."""
    named = np.minimum(matches.in_headings[:, spans[:, 0]], 1)
    odds = np.exp((index.associations @ vector_of(question.features)).clip(-10, 10))
    sizes = np.diff(spans)[:, 0]
    return {
        "heading": named.sum(axis=0) / np.sqrt(max(len(named), 1)),
        "association": np.log(summed(odds, spans) / sizes),
        "example": summed(index.examples, spans) / sizes,
        "other_language": np.full(len(spans), question.language not in ("", index.language), np.float32),
    }
