"""Picks the best windows of all the books, and has the reranker read them."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from rules_qa.retrieval.question import Question
from rules_qa.retrieval.scoring import Scored

if TYPE_CHECKING:
    from rules_qa.retrieval.encoders import Encoders

CANDIDATES = 60
RERANKED_CHARACTERS = 8500  # Nearly all of a question's time goes here.
READ_SENTENCES = 4
FIRST_SCORE_WEIGHT = 1.5  # Against the reranker's logit.


@dataclass(frozen=True)
class Candidate:
    book: int
    window: range
    key: int  # The window's sentence that best answers.
    score: float


def best_windows(scored: list[Scored], with_keywords_only: bool) -> list[Candidate]:
    candidates = []
    for number, book in enumerate(scored):
        order = np.argsort(-book.windows, kind="stable")
        if with_keywords_only:
            order = order[book.matches.counts(book.index.windows)[:, order].sum(axis=0) > 0]
        for at in order[:CANDIDATES]:
            window = book.index.cut.windows[at]
            key = window[np.argmax(book.sentences[window.start : window.stop])]
            candidates.append(Candidate(number, window, key, FIRST_SCORE_WEIGHT * float(book.windows[at])))
    return sorted(candidates, key=lambda candidate: -candidate.score)[:CANDIDATES]


def reranked(
    question: Question, candidates: list[Candidate], scored: list[Scored], encoders: "Encoders"
) -> tuple[list[Candidate], float]:
    """Reads as many as fit the budget, with the book's own words added to the question. Also gives the best logit."""
    pairs: list[tuple[str, str]] = []
    for candidate in candidates:
        book = scored[candidate.book]
        pairs.append((_in_books_words(question, book), book.index.cut.in_context(candidate.window)))
        if sum(len(asked) + len(text) for asked, text in pairs) > RERANKED_CHARACTERS:
            break
    logits = encoders.rerank(pairs).tolist()
    logits += [min(logits)] * (len(candidates) - len(logits))
    mixed = [replace(each, score=each.score + logit) for each, logit in zip(candidates, logits, strict=True)]
    best, *others = sorted(mixed, key=lambda candidate: -candidate.score)
    return [_with_key_read(best, question, scored[best.book], encoders), *others], max(logits)


def _in_books_words(question: Question, book: Scored) -> str:
    return f"{question.text} ({', '.join(book.matches.wording)})" if book.matches.wording else question.text


def _with_key_read(candidate: Candidate, question: Question, book: Scored, encoders: "Encoders") -> Candidate:
    """The first answer's key sentence is what most players read, so the reranker has a say in it too."""
    likeliest = sorted(candidate.window, key=lambda at: -book.sentences[at])[:READ_SENTENCES]
    logits = encoders.rerank([(_in_books_words(question, book), book.index.cut.units[at].text) for at in likeliest])
    return replace(candidate, key=likeliest[np.argmax(book.sentences[likeliest] + logits)])
