"""Answers a question with the closest passages of some books."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rules_qa.retrieval.index import Index, index_of
from rules_qa.retrieval.question import Question, understand
from rules_qa.retrieval.quotes import citations_of
from rules_qa.retrieval.ranking import EARLIER_MODELS, candidates_of, read, reranked
from rules_qa.retrieval.recent import Recent
from rules_qa.retrieval.relevance import answer_signals, follow_up_signals, has_keywords
from rules_qa.retrieval.results import Findings, SearchedBook
from rules_qa.retrieval.scoring import score_books
from rules_qa.retrieval.weights import fitted_weights, holds

if TYPE_CHECKING:
    from rules_qa.retrieval.encoders import Encoders

Indexes = dict[str | int, Index]

_answers: Recent[Findings] = Recent(capacity=500)


def search(question: str, books: Sequence[SearchedBook], models: Path | None, after: str = "") -> Findings:
    """With `models` None, by keywords alone, and no model is loaded.

    `after` is the previous question. It counts only when this one leans on it.
    """
    encoders = None
    if models:
        from rules_qa.retrieval.encoders import load_encoders

        encoders = load_encoders(models)
    asked, previous = understand(question), understand(after)
    vectors = encoders.vectors_name if encoders else None
    indexes = {book.key: index for book in books if (index := index_of(book, vectors)).cut.units}
    if not indexes or not any(map(str.isalnum, asked.text)):
        return Findings((), keywords_only=not encoders)
    are_current = encoders and encoders.are_current
    memo = (asked.text, previous.text, are_current, *((key, index.fingerprint) for key, index in indexes.items()))
    return _answers.get(memo, lambda: _findings(asked, previous, indexes, encoders))


def _findings(question: Question, previous: Question, indexes: Indexes, encoders: "Encoders | None") -> Findings:
    left_unsaid = {term.word for term in previous.terms} - {term.word for term in question.terms}
    follows_up = bool(left_unsaid) and holds(follow_up_signals(question), fitted_weights().follows_up)
    asked = question.following(previous) if follows_up else question
    findings = _by_meaning(asked, indexes, encoders) if encoders else _by_keywords(asked, indexes)
    return replace(findings, follows_up=follows_up)


def _by_keywords(question: Question, indexes: Indexes) -> Findings:
    weights, scored = fitted_weights(), score_books(question, list(indexes.values()), None)
    counts = [book.matches.counts(book.index.windows).sum(axis=0) for book in scored]
    candidates = candidates_of(scored, weights.by_keywords) if has_keywords(question, scored) else []
    matching = [each for each in candidates if counts[each.book][each.number]]
    return Findings(citations_of(matching, scored, list(indexes), weights.key_by_keywords), keywords_only=True)


def _by_meaning(question: Question, indexes: Indexes, encoders: "Encoders") -> Findings:
    [vector] = encoders.embed([question.text])
    weights, scored = fitted_weights(), score_books(question, list(indexes.values()), vector)
    embedded = [book.nearest is not None for book in scored]
    candidates = candidates_of(scored, weights.by_meaning if any(embedded) else weights.by_keywords)
    candidates = read(question, candidates, scored, encoders, weights.sure)
    signals = answer_signals(question, scored, candidates)
    signals |= {name: float(vector @ direction) for name, direction in weights.directions.items()}
    # The test was fitted on this version's models and on books with vectors. Short of those, keywords have a say too.
    as_fitted = encoders.are_current and all(embedded)
    if (
        signals["familiar"] < 1
        and holds(signals, weights.off_topic)
        and (as_fitted or not has_keywords(question, scored))
    ):
        return Findings((), keywords_only=False)
    candidates = reranked(candidates, weights.reranked if encoders.are_current else EARLIER_MODELS)
    key_weights = weights.key_by_meaning if encoders.are_current else weights.key_by_keywords
    return Findings(
        citations_of(candidates, scored, list(indexes), key_weights),
        keywords_only=False,
        maybe_silent=encoders.are_current and holds(signals, weights.silent),
    )
