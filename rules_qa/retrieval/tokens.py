"""Texts as the models read them, in use and in training alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tokenizers import Tokenizer

START, END = 0, 2
MAX_QUESTION = 64
MAX_EMBEDDED = 126
MAX_RERANKED = 240
SAME_QUESTION = "= ="  # Under this heading, the reranker has learnt to say whether the two sides ask the same.


@dataclass(frozen=True)
class Pair:
    """A question and a window in one row, with the place of each of the window's sentences."""

    tokens: list[int]
    sentences: list[slice]


class Tokens:
    def __init__(self, file: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(file))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True

    def alone(self, text: str) -> list[int]:
        return [START, *self._of(text)[:MAX_EMBEDDED], END]

    def pair(self, question: str, heading: str, sentences: Sequence[str]) -> Pair:
        tokens = [START, *self._of(question)[:MAX_QUESTION], END, END]
        full = len(tokens) + MAX_RERANKED
        tokens += self._of(heading)
        places = []
        for sentence in sentences:
            start = len(tokens)
            tokens += self._of(sentence)
            places.append(slice(min(start, full), max(len(tokens), start + 1)))  # If cut off, it stands on the END.
        return Pair([*tokens[:full], END], places)

    def entry(self, question: str, wordings: Sequence[str]) -> Pair:
        return self.pair(question, SAME_QUESTION, wordings)

    def _of(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)
