"""Fits the search's weights and thresholds. What weighs a trained score is fitted on the set-aside books."""

import math
import random
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from rules_qa.retrieval import store
from rules_qa.retrieval.conversion import convert
from rules_qa.retrieval.encoders import Encoders, load_encoders
from rules_qa.retrieval.faq import entry_signals
from rules_qa.retrieval.index import Index
from rules_qa.retrieval.question import Question, understand
from rules_qa.retrieval.ranking import Candidate, candidates_of, key_signals, read
from rules_qa.retrieval.relevance import answer_signals, follow_up_signals
from rules_qa.retrieval.scoring import Scored, score_books
from rules_qa.retrieval.vectors import packed
from rules_qa.retrieval.weights import FILE, Weights
from rules_qa.training.corpus import SEED, SET_ASIDE, Example, Text, changing_subject, in_one_language, set_aside
from rules_qa.training.regression import Choice, fit_choice, fit_direction, fit_test
from rules_qa.training.wordings import entries

OFF_TOPIC = Path(__file__).with_name("off_topic.txt")
KEY_SIGNALS = ("bm25", "length", "association", "example")
KEYWORD_SIGNALS = (*KEY_SIGNALS, "heading")
MEANING_SIGNALS = ("cosine", "best_cosine")
SILENT_SIGNALS = ("logit", "unanswered")
OFF_TOPIC_SIGNALS = ("logit", "nearest", "found", "familiar", "elsewhere")
# Every question here is asked of one book, so nothing shows how far a book in the asker's language should lead.
FIXED = {"other_language": -0.8}
# The shares of ordinary questions that each test may get wrong.
DOUBTED, REFUSED, TAKEN_FOR_FOLLOW_UPS = 0.12, 0.005, 0.04
GIVEN_AN_ENTRY = 0.003  # Of near misses.
LIGHT_RIDGE = 0.01  # Cosines vary little, and so need large weights.
SURE = 0.75  # The share of questions for which the first few windows are enough.


@dataclass(frozen=True)
class Asked:
    example: Example
    scored: Scored
    candidates: list[Candidate]

    def read(self, encoders: Encoders, sure: float) -> "Asked":
        return replace(self, candidates=read(self.example.asked, self.candidates, [self.scored], encoders, sure))


def fit(examples: Sequence[Example], work: Path) -> None:
    by_keywords, key_by_keywords = fit_keywords(set_aside(examples, for_fitting=True))
    aside = in_one_language(set_aside(examples, for_fitting=True))
    encoders = load_encoders(converted_models(work))

    @cache
    def index_of(text: Text) -> Index:
        return Index(text.book, text.cut.is_guide, packed(encoders.embed(text.cut.embedded_texts())))

    def scored(question: Question, text: Text) -> Scored:
        return score_books(question, [index_of(text)], *encoders.embed([question.text]))[0]

    first = [(example, scored(example.asked, example.text)) for example in aside]
    names = KEYWORD_SIGNALS + MEANING_SIGNALS
    by_meaning = fit_choice([_window_choice(*each) for each in first], names) | FIXED
    lines = OFF_TOPIC.read_text(encoding="utf-8").splitlines()
    random.Random(SEED).shuffle(lines)
    # A test that was fitted on the questions that gave a direction would trust that direction too much.
    directions = fit_directions(examples, lines[::2], encoders)
    strays = [replace(random.Random(line).choice(aside), question=line, after="") for line in lines[1::2]]
    first += [(example, scored(example.asked, example.text)) for example in strays]
    glanced = [Asked(each, book, candidates_of([book], by_meaning)).read(encoders, -math.inf) for each, book in first]

    def signals(group: Sequence[Asked], *names: str) -> list[dict[str, float]]:
        vectors = encoders.embed([each.example.asked.text for each in group])
        found = (
            answer_signals(each.example.asked, [each.scored], each.candidates)
            | {name: float(vector @ direction) for name, direction in directions.items()}
            for each, vector in zip(group, vectors, strict=True)
        )
        return [{name: each[name] for name in names} for each in found]

    sure = round(float(np.quantile([each["logit"] for each in signals(glanced[: len(aside)], "logit")], 1 - SURE)), 2)
    asked, stray = [each.read(encoders, sure) for each in glanced[: len(aside)]], glanced[len(aside) :]
    answered = [each for each in asked if each.example.evidence]
    unanswered = [each for each in asked if not each.example.evidence]
    keys = [choice for each in answered for choice in _key_choices(each) if choice[0]["read"].any()]
    weights = Weights(
        by_keywords=by_keywords,
        by_meaning=by_meaning,
        reranked=fit_choice(list(map(_read_choice, answered)), ("first", "logit")),
        key_by_keywords=key_by_keywords,
        key_by_meaning=fit_choice(keys, (*KEY_SIGNALS, "cosine", "read")),
        follows_up=fit_follow_ups(examples),
        directions=directions,
        off_topic=fit_test(
            signals(stray, *OFF_TOPIC_SIGNALS), signals(asked, *OFF_TOPIC_SIGNALS), REFUSED, LIGHT_RIDGE
        ),
        silent=fit_test(signals(unanswered, *SILENT_SIGNALS), signals(answered, *SILENT_SIGNALS), DOUBTED, LIGHT_RIDGE),
        same_question=fit_entries(encoders),
        sure=sure,
    )
    FILE.write_bytes(msgspec.json.format(msgspec.json.encode(weights), indent=1) + b"\n")
    print(f"Wrote {FILE}.")


