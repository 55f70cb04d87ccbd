"""The signals that tell whether a question is about the game, whether its books settle it, and what it follows."""

import numpy as np

from rules_qa.retrieval.question import Question
from rules_qa.retrieval.ranking import Candidate
from rules_qa.retrieval.scoring import Scored
from rules_qa.retrieval.words import words_of


def has_keywords(question: Question, scored: list[Scored]) -> bool:
    """Without models: the books have two of the question's words, or one and it is mostly in the language of games."""
    found = int(_found(scored).sum())
    return found >= 2 or (found == 1 and _familiar_share(question, scored) >= 0.5)


def answer_signals(question: Question, scored: list[Scored], candidates: list[Candidate]) -> dict[str, float]:
    return {
        "logit": max(each.verdict.logit for each in candidates if each.verdict),
        "nearest": max(book.nearest or 0 for book in scored),
        "found": float(_found(scored).mean()) if question.terms else 0,
        "familiar": _familiar_share(question, scored),
    }


def follow_up_signals(question: Question) -> dict[str, float]:
    """A follow-up is short, and has telling small words."""
    words, terms = words_of(question.text), {term.word for term in question.terms}
    return {
        "words": float(np.log(len(words) + 1)),
        f"terms {min(len(terms), 4)}": 1,
        f"opens {' '.join(words[:1])}": 1,
        f"opens {' '.join(words[:2])}": 1,
    } | {f"has {word}": 1 for word in words if word not in terms or len(word) <= 7}


def _found(scored: list[Scored]) -> np.ndarray:
    """Whether the books have each term in some form."""
    return np.asarray(np.any([(book.matches.in_text + book.matches.in_headings).any(axis=1) for book in scored], 0))


def _familiar_share(question: Question, scored: list[Scored]) -> float:
    familiar = [found or bool(term.meanings) for term, found in zip(question.terms, _found(scored), strict=True)]
    return float(np.mean(familiar)) if familiar else 0
