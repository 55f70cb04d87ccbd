"""Titus on worked positions."""

import math
from dataclasses import replace
from random import Random

import pytest

from play.games.protocol import Outlook, Result
from play.games.titus.bots import TitusBots
from play.games.titus.coins import COINS
from play.games.titus.rules import Titus
from play.games.titus.state import Series, TitusState
from tests.play.games.card_tables import play, refusal
from tests.play.playthroughs import play_through, recorded

rules = Titus()


def coins(run):
    """A plain number is a coin with that number on both sides."""
    return tuple(coin if isinstance(coin, tuple) else (coin, coin) for coin in run)


def position(deck, mine=(), theirs=(), scored=((), ()), **fields):
    """Seat 0 is to move. The deck is written top coin first, and a series as its points and its coins."""
    return TitusState(
        deck=coins(reversed(deck)),
        rows=(tuple(map(coins, mine)), tuple(map(coins, theirs))),
        scored=tuple(tuple(Series(points, coins(run)) for points, run in own) for own in scored),
        **{"earlier_points": (0, 0), "earlier_coins": (0, 0), "first": 0, "turn": 0, **fields},
    )


def after(state, *moves):
    return play(rules, state, *moves)[0]


def view_after(state, *moves):
    return rules.view(after(state, *moves), None)


def in_rows(state):
    return [coin for rows in state.rows for row in rows for coin in row]


def test_there_is_one_coin_for_each_pair_at_most_two_apart():
    assert len(set(COINS)) == 54
    assert sorted(high - low for low, high in COINS) == [0] * 19 + [1] * 18 + [2] * 17


def test_the_set_up_shuffles_sides_and_draws_the_first_player_by_lot():
    deals = [rules.start(3, {"match": False}, Random(seed)) for seed in range(20)]
    assert {rules.to_move(deal) for deal in deals} == {0, 1, 2}
    assert {face - underside for face, underside in deals[0].deck} == {-2, -1, 0, 1, 2}


def test_everyone_sees_the_published_view():
    state = position([(7, 9), 1], [[3, 4], [9]], [[12]], scored=([(18, [11, 12, 13, 14])], []), victory=(17, 16))
    assert rules.view(state, 0) == {
        "deck_top": 7,
        "deck_size": 2,
        "rows": [[[3, 4], [9]], [[12]]],
        "scored": [[{"points": 18, "top": 14, "size": 4}], []],
        "victory_left": [17, 16],
        "actions_left": 3,
        "scores": [18, 0],
    }


@pytest.mark.parametrize(
    ("rows", "face", "expected", "points"),
    [
        pytest.param([[9]], 5, [[9], [5]], 0, id="starts a single"),
        pytest.param([[5]], 5, [[5], [5]], 0, id="does not join its own number"),
        pytest.param([[19]], 1, [[19], [1]], 0, id="does not wrap round"),
        pytest.param([[4], [3, 4]], 5, [[4], [3, 4, 5]], 0, id="joins the longest below"),
        pytest.param([[6], [6, 7]], 5, [[6], [5, 6, 7]], 0, id="joins the longest above"),
        pytest.param([[4], [9], [4]], 5, [[4, 5], [9], [4]], 0, id="joins the oldest of equals"),
        pytest.param([[6], [12], [4], [15]], 5, [[4, 5, 6], [12], [15]], 0, id="bridges in the older part's place"),
        pytest.param([[3, 4], [6, 7]], 5, [], 18, id="bridges into five"),
        pytest.param([[6, 7], [2, 3, 4]], 5, [[6, 7]], 18, id="makes four below without bridging"),
        pytest.param([[3, 4], [6, 7, 8]], 5, [[3, 4]], 18, id="makes four above without bridging"),
        pytest.param([[6, 7, 8], [2, 3, 4]], 5, [[6, 7, 8]], 18, id="makes four with the lower of two"),
    ],
)
def test_a_coin_finds_its_row(rows, face, expected, points):
    view = view_after(position([face, 1], rows), "take")
    assert (view["rows"][0], view["scores"][0]) == (expected, points)


def test_a_series_takes_the_highest_victory_card_with_its_highest_coin_on_top():
    view = view_after(position([5, 1], [[3, 4], [6, 7]]), "take")
    assert (view["scored"][0], view["victory_left"][0]) == ([{"points": 18, "top": 7, "size": 5}], 17)


def test_joining_gives_another_action_up_to_three():
    state = position([2, 3, 4, 9], [[1]])
    turns = [after(state, *["take"] * actions) for actions in (1, 2, 3)]
    assert [(rules.to_move(turn), turn.actions_left) for turn in turns] == [(0, 2), (0, 1), (1, 3)]


def test_a_coin_that_joins_nothing_ends_the_turn():
    state = after(position([2, 9, 4], [[1]]), "take", "take")
    assert (rules.to_move(state), state.actions_left) == (1, 3)


def test_a_swap_turns_the_single_over_and_gives_the_deck_coin_as_it_lies():
    view = view_after(position([(15, 17), 1], [[5, 6]], [[(8, 7)], [12]]), "swap 1 0")
    assert (view["rows"], view["deck_top"], view["actions_left"]) == ([[[5, 6, 7]], [[12], [15]]], 1, 2)


