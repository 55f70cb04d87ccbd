"""Chooses what the reranker reads of each question: the right window, and a few likely wrong ones."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from rules_qa.retrieval.arrays import Floats
from rules_qa.retrieval.index import Index
from rules_qa.retrieval.ranking import best_windows, pair_of
from rules_qa.retrieval.scoring import Scored, score_books, weighed
from rules_qa.retrieval.tokens import Pair, Tokens
from rules_qa.retrieval.vectors import packed
from rules_qa.training.corpus import Example, changing_subject

WRONG, WRONG_AMONG = 5, 16
MISLED = 0.02
# The choice of wrong windows must not depend on weights that are fitted afterwards.
MINING_WEIGHTS = {"bm25": 0.5, "cosine": 0.7, "best_cosine": 1.4, "heading": 0.6, "length": 0.3, "association": 0.4}


@dataclass(frozen=True)
class Lesson:
    """If the book answers, the right window is the first, and `keys` says which of its sentences are evidence."""

    pairs: list[Pair]
    keys: list[bool]
    seed: float


def chosen(examples: Sequence[Example], count: int, chance: random.Random) -> list[Example]:
    """Every question comes in one language before any comes in its second. A few follow one that should be ignored."""
    changed = {each.name: each for each in changing_subject(examples, chance) if chance.random() < MISLED}
    times: Counter[str] = Counter()
    turns: list[tuple[int, float, Example]] = []
    while examples and len(turns) < count:
        for example in chance.sample(examples, len(examples)):
            times[example.id] += 1
            turns.append((times[example.id], chance.random(), changed.get(example.name, example)))
    return [example for *_, example in sorted(turns, key=lambda turn: turn[:2])[:count]]


def lessons_on(
    examples: Sequence[Example], embed: Callable[[Sequence[str]], Floats], tokens: Tokens, chance: random.Random
) -> list[Lesson]:
    """The examples are all on one book."""
    text = examples[0].text
    index = Index(text.book, text.cut.is_guide, packed(embed(text.cut.embedded_texts())))
    lessons = []
    for example, vector in zip(examples, embed([each.asked.text for each in examples]), strict=True):
        [scored] = score_books(example.asked, [index], vector)
        right = _right_window(example, scored)
        windows = ([right] if right else []) + _wrong_windows(example, scored, chance)
        pairs = [pair_of(example.asked, scored, each, tokens) for each in windows]
        lessons.append(Lesson(pairs, [example.has_evidence_in(at) for at in right or ()], chance.random()))
    return lessons


def _right_window(example: Example, scored: Scored) -> range | None:
    """The one that the search would read first. Evidence that no window holds is its own window."""
    scores = dict(zip(example.text.cut.windows, weighed(scored.windows, MINING_WEIGHTS), strict=True))
    fallback = example.evidence[0] if example.evidence else None
    return max(filter(example.is_settled_by, scores), key=scores.__getitem__, default=fallback)


def _wrong_windows(example: Example, scored: Scored, chance: random.Random) -> list[range]:
    """Drawn from the best, the better the likelier."""
    best = best_windows([scored], MINING_WEIGHTS, example.text.cut.is_guide)
    wrong = (each.window for each in best if not any(map(example.has_evidence_in, each.window)))
    draws = [(chance.expovariate(1 / rank), window) for rank, window in enumerate(islice(wrong, WRONG_AMONG), 1)]
    return [window for _, window in sorted(draws, key=lambda draw: draw[0])[:WRONG]]
