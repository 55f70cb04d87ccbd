import numpy as np
import pytest

from rules_qa.retrieval.weights import holds
from rules_qa.training.regression import fit_choice, fit_direction, fit_test


def test_a_choices_weights_are_recovered_from_its_outcomes():
    chance = np.random.default_rng(1)
    choices = []
    for good, bad, idle in chance.normal(size=(1500, 3, 6)):
        chosen = np.argmax(2 * good - bad + chance.gumbel(size=6))
        choices.append(({"good": good, "bad": bad, "idle": idle}, np.arange(6) == chosen))
    assert fit_choice(choices, ("good", "bad", "idle")) == pytest.approx({"good": 2, "bad": -1, "idle": 0}, abs=0.15)


def test_a_tests_bar_lets_the_stated_share_of_false_alarms_through():
    chance = np.random.default_rng(1)
    yes, no = ([{"logit": value} for value in chance.normal(mean, size=500)] for mean in (-2, 0))
    weights = fit_test(yes, no, false_alarms=0.1)
    assert sum(holds(each, weights) for each in no) == pytest.approx(50, abs=1)
    assert sum(holds(each, weights) for each in yes) > 350


def test_a_direction_discounts_what_varies_much_within_a_set():
    yes, no = np.random.default_rng(1).normal(size=(2, 4000, 2)) * [1, 3]
    direction = fit_direction(yes + 2, no)
    assert direction[0] / direction[1] == pytest.approx(8, abs=1)
    assert (no @ direction).std() == pytest.approx(1, abs=0.01)