def test_the_gift_cannot_join_the_single_that_was_lifted():
    assert view_after(position([9, 1], [], [[(8, 6)]]), "swap 1 0")["rows"] == [[[6]], [[9]]]


def test_a_gift_that_joins_gives_nobody_an_action():
    state = after(position([13, 1], [], [[8], [12]]), "swap 1 0")
    assert (rules.to_move(state), state.actions_left) == (1, 3)


def test_the_gift_scores_out_of_turn_after_the_taker():
    state = after(position([14, 1], [[4, 5, 6]], [[(8, 7)], [11, 12, 13]]), "swap 1 0")
    assert (state.scores(), rules.to_move(state)) == ((18, 17), 0)


def test_a_gift_stays_a_row_when_the_taker_got_the_last_victory_card():
    state = after(position([14, 1], [[4, 5, 6]], [[(8, 7)], [11, 12, 13]], victory=(7,)), "swap 1 0")
    assert (rules.view(state, None)["rows"][1], rules.result(state)) == ([[11, 12, 13, 14]], Result((7, 0), (0,)))


def test_a_steal_turns_the_top_coin_over_and_costs_no_points():
    state = position([1], [[15]], scored=([], [(18, [(13, 11), (14, 16)])]))
    view = view_after(state, "steal 1 0")
    assert (view["rows"][0], view["scored"][1]) == ([[15, 16]], [{"points": 18, "top": 13, "size": 1}])
    view = view_after(state, "steal 1 0", "steal 1 0")
    assert (view["scored"][1], view["scores"]) == ([{"points": 18, "top": None, "size": 0}], [0, 18])
    assert view["deck_size"] == 1


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("swap 0 0", "own_single"),
        ("swap 1 0", "not_a_single"),
        ("steal 0 0", "own_series"),
        ("steal 1 0", "empty_series"),
        ("swap 1 1", "unknown_move"),
        ("steal 2 0", "unknown_move"),
        ("pass", "unknown_move"),
    ],
)
def test_a_wrong_action_names_its_rule(move, rule):
    assert refusal(rules, position([1], [[5]], [[8, 9]], scored=([(18, [3])], [(17, [])])), move) == rule


def test_the_last_coin_still_scores_and_ends_the_game_at_once():
    state = after(position([4], [[1, 2, 3]]), "take")
    assert (rules.result(state), rules.view(state, None)["deck_top"]) == (Result((18, 0), (0,)), None)


@pytest.mark.parametrize(("their_coins", "winners"), [([1], (0,)), ([1, 2], (0, 1)), ([1, 2, 3], (1,))])
def test_coins_left_on_series_break_a_tie(their_coins, winners):
    state = position([9], scored=([(18, [5, 6]), (15, [])], [(17, their_coins), (16, [])]))
    assert rules.result(after(state, "take")) == Result((33, 33), winners)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_a_match_each_seat_starts_one_round_and_the_points_add_up(players):
    game = play_through(rules, players, {"match": True}, seed=1)
    starts = [moment for moment in game if len(moment.state.deck) == 54]
    views = [rules.view(moment.state, None) for moment in starts]
    assert sorted(moment.to_move for moment in starts) == list(range(players))
    assert [(view["round"], view["rounds"]) for view in views] == [(at + 1, players) for at in range(players)]
    counts = [event.data["points"] for moment in game for event in moment.events if event.kind == "round_ended"]
    assert views[1]["scores"] == counts[0]
    assert rules.result(game[-1].state).scores == tuple(map(sum, zip(*counts, strict=True)))


def test_a_bot_remembers_every_turned_coin_and_no_other():
    turned, remembered, wrong_guesses = set(), 0, 0
    for moment in recorded("titus")[-1][:-1]:
        turned |= {(event.data["face"], event.data["was"]) for event in moment.events if "was" in event.data}
        turned = set() if len(moment.state.deck) == 54 else turned
        imagined = rules.imagine(moment.outlook(), Random(0))
        for real, guess in zip(in_rows(moment.state), in_rows(imagined), strict=True):
            assert guess == real or real not in turned
            remembered += real in turned
            wrong_guesses += guess != real
    assert remembered > 0 < wrong_guesses


def test_the_easy_bot_remembers_nothing():
    for moment in recorded("titus")[0][:-1]:
        outlook, seed = moment.outlook(), moment.moves_made
        assert TitusBots().easy(outlook, Random(seed)) == TitusBots().easy(replace(outlook, seen=()), Random(seed))


def test_the_better_bots_take_back_a_coin_whose_underside_they_saw():
    state, seen = position([(7, 9), (4, 2), (5, 3), (6, 8), (15, 17), (18, 19), *[1] * 20]), []
    # Seat 1 takes seat 0's 7, which turns into a 9. Seat 0 then builds 4-5-6, and needs that 7 back.
    for move in ["take", "swap 0 0", "take", "take", "take", "take"]:
        state, events = rules.play(state, move, Random(0))
        seen += events
    outlook = Outlook(0, rules.view(state, 0), rules.legal_moves(state), seen)
    assert TitusBots().normal(outlook, Random(0)) == TitusBots().hard(outlook, Random(0), math.inf) == "swap 1 0"
