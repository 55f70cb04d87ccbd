"""Tells a question that is plainly not about the game. It cannot tell whether the book answers one that is."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from rules_qa.retrieval.embedding import Embedding, Floats
from rules_qa.retrieval.question import Question
from rules_qa.retrieval.scoring import Scored

if TYPE_CHECKING:
    from rules_qa.retrieval.encoders import Encoders

ABOUT_GAMES = (
    "What may a player do on their turn?",
    "How do we set up the board game, and who starts?",
    "When does the game end, and who wins?",
    "Can I play, draw or discard this card?",
    "What happens when I roll the dice and move my piece?",
    "How many points is it worth?",
    "Is that move allowed by the rules?",
    "Can I take it from another player?",
)
ABOUT_LIFE = (
    "weather forecast",
    "cooking, food and restaurants",
    "football championship",
    "politics and government",
    "geography and capital cities",
    "history and famous people",
    "computers, phones and programming",
    "cars and repairs",
    "flights, trips and holidays",
    "health and medicine",
    "films, music and poetry",
    "school and homework",
    "jobs, taxes and shopping",
    "greetings and small talk",
)
# A logistic regression's weights. The bar is set below every real question that it was fitted on.
RERANKER, TEXTS, WORDS, VOCABULARY, TOPIC = 0.3, 9.0, 9.4, 5.9, 8.0
BAR = 9.0


def has_keywords(question: Question, scored: list[Scored]) -> bool:
    """Without models: the books have two of the question's words, or one and it is mostly in the language of games."""
    found = int(_found(scored).sum())
    return found >= 2 or (found == 1 and _familiar_share(question, scored) >= 0.5)


def is_about_the_game(
    question: Question, asked: Embedding, scored: list[Scored], best_logit: float, encoders: "Encoders"
) -> bool:
    closeness = [book.closeness for book in scored if book.closeness]
    if not closeness:
        return has_keywords(question, scored)
    games, life = _topics(encoders)
    evidence = (
        RERANKER * best_logit
        + TEXTS * max(each.of_texts for each in closeness)
        + WORDS * max(each.of_words for each in closeness)
        + VOCABULARY * _familiar_share(question, scored)
        + TOPIC * float((games @ asked.text).max() - (life @ asked.text).max())
    )
    return evidence > BAR or (len(closeness) < len(scored) and has_keywords(question, scored))


def _found(scored: list[Scored]) -> np.ndarray:
    return np.asarray(np.any([book.matches.found for book in scored], axis=0))


def _familiar_share(question: Question, scored: list[Scored]) -> float:
    familiar = [found or bool(term.meanings) for term, found in zip(question.terms, _found(scored), strict=True)]
    return float(np.mean(familiar)) if familiar else 0


@cache
def _topics(encoders: "Encoders") -> list[Floats]:
    return [np.array([each.text for each in encoders.embed(texts)]) for texts in (ABOUT_GAMES, ABOUT_LIFE)]
