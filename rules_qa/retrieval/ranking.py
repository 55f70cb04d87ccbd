"""Picks the best windows of all the books, and has the reranker read them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

import numpy as np

from rules_qa.retrieval.question import Question
from rules_qa.retrieval.scoring import Scored, Signals, weighed

if TYPE_CHECKING:
    from rules_qa.retrieval.encoders import Encoders, Verdict
    from rules_qa.retrieval.tokens import Pair, Tokens

CANDIDATES = 30  # From guides, and as many from other books.
FIRST_READ, MOST_READ = 12, 28  # Nearly all of a question's time goes here.
EARLIER_MODELS = {"first": 1, "logit": 0.5}  # The weights were not fitted on those, with or without adapters.


@dataclass(frozen=True)
class Candidate:
    book: int
    number: int  # Among the book's windows.
    window: range
    score: float
    verdict: "Verdict | None" = None


def best_windows(scored: list[Scored], weights: Mapping[str, float], guides: bool) -> Iterator[Candidate]:
    """Those of the guides or of the other books, best first. One that is mostly within better ones is left out."""
    scores = [weighed(book.windows, weights) for book in scored]
    places = [(book, number) for book, each in enumerate(scores) for number in range(len(each))]
    covered: list[set[int]] = [set() for _ in scored]
    for at in np.argsort(-np.concatenate(scores), kind="stable"):
        book, number = places[at]
        cut = scored[book].index.cut
        window = cut.windows[number]
        repeated = sum(len(cut.units[each].text) for each in covered[book].intersection(window))
        if cut.is_guide == guides and 2 * repeated < cut.length(window):
            covered[book].update(window)
            yield Candidate(book, number, window, float(scores[book][number]))


def candidates_of(scored: list[Scored], weights: Mapping[str, float]) -> list[Candidate]:
    """Guides and other books take turns, so that the reranker reads the best of both."""
    kinds = {book.index.cut.is_guide for book in scored}
    turns = zip_longest(*(islice(best_windows(scored, weights, guides), CANDIDATES) for guides in sorted(kinds)))
    return [candidate for turn in turns for candidate in turn if candidate]


def read(
    question: Question, candidates: list[Candidate], scored: list[Scored], encoders: "Encoders", sure: float
) -> list[Candidate]:
    """Gives the first candidates their verdicts, and some more unless one of those is surely right."""
    verdicts = [candidate.verdict for candidate in candidates if candidate.verdict]
    for count in (FIRST_READ, MOST_READ):
        if all(verdict.logit < sure for verdict in verdicts):
            verdicts += encoders.rerank(
                [
                    pair_of(question, scored[each.book], each.window, encoders.tokens)
                    for each in candidates[len(verdicts) : count]
                ]
            )
    return [replace(candidate, verdict=verdict) for candidate, verdict in zip_longest(candidates, verdicts)]


def reranked(candidates: list[Candidate], weights: Mapping[str, float]) -> list[Candidate]:
    """A window that was not read counts as the worst that was."""
    worst = min(each.verdict.logit for each in candidates if each.verdict)
    logits = [each.verdict.logit if each.verdict else worst for each in candidates]
    return [
        replace(each, score=weights["first"] * each.score + weights["logit"] * logit)
        for each, logit in zip(candidates, logits, strict=True)
    ]


def key_signals(candidate: Candidate, book: Scored) -> Signals:
    """Of each sentence of the window."""
    signals = {name: values[candidate.window] for name, values in book.sentences.items()}
    return signals | {"read": candidate.verdict.sentences if candidate.verdict else np.zeros_like(signals["bm25"])}


def pair_of(question: Question, book: Scored, window: range, tokens: "Tokens") -> "Pair":
    """What the reranker reads: the question, the book's own words for it, and the window under its heading."""
    asked = f"{question.text} ({', '.join(book.matches.wording)})" if book.matches.wording else question.text
    return tokens.pair(asked, book.index.cut.heading(window), book.index.cut.sentences(window))
