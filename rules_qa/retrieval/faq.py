"""Tells whether a question is one that an editor's FAQ already answers."""

from collections.abc import Sequence
from pathlib import Path

from rules_qa.retrieval.results import FaqQuestions
from rules_qa.retrieval.words import words_of


def match_faq(question: str, entries: Sequence[FaqQuestions], models: Path | None) -> str | int | None:
    words = words_of(question)
    return next((entry.key for entry in entries if words and words in map(words_of, entry.questions)), None)
