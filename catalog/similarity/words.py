"""Descriptions as vectors of their rarer words."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

OPENING = 3000
SHORTEST = 4
STEM = 7
"""Words are compared by their first letters, which is most of what stemming would do, in both languages."""
COMMONEST = 0.1
LETTERS = bytes(ord(chr(code).lower()) if chr(code).isalpha() and code < 128 else 32 for code in range(256))


def words_of(text: str) -> set[bytes]:
    return {word[:STEM] for word in set(text[:OPENING].encode().translate(LETTERS).split()) if len(word) >= SHORTEST}


class Vocabulary:
    """The words that some of the given texts use, but not many."""

    def __init__(self, texts: Sequence[str]) -> None:
        counts: Counter[bytes] = Counter()
        for text in texts:
            counts.update(words_of(text))
        most = max(2.0, COMMONEST * len(texts))
        kept = sorted(word for word, count in counts.items() if count <= most)
        self._columns = {word: column for column, word in enumerate(kept)}
        self._common = {word for word, count in counts.items() if count > most}
        self._rarest = math.log(len(texts) + 2)
        self._rarity = np.log((len(texts) + 2) / np.array([counts[word] for word in kept], dtype=np.float32))

    def vectors(self, texts: Iterable[str]) -> sparse.csr_matrix:
        """A row for each text. Its unknown words count towards its length, though they can match nothing."""
        columns, ends, unknown = array("i"), [0], []
        for text in texts:
            words = words_of(text) - self._common
            columns.extend(map(self._columns.__getitem__, known := words & self._columns.keys()))
            ends.append(len(columns))
            unknown.append(len(words) - len(known))
        indices = np.array(columns, dtype=np.int32)
        matrix = sparse.csr_matrix((self._rarity[indices], indices, ends), shape=(len(unknown), len(self._columns)))
        matrix.sort_indices()
        squares = np.asarray(matrix.power(2).sum(axis=1)).ravel() + np.array(unknown) * self._rarest**2
        matrix.data /= np.repeat(np.sqrt(squares), np.diff(matrix.indptr)).astype(np.float32)
        return matrix
