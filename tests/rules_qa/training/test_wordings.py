import random
from types import SimpleNamespace

from rules_qa.training.wordings import Entry, entries, lessons_of


def test_each_entry_has_both_kinds_of_question_and_is_either_learnt_or_set_aside():
    learnt, aside = entries(aside=False), entries(aside=True)
    assert [each for each in learnt + aside if len(set(each.rewordings)) < 2 or not each.near_misses] == []
    assert len(learnt) // len(aside) in (8, 9)
    assert set(learnt).isdisjoint(aside)


def test_only_an_entrys_own_rewordings_are_taught_to_fit_it():
    made = [Entry((f"{at} it", f"{at} en"), (f"{at} same", f"{at} alike"), (f"{at} miss",)) for at in range(50)]
    lessons = lessons_of(made, SimpleNamespace(entry=lambda *pair: pair), random.Random(1))
    kinds = set()
    for lesson in lessons:
        [(question, wordings)] = lesson.pairs
        number, kind = question.split()
        is_own = wordings[0].split()[0] == number
        assert question not in wordings
        assert bool(lesson.keys) == (is_own and kind != "miss")
        kinds.add((is_own, kind == "miss"))
    assert kinds == {(True, True), (True, False), (False, False)}
