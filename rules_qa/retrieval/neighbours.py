"""A book's own words that mean nearly what a question's do. They stand in where the glossary has no line."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from rules_qa.retrieval.embedding import Floats

if TYPE_CHECKING:
    from rules_qa.retrieval.encoders import Encoders

NEAR = 0.6  # A cosine.
MOST = 4
# Words embedded alone all lean one way. The mean of any few dozen shows which, and is taken out.
SAMPLE = """
    always bring choose early follow garden heavy inside letter money number open paper quickly river second table
    under value window allora bianco cadere dentro essere fiume giorno insieme lasciare mano nuovo ordine parola
    quindi ricevere strada tempo ultimo vedere zona
"""


def embed_words(words: Sequence[str], encoders: "Encoders") -> Floats:
    """A unit vector for each word, taken out of any sentence: only so do translations lie close together."""
    lean = _lean(encoders)
    rows = np.array([each.text for each in encoders.embed(words)], np.float32).reshape(-1, len(lean)) - lean
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def nearest_words(cosines: Floats, vocabulary: list[str]) -> dict[str, float]:
    """The few words that are near enough, nearest first, given one word's cosine with each."""
    return {vocabulary[at]: float(cosines[at]) for at in np.argsort(-cosines)[:MOST] if cosines[at] > NEAR}


@cache
def _lean(encoders: "Encoders") -> Floats:
    return np.asarray(np.mean([each.text for each in encoders.embed(SAMPLE.split())], axis=0))
