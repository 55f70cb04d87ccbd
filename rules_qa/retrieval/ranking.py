"""Picks the best windows of all the books, and has the reranker read them."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from rules_qa.retrieval.question import Question
from rules_qa.retrieval.scoring import Scored

if TYPE_CHECKING:
    from rules_qa.retrieval.encoders import Encoders

CANDIDATES = 60
RERANKED_CHARACTERS = 9500  # Nearly all of a question's time goes here.
FIRST_SCORE_WEIGHT = 1.5  # Against the reranker's logit.


@dataclass(frozen=True)
class Candidate:
    book: int
    window: range
    score: float


def best_windows(scored: list[Scored], with_keywords_only: bool) -> list[Candidate]:
    candidates = []
    for number, book in enumerate(scored):
        order = np.argsort(-book.windows, kind="stable")
        if with_keywords_only:
            order = order[book.matches.counts(book.index.windows).any(axis=0)[order]]
        for at in order[:CANDIDATES]:
            candidates.append(
                Candidate(number, book.index.cut.windows[at], FIRST_SCORE_WEIGHT * float(book.windows[at]))
            )
    return sorted(candidates, key=lambda candidate: -candidate.score)[:CANDIDATES]


def reranked(
    question: Question, candidates: list[Candidate], scored: list[Scored], encoders: "Encoders"
) -> tuple[list[Candidate], float]:
    """Reads as many as fit the budget, with the book's own words added to the question. Also gives the best logit."""
    pairs: list[tuple[str, str]] = []
    for candidate in candidates:
        book = scored[candidate.book]
        wording = f" ({', '.join(book.matches.wording)})" if book.matches.wording else ""
        pairs.append((question.text + wording, book.index.cut.in_context(candidate.window)))
        if sum(len(asked) + len(text) for asked, text in pairs) > RERANKED_CHARACTERS:
            break
    logits = encoders.rerank(pairs).tolist()
    logits += [min(logits)] * (len(candidates) - len(logits))
    mixed = [replace(each, score=each.score + logit) for each, logit in zip(candidates, logits, strict=True)]
    return sorted(mixed, key=lambda candidate: -candidate.score), max(logits)
