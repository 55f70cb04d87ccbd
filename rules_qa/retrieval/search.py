"""Answers a question with the closest passages of some books."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rules_qa.retrieval.index import index_of
from rules_qa.retrieval.quotes import cite, grow
from rules_qa.retrieval.results import MAX_CITATIONS, Citation, Findings, SearchedBook


def search(question: str, books: Sequence[SearchedBook], models: Path | None) -> Findings:
    from rules_qa.retrieval.encoders import load_encoders

    encoders = load_encoders(models) if models else None
    found = []
    for book in books:
        index = index_of(bytes(book.text), book.vectors)
        cut = index.cut
        terms = index.keywords.terms(question)
        scores = index.keywords.scores(terms, cut.windows)
        keys = index.keywords.scores(terms, [range(at, at + 1) for at in range(len(cut.units))])
        if encoders and index.vectors is not None:
            scores = scores / 20 + index.vectors[len(cut.units) :] @ encoders.embed([question])[0]
        found += [(float(scores[at]), book.key, index, cut.windows[at], keys) for at in np.flatnonzero(scores > 0)]
    found = sorted(found, key=lambda each: -each[0])[:32]
    if encoders and found:
        logits = encoders.rerank(question, [each[2].cut.in_context(each[3]) for each in found])
        found = [found[at] for at in np.argsort(-logits) if logits[at] > -6]
    citations: list[Citation] = []
    taken: dict[str | int, set[int]] = {book.key: set() for book in books}
    for _, key, index, window, keys in found:
        if len(citations) < MAX_CITATIONS and not taken[key].intersection(window):
            span = grow(index.cut, window, taken[key])
            taken[key].update(span)
            citations.append(cite(key, index, span, max(window, key=lambda at: keys[at])))
    return Findings(tuple(citations), encoders is None)
