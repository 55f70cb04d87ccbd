"""Trains the reranker to choose the window that settles a question, or none, and the window's key sentence.

The choice is a softmax over the right window, a few of the first score's best wrong ones, and a constant logit of 0
that is right when the book does not answer. The constant must also beat the wrong windows of a question that is
answered. So a logit says how likely a window is to settle the question. An FAQ entry is learnt as a lone window.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from rules_qa.retrieval.store import DIMENSIONS
from rules_qa.retrieval.tokens import Pair, Tokens
from rules_qa.training.corpus import SEED, Example, by_text
from rules_qa.training.embedder import Embedder
from rules_qa.training.learner import Learner
from rules_qa.training.lessons import Lesson, lessons_on
from rules_qa.training.network import Network
from rules_qa.training.wordings import entries, lessons_of
from rules_qa.training.workers import shared_out

FROZEN_LAYERS = 3
RATE = 8e-4
QUESTIONS_A_STEP = 16
ENTRIES_A_QUESTION = 4  # At most.
# A window with a smaller gradient is sent backwards only at times, and then counts for this much.
SMALL_GRADIENT = 0.2
KEY_WEIGHT, NONE_WEIGHT = 0.3, 0.25


class Reranker(nn.Module):
    def __init__(self, original: Path, tokens: Tokens) -> None:
        super().__init__()
        self.network, self.tokens = Network(original, FROZEN_LAYERS), tokens
        self.classifier = nn.ModuleDict({"out_proj": nn.Linear(DIMENSIONS, 1), "key": nn.Linear(DIMENSIONS, 1, False)})
        pretrained = {part: self.network.frozen[f"classifier.out_proj.{part}"] for part in ("weight", "bias")}
        self.classifier["out_proj"].load_state_dict(pretrained)
        nn.init.zeros_(self.classifier["key"].weight)

    def forward(self, pair: Pair) -> tuple[Tensor, Tensor]:
        """The window's logit, and one for each of its sentences."""
        [states], frozen = self.network(*self.network.embedded([pair.tokens])), self.network.frozen
        hidden = torch.tanh(frozen["classifier.dense.weight"] @ states[0] + frozen["classifier.dense.bias"])
        sentences = torch.stack([states[place].mean(0) for place in pair.sentences])
        return self.classifier["out_proj"](hidden)[0], self.classifier["key"](sentences)[:, 0]


def train_reranker(reranker: Reranker, learner: Learner, examples: Sequence[Example], embedder: Embedder) -> None:
    books = by_text(examples)
    made = shared_out(
        lambda text: lessons_on(books[text], embedder.embed, reranker.tokens, random.Random(f"{SEED} {text.name}")),
        list(books),
        learner.cores,
    )
    left = dict(zip(books, map(iter, made), strict=True))
    lessons = [next(left[example.text]) for example in examples]
    on_entries = lessons_of(entries(aside=False), reranker.tokens, random.Random(SEED))[
        : ENTRIES_A_QUESTION * len(lessons)
    ]
    cuts = [len(on_entries) * at // len(lessons) for at in range(len(lessons) + 1)]
    mixed = [[lesson, *on_entries[cuts[at] : cuts[at + 1]]] for at, lesson in enumerate(lessons)]
    learner.learn(mixed, lambda group: sum(_backward(reranker, each) for each in group), QUESTIONS_A_STEP, RATE)


def _backward(reranker: Reranker, lesson: Lesson) -> float:
    answered, chance = bool(lesson.keys), random.Random(lesson.seed)
    read = list(map(reranker, lesson.pairs))
    logits = torch.tensor([logit.item() for logit, _ in read] + [0.0], requires_grad=True)
    loss = -logits.log_softmax(0)[0 if answered else -1]
    [gradients] = torch.autograd.grad(loss + NONE_WEIGHT * logits[answered:].logsumexp(0), logits)
    for at, (logit, sentences) in enumerate(read):
        gradient, key_loss = gradients[at].item(), torch.zeros(())
        if answered and at == 0:
            key_loss = KEY_WEIGHT * (sentences.logsumexp(0) - sentences[torch.tensor(lesson.keys)].logsumexp(0))
        share = min((abs(gradient) + key_loss.item()) / SMALL_GRADIENT, 1)
        if chance.random() < share:
            ((gradient * logit + key_loss) / share).backward()
    return loss.item()
