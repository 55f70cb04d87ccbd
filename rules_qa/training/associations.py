"""Learns the word associations: what a question's words say of its answer's, beyond the keywords that the two share."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from rules_qa.retrieval.associations import FILE, SIZE, sentence_features, share_of, word_vectors
from rules_qa.retrieval.index import Index
from rules_qa.retrieval.scoring import score_books, weighed
from rules_qa.training.corpus import SEED, Example, Text, by_text
from rules_qa.training.network import softmax_loss

EPOCHS, RATE, DECAY, DROPOUT = 6, 0.02, 0.1, 0.4
GAMES = 5  # A word must turn up in this many games, and a pair in twice as many, or it would be one game's jargon.
KEYWORD_WEIGHTS = {"bm25": 1.0, "length": 0.6, "heading": 1.5, "example": -1.4}


class Lesson:
    """One book, with its answered questions."""

    def __init__(self, text: Text, examples: Sequence[Example]) -> None:
        index, cut = Index(text.book, text.cut.is_guide), text.cut
        self.game = text.game
        self.questions = [each.asked.features for each in examples]
        self.sentences = [sentence_features(unit, index.keywords.language) for unit in cut.units]
        scored = (score_books(each.asked, [index], None)[0] for each in examples)
        scores = [[weighed(signals, KEYWORD_WEIGHTS) for signals in (each.windows, each.sentences)] for each in scored]
        self.window_scores, self.sentence_scores = (torch.tensor(np.array(each)) for each in zip(*scores, strict=True))
        self.holds = torch.tensor([[(at in each) / len(each) for each in cut.windows] for at in range(len(cut.units))])
        self.evidence = torch.tensor([list(map(each.has_evidence_in, range(len(cut.units)))) for each in examples])

    def loss(self, vectors: Tensor, rows: Mapping[str, int]) -> Tensor:
        scores = _summed(self.questions, vectors, rows) @ _summed(self.sentences, vectors, rows).T
        by_window = self.window_scores + (scores.exp() @ self.holds).log()
        loss = softmax_loss(by_window, self.evidence.float() @ self.holds > 0)
        return (loss + softmax_loss(self.sentence_scores + scores, self.evidence)) * len(scores)


def train_associations(examples: Sequence[Example]) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(SEED)
    lessons = [Lesson(*book) for book in by_text([each for each in examples if each.evidence]).items()]
    uses = {(each.game, name) for each in lessons for names in each.questions + each.sentences for name in names}
    games = Counter(name for _, name in uses)
    common = sorted(name for name, count in games.items() if count >= GAMES * (1 + (" " in name and "=" not in name)))
    rows = {name: row for row, name in enumerate(common)}
    vectors = (0.1 * torch.randn(len(rows), SIZE)).requires_grad_()
    optimiser = torch.optim.AdamW([vectors], weight_decay=DECAY)
    steps = [each for epoch in range(EPOCHS) for each in random.Random(epoch).sample(lessons, len(lessons))]
    for step, lesson in enumerate(steps):
        optimiser.param_groups[0]["lr"] = RATE * (1 - step / len(steps))
        optimiser.zero_grad()
        lesson.loss(vectors, rows).backward()
        optimiser.step()
    np.savez_compressed(FILE, features=np.array(common), vectors=vectors.detach().half().numpy())
    word_vectors.cache_clear()


def _summed(texts: list[list[str]], vectors: Tensor, rows: Mapping[str, int]) -> Tensor:
    known = [[rows[name] for name in names if name in rows] for names in texts]
    shares = torch.tensor(np.repeat(list(map(share_of, texts)), list(map(len, known)))).float()
    starts = torch.tensor(list(accumulate(map(len, known[:-1]), initial=0)))
    flat = torch.tensor([row for each in known for row in each], dtype=torch.long)
    return functional.embedding_bag(
        flat, vectors, starts, mode="sum", per_sample_weights=functional.dropout(shares, DROPOUT)
    )
