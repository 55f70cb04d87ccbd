"""Farkle's rules and bots, on worked positions."""

import math
from random import Random

import pytest

from play.games.farkle.bots import FarkleBots
from play.games.farkle.odds import offers
from play.games.farkle.rules import Farkle, State, Turn
from play.games.farkle.scoring import worth
from play.games.protocol import Result
from tests.play.games.card_tables import outlook_of, play, refusal

RULES = Farkle()


def dice(text):
    return tuple(map(int, text))


def position(roll, points=0, scores=(1000, 1000), seat=0, closer=None):
    return State(10_000, 500, scores, Turn(seat, dice(roll), points=points), closer)


class LoadedDice(Random):
    def __init__(self, faces):
        super().__init__(0)
        self.faces = iter(dice(faces))

    def choice(self, _faces):
        return next(self.faces)


@pytest.mark.parametrize(
    ("kept", "points"),
    [
        ("1", 100),
        ("5", 50),
        ("1155", 300),
        ("111", 1000),
        ("222", 200),
        ("555", 500),
        ("6661", 700),
        ("4444", 800),
        ("44444", 1600),
        ("111111", 8000),
        ("222333", 500),
        ("123456", 1500),
        ("223366", 1500),
        ("222244", 1500),
        ("111155", 2100),
        ("111144", 1500),
        ("12", 0),
        ("22", 0),
        ("2233", 0),
        ("12345", 0),
    ],
)
def test_what_dice_are_worth(kept, points):
    assert worth(dice(kept)) == points


@pytest.mark.parametrize(
    ("count", "chance"), [(1, 2 / 3), (2, 4 / 9), (3, 5 / 18), (4, 17 / 108), (5, 25 / 324), (6, 5 / 216)]
)
def test_the_chance_of_a_farkle(count, chance):
    assert dict(offers(count))[()] == pytest.approx(chance)


def test_a_turn_starts_by_rolling_six_dice():
    state = RULES.start(2, {"target": 10_000, "opening": 500}, Random(0))
    assert (RULES.legal_moves(state), refusal(RULES, state, "keep 1 bank")) == (["roll"], "roll_first")
    assert RULES.play(state, "roll", LoadedDice("123446"))[0].turn.roll == dice("123446")


def test_any_of_the_scoring_dice_may_be_kept():
    moves = RULES.legal_moves(position("152234"))
    assert moves == [f"keep {kept} {then}" for kept in ("1", "5", "1 5") for then in ("roll", "bank")]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("roll", "keep_a_die"),
        ("keep bank", "keep_a_die"),
        ("keep 1 2 roll", "does_not_score"),
        ("keep 1 1 roll", "not_rolled"),
        ("keep 7 roll", "unknown_move"),
    ],
)
def test_a_refusal_names_its_rule(move, rule):
    assert refusal(RULES, position("152234"), move) == rule


def test_the_dice_that_are_not_kept_are_rolled_again():
    state, _ = RULES.play(position("152234"), "keep 5 1 roll", LoadedDice("6625"))
    assert state.turn == Turn(0, dice("6625"), (dice("15"),), 150)


def test_dice_of_different_rolls_never_combine():
    state, _ = RULES.play(position("112234"), "keep 1 1 roll", LoadedDice("1234"))
    assert play(RULES, state, "keep 1 bank")[0].scores == (1300, 1000)


def test_a_farkle_loses_the_turns_points_but_not_those_banked():
    state, events = RULES.play(position("166", points=700), "keep 1 roll", LoadedDice("23"))
    assert (state.scores, RULES.to_move(state), state.last_turn.roll) == ((1000, 1000), 1, (2, 3))
    assert (events[-1].kind, events[-1].data["lost"]) == ("farkle", 800)


def test_hot_dice_are_all_rolled_again_with_the_points_still_at_stake():
    state, events = RULES.play(position("15", points=400), "keep 1 5 roll", LoadedDice("522346"))
    assert (len(state.turn.roll), state.turn.points, events[0].data["hot"]) == (6, 550, True)
    assert RULES.play(state, "keep 5 roll", LoadedDice("22346"))[0].scores == (1000, 1000)


def test_hot_dice_may_be_banked():
    assert play(RULES, position("15", points=400), "keep 1 5 bank")[0].scores == (1550, 1000)


def test_the_first_score_takes_five_hundred_in_one_turn():
    state = position("153", points=350, scores=(0, 0))
    assert [move for move in RULES.legal_moves(state) if move.endswith("bank")] == ["keep 1 5 bank"]
    assert refusal(RULES, state, "keep 1 bank") == "opening_minimum"


def test_after_the_target_is_reached_each_of_the_others_has_one_last_turn():
    state, events = play(RULES, position("123", scores=(9000, 9900, 500), seat=1), "keep 1 bank")
    assert (events[-1].kind, RULES.to_move(state)) == ("last_round", 2)
    state, _ = RULES.play(state, "roll", LoadedDice("223346"))
    state, _ = RULES.play(state, "roll", LoadedDice("123456"))
    state, _ = play(RULES, state, "keep 1 2 3 4 5 6 bank")
    assert RULES.result(state) == Result((10_500, 10_000, 500), (0,))


def test_level_leaders_share_the_win():
    state, _ = play(RULES, position("123", scores=(9900, 10_000), closer=1), "keep 1 bank")
    assert RULES.result(state).winners == (0, 1)


@pytest.mark.parametrize(
    ("state", "move"),
    [
        (position("152234"), "keep 1 roll"),
        (position("123", points=600), "keep 1 bank"),
        (position("15", points=600), "keep 1 5 roll"),
        (position("123", points=600, scores=(8000, 10_000), closer=1), "keep 1 roll"),
    ],
)
def test_the_normal_and_hard_bots_know_when_to_stop(state, move):
    outlook = outlook_of(RULES, state)
    assert FarkleBots().normal(outlook, Random(0)) == FarkleBots().hard(outlook, Random(0), math.inf) == move


def test_the_hard_bot_banks_a_sure_win_even_with_hot_dice():
    outlook = outlook_of(RULES, position("15", points=600, scores=(9500, 10_000), closer=1))
    assert FarkleBots().hard(outlook, Random(0), math.inf).endswith("bank")


def test_the_hard_bot_risks_more_when_far_behind():
    behind = outlook_of(RULES, position("1233", points=350, scores=(3000, 9000)))
    assert FarkleBots().normal(behind, Random(0)) == "keep 1 bank"
    assert FarkleBots().hard(behind, Random(0), math.inf) == "keep 1 roll"
