"""Worked positions in backgammon. Each side is given on its owner's own numbers."""

import math
from random import Random

import pytest

from play.games.backgammon.judgement import ROLLS, reach
from play.games.backgammon.movement import BAR, OPENING, moves_of
from play.games.backgammon.rules import State
from play.games.protocol import Outlook
from play.games.registry import playable_games
from tests.play.games.duels import Duel

game = Duel("backgammon")


def side(points):
    return (15 - sum(points.values()), *(points.get(point, 0) for point in range(1, BAR + 1)))


def position(mine, theirs, dice):
    return State((side(mine), side(theirs)), 0, 0, dice, moves_of(*dice))


def test_the_higher_opening_die_starts_and_plays_both():
    for seed in range(20):
        state = game.rules.start(2, {}, Random(seed))
        assert state.dice[state.turn] > state.dice[1 - state.turn]
        assert sorted(state.unplayed) == sorted(state.dice)


def test_a_double_is_played_four_times_and_then_the_opponent_rolls():
    state = position({13: 5}, {6: 5}, (3, 3))
    assert game.rules.to_move(game.after(state, *["move 13 10"] * 3)) == 0
    done = game.after(state, *["move 13 10"] * 4)
    assert (game.rules.to_move(done), game.moves(done)) == (1, {"roll"})
    assert game.refusal(done, "move 6 3") == "roll_first"


def test_a_blot_that_is_hit_goes_to_the_bar():
    view = game.rules.view(game.after(position({13: 2}, {15: 1, 6: 2}, (3, 1)), "move 13 10"), 0)
    assert (view["bar"], view["steps"]) == ([0, 1], [{"from": "13", "to": "10", "hit": True}])


def test_a_checker_on_the_bar_enters_before_any_other_moves():
    state = position({BAR: 1, 13: 2}, {6: 2}, (6, 2))
    assert game.moves(state) == {"move bar 23"}
    assert game.refusal(state, "move 13 11") == "enter_first"
    assert game.refusal(state, "move bar 19") == "point_is_held"


def test_a_roll_that_cannot_be_played_passes_the_turn_and_stays_in_sight():
    shut_out = State((side({BAR: 1}), side(dict.fromkeys(range(1, 7), 2))), 0, 1, (2, 1), ())
    assert game.events(shut_out, "roll") == ["rolled", "stuck"]
    view = game.rules.view(game.after(shut_out, "roll"), 0)
    assert (view["turn"], view["roller"], view["phase"]) == (1, 0, "roll")


def test_both_dice_must_be_played_when_some_order_allows_it():
    state = position({24: 1, 6: 2}, {7: 2}, (6, 1))
    assert game.moves(state) == {"move 24 23"}
    assert game.refusal(state, "move 6 5") == "both_dice"


def test_the_higher_die_is_played_when_only_one_can_be():
    state = position({24: 1}, {8: 2}, (6, 1))
    assert game.moves(state) == {"move 24 18"}
    assert game.refusal(state, "move 24 23") == "higher_die"


def test_a_high_die_bears_off_only_from_the_highest_point():
    state = position({4: 2, 2: 2}, {6: 2}, (6, 5))
    assert game.moves(state) == {"move 4 off"}
    assert game.refusal(state, "move 2 off") == "bear_off_number"


@pytest.mark.parametrize(
    ("theirs", "points"), [({6: 14}, 1), ({6: 14, 18: 1}, 2), ({6: 14, 19: 1}, 3), ({6: 14, BAR: 1}, 3)]
)
def test_a_gammon_scores_two_and_a_backgammon_three(theirs, points):
    assert game.rules.result(game.after(position({1: 1}, theirs, (2, 1)), "move 1 off")).scores == (points, 0)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("roll", "already_rolled"),
        ("move 12 9", "no_checker"),
        ("move 8 11", "backwards"),
        ("move 13 9", "by_the_dice"),
        ("move 6 off", "all_home_first"),
        ("move off bar", "unknown_move"),
    ],
)
def test_a_refusal_names_its_rule(move, rule):
    assert game.refusal(State((OPENING, OPENING), 0, 0, (3, 1), (3, 1)), move) == rule


@pytest.mark.parametrize(("distance", "rolls"), [(1, 11), (2, 12), (4, 15), (6, 17), (7, 6), (12, 3), (13, 0)])
def test_the_hard_bot_knows_how_many_rolls_hit_a_blot(distance, rolls):
    hits = sum(chance for dice, chance in ROLLS if reach(1 << 1, 0, dice, -1) & 1 << 1 + distance)
    assert round(36 * hits) == rolls


@pytest.mark.parametrize(("dice", "point"), [((3, 1), 5), ((4, 2), 4), ((6, 1), 7)])
def test_the_hard_bot_makes_the_point_that_an_opening_roll_offers(dice, point):
    state = State((OPENING, OPENING), 0, 0, dice, dice)
    while not state.must_roll:
        outlook = Outlook(0, game.rules.view(state, 0), game.rules.legal_moves(state))
        state = game.after(state, playable_games()["backgammon"].bots.hard(outlook, Random(0), math.inf))
    assert state.sides[0][point] == 2
