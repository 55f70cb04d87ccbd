"""FAQ entries with their rewordings and near misses, from which the reranker learns to tell the two apart."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from rules_qa.retrieval.tokens import Tokens
from rules_qa.training.lessons import Lesson

FILE = Path(__file__).with_name("faq_wordings.txt")
SET_ASIDE_EVERY = 10
# How often an entry is shown in one language alone, with one more wording, and to a question on its neighbour.
ONE_LANGUAGE, ALTERNATE, NEIGHBOUR = 0.15, 0.15, 0.1


@dataclass(frozen=True)
class Entry:
    questions: tuple[str, ...]
    rewordings: tuple[str, ...]
    near_misses: tuple[str, ...]


def entries(aside: bool) -> list[Entry]:
    """A line is `English | Italian | +rewording | -near miss`, with any number of the last two."""
    found = []
    for number, line in enumerate(FILE.read_text(encoding="utf-8").splitlines()):
        if (number % SET_ASIDE_EVERY == 0) == aside:
            english, italian, *others = line.split(" | ")
            signed = (tuple(each[1:] for each in others if each[0] == sign) for sign in "+-")
            found.append(Entry((italian, english), *signed))
    return found


def lessons_of(learnt: Sequence[Entry], tokens: Tokens, chance: random.Random) -> list[Lesson]:
    lessons = []
    for entry, neighbour in pairwise([*learnt, *learnt[:1]]):
        for question, fits in _asked(entry, neighbour, chance):
            wordings = chance.sample(entry.questions, 1 if chance.random() < ONE_LANGUAGE else 2)
            if chance.random() < ALTERNATE:
                wordings.append(chance.choice([each for each in entry.rewordings if each != question]))
            lessons.append(Lesson([tokens.entry(question, wordings)], [True] * len(wordings) * fits, chance.random()))
    return chance.sample(lessons, len(lessons))


def _asked(entry: Entry, neighbour: Entry, chance: random.Random) -> Iterator[tuple[str, bool]]:
    yield from ((each, True) for each in entry.rewordings)
    yield from ((each, False) for each in entry.near_misses)
    yield from ((each, False) for each in neighbour.rewordings if chance.random() < NEIGHBOUR)
