"""Worked positions in Oware."""

from play.games.oware.rules import State
from play.games.protocol import Result
from tests.play.games.duels import Duel

game = Duel("oware")


def test_twos_and_threes_are_captured_backwards_until_another_number():
    state = game.after(State(((0, 0, 0, 0, 1, 4), (1, 3, 2, 1, 5, 0)), (15, 16)), "sow 6")
    assert (state.rows[1], state.scores) == ((2, 4, 0, 0, 5, 0), (20, 16))


def test_a_capture_stops_at_the_sowers_own_row():
    state = game.after(State(((0, 0, 0, 0, 2, 1), (1, 0, 0, 0, 5, 0)), (19, 20)), "sow 5")
    assert (state.rows, state.scores) == (((0, 0, 0, 0, 0, 2), (0, 0, 0, 0, 5, 0)), (21, 20))


def test_a_lap_skips_the_pit_that_was_emptied():
    state = game.after(State(((12, 0, 0, 0, 0, 0), (4, 4, 4, 4, 4, 4)), (6, 6)), "sow 1")
    assert state.rows == ((0, 2, 1, 1, 1, 1), (5, 5, 5, 5, 5, 5))


def test_a_move_that_would_take_all_the_opponents_seeds_takes_none():
    state = State(((1, 0, 0, 0, 0, 2), (1, 2, 0, 0, 0, 0)), (21, 21))
    assert game.events(state, "sow 6") == ["sowed", "grand_slam"]
    assert game.after(state, "sow 6").scores == (21, 21)


def test_an_opponent_with_no_seeds_must_be_fed():
    state = State(((2, 0, 0, 3, 1, 0), (0,) * 6), (21, 21))
    assert game.moves(state) == {"sow 4"}
    assert game.refusal(state, "sow 5") == "must_feed"
    assert game.refusal(state, "sow 6") == "empty_pit"


def test_a_player_who_cannot_feed_keeps_the_seeds_left():
    end = game.after(State(((0, 0, 0, 0, 0, 1), (3, 0, 0, 0, 0, 0)), (23, 21)), "sow 6")
    assert game.rules.result(end) == Result((23, 25), (1,))


def test_twenty_five_seeds_win_at_once():
    end = game.after(State(((3, 0, 0, 0, 0, 1), (1, 5, 0, 0, 0, 0)), (23, 15)), "sow 6")
    assert game.rules.result(end) == Result((25, 15), (0,))


def test_seeds_that_only_chase_each_other_go_to_the_side_they_are_on():
    state = State(((0, 0, 0, 0, 0, 1), (0, 0, 0, 0, 0, 1)), (23, 23))
    lap = [f"sow {pit}" for pit in (6, 6, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5)]
    assert game.rules.result(game.after(state, *lap[:-1])) is None
    assert game.rules.result(game.after(state, *lap)) == Result((24, 24), (0, 1))
