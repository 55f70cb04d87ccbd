"""Which words of a question go with which of its answer: "who starts" with "youngest", "how many" with a figure.

Each common word has a small learnt vector, so this needs no model.
"""

from functools import cache
from itertools import pairwise

import numpy as np

from rules_qa.retrieval.arrays import Floats
from rules_qa.retrieval.store import TRAINED
from rules_qa.retrieval.windows import Unit
from rules_qa.retrieval.words import meanings_in, stem, words_of

FILE = TRAINED / "associations.npz"
SIZE = 32
ASKED, HEADING, RULE = "?", "#", "."


def features_of(text: str, language: str, role: str) -> list[str]:
    """Stems, pairs of stems, and the glossary's meanings, which the two languages share."""
    words = words_of(text)
    stems = ["0" if word.isdigit() else stem(word, language) for word in words]
    meanings = (f"={meaning.terms['en'][0]}" for _, found in meanings_in(words, language) for meaning in found)
    return sorted({role + each for each in (*stems, *map(" ".join, pairwise(stems)), *meanings)})


def sentence_features(unit: Unit, language: str) -> list[str]:
    return features_of(unit.text, language, RULE) + features_of(unit.headings, language, HEADING)


def share_of(features: list[str]) -> float:
    return float((len(features) + 3) ** -0.5)


def vector_of(features: list[str]) -> Floats:
    known = np.array([word_vectors()[each] for each in features if each in word_vectors()], np.float32)
    return np.asarray(known.reshape(-1, SIZE).sum(axis=0) * share_of(features))


@cache
def word_vectors() -> dict[str, Floats]:
    with np.load(FILE) as learnt:
        return dict(zip(learnt["features"].tolist(), learnt["vectors"], strict=True))
