import random
from collections import Counter

from rules_qa.retrieval.encoders import load_encoders
from rules_qa.training.lessons import chosen, lessons_on

BACKWARDS = "You may never move backwards."


def test_every_question_comes_once_before_any_comes_again(examples):
    found = examples(*[[]] * 5)
    lines = [each.line for each in chosen(found, 13, random.Random(1))]
    assert sorted(lines[:5]) == sorted(lines[5:10]) == [1, 2, 3, 4, 5]
    assert sorted(Counter(lines).values()) == [2, 2, 3, 3, 3]
    assert chosen([], 13, random.Random(1)) == []


def test_only_the_first_window_of_a_lesson_holds_its_evidence(examples, real_models):
    encoders = load_encoders(real_models)
    answered, _, unanswered, _ = lessons_on(
        examples([{"text": BACKWARDS}], []), encoders.embed, encoders.tokens, random.Random(1)
    )
    right, *wrong = (encoders.tokens.tokenizer.decode(pair.tokens) for pair in answered.pairs)
    assert [BACKWARDS in each for each in (right, *wrong)] == [True] + [False] * 4
    key = answered.pairs[0].sentences[answered.keys.index(True)]
    assert encoders.tokens.tokenizer.decode(answered.pairs[0].tokens[key]) == BACKWARDS
    assert (unanswered.keys, len(unanswered.pairs)) == ([], 5)