def fit_directions(examples: Sequence[Example], off_topic: list[str], encoders: Encoders) -> dict[str, list[float]]:
    """A question's own meaning tells something: few books say how long a game lasts, and none how to cook."""
    learnt = [each for each in in_one_language(examples) if each.text.game not in SET_ASIDE and not each.after]
    answered = encoders.embed([each.asked.text for each in learnt if each.evidence][::2])
    kinds = {"elsewhere": off_topic, "unanswered": [each.asked.text for each in learnt if not each.evidence]}
    return {name: fit_direction(encoders.embed(questions), answered) for name, questions in kinds.items()}


def converted_models(work: Path) -> Path:
    folder = work / "models"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for model in store.MODELS:
        convert(store.download(model, work / model.job), model.adapter, folder / model.name)
    return folder


@cache
def _without_vectors(text: Text) -> Index:
    return Index(text.book, text.cut.is_guide)


def fit_keywords(examples: Sequence[Example]) -> tuple[dict[str, float], dict[str, float]]:
    """The weights of windows, and of key sentences."""
    windows, keys = [], []
    for example in examples:
        if example.evidence:
            [scored] = score_books(example.asked, [_without_vectors(example.text)], None)
            windows.append(_window_choice(example, scored))
            right = [each for each in example.text.cut.windows if example.is_settled_by(each)][:1]
            keys += _key_choices(Asked(example, scored, [Candidate(0, 0, window, 0) for window in right]))
    return fit_choice(windows, KEYWORD_SIGNALS) | FIXED, fit_choice(keys, KEY_SIGNALS)


def fit_follow_ups(examples: Sequence[Example]) -> dict[str, float]:
    def signals(example: Example) -> dict[str, float]:
        return follow_up_signals(understand(example.question))

    learnt = [example for example in examples if example.text.game not in SET_ASIDE]
    changes = changing_subject(
        in_one_language([each for each in learnt if each.text.kind != "rulebook"]), random.Random(SEED)
    )
    return fit_test([signals(each) for each in learnt if each.after], list(map(signals, changes)), TAKEN_FOR_FOLLOW_UPS)


def fit_entries(encoders: Encoders) -> dict[str, float]:
    aside = entries(aside=True)
    yes = [entry_signals(each, entry.questions, encoders) for entry in aside for each in entry.rewordings]
    no = [entry_signals(each, entry.questions, encoders) for entry in aside for each in entry.near_misses]
    return fit_test(yes, no, GIVEN_AN_ENTRY, LIGHT_RIDGE)


def _window_choice(example: Example, scored: Scored) -> Choice:
    return scored.windows, list(map(example.is_settled_by, example.text.cut.windows))


def _read_choice(asked: Asked) -> Choice:
    first, logits = np.array([(each.score, each.verdict.logit) for each in asked.candidates if each.verdict]).T
    right = [asked.example.is_settled_by(each.window) for each in asked.candidates if each.verdict]
    return {"first": first, "logit": logits}, right


def _key_choices(asked: Asked) -> list[Choice]:
    return [
        (key_signals(each, asked.scored), [asked.example.has_evidence_in(at) for at in each.window])
        for each in asked.candidates
    ]
