"""Deuce on worked positions."""

import math
from itertools import combinations
from random import Random

import pytest

from play.games.deuce.bots import DeuceBots
from play.games.deuce.cards import fitting, matches
from play.games.deuce.rules import Deuce
from play.games.deuce.state import DeuceState
from play.games.protocol import Event, Outlook, Result
from tests.play.games.card_tables import play, refusal
from tests.play.playthroughs import recorded

rules = Deuce()


def position(hands, piles=("R3 R9", "G7 B7"), deck="Y0 Y1", buried="", **fields):
    """Seat 0 is to move. The deck is written top card first."""
    return DeuceState(
        hands=tuple(tuple(hand.split()) for hand in hands),
        piles=tuple(tuple(tops.split()) for tops in piles),
        deck=tuple(reversed(deck.split())),
        buried=tuple(buried.split()),
        **{"scores": (0,) * len(hands), "target": 100, "lead": 0, "turn": 0, "phase": "play", **fields},
    )


def opening(hand):
    return position([hand, "G1 G2 G3 G4 G5 G6"], piles=["", ""], phase="open")


def after(state, *moves):
    return play(rules, state, *moves)[0]


def outlook_of(state, seen=()):
    return Outlook(state.turn, rules.view(state, state.turn), rules.legal_moves(state), seen)


@pytest.mark.parametrize(
    ("card", "other", "expected"),
    [
        ("R7", "R2", True),
        ("R7", "B7", True),
        ("R7", "G4", False),
        ("R1", "B10", False),
        ("W", "G4", True),
        ("W", "X", True),
        ("X", "X", True),
        ("X", "R0", False),
    ],
)
def test_cards_match_by_colour_or_number(card, other, expected):
    assert matches(card, other) == matches(other, card) == expected


def test_the_deal_gives_six_cards_each_and_draws_the_lead_by_lot():
    deals = [rules.start(4, {"target": 100}, Random(seed)) for seed in range(30)]
    assert {rules.to_move(deal) for deal in deals} == {0, 1, 2, 3}
    view = rules.view(deals[0], None)
    assert (view["hand"], view["hand_sizes"], view["piles"], view["deck_size"]) == ([], [6] * 4, [[]] * 4, 28)


def test_a_seat_sees_the_published_view():
    assert rules.view(position(["W R7", "Y2 Y3 Y4 Y5"]), 0) == {
        "phase": "play",
        "hand": ["R7", "W"],
        "hand_sizes": [2, 4],
        "piles": [["R3", "R9"], ["G7", "B7"]],
        "deck_size": 2,
        "scores": [0, 0],
        "last_hand": None,
        "target": 100,
    }


def test_an_opening_is_sorted_as_text_and_accepted_in_either_order():
    state = opening("R3 R10 Y1 G2 B4 X")
    assert rules.legal_moves(state) == ["open R10 R3"]
    assert after(state, "open R3 R10").piles[0] == after(state, "open R10 R3").piles[0] == ("R10", "R3")


def test_identical_cards_give_one_move():
    moves = rules.legal_moves(opening("W W X X R1 G2"))
    assert moves == ["open G2 W", "open R1 W", "open W W", "open W X", "open X X"]
    assert rules.legal_moves(position(["X X", "Y5"], piles=["W R9", "G7 B7"])) == ["draw", "play X 0 1"]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("open R3 G2", "pair_must_match"),
        ("open R3 X", "x_must_match"),
        ("open W W", "not_in_hand"),
        ("draw", "open_first"),
        ("play W 1 0", "open_first"),
    ],
)
def test_a_wrong_opening_names_its_rule(move, rule):
    assert refusal(rules, opening("R3 R10 W G2 B4 X"), move) == rule


def test_the_lead_plays_first_once_all_have_opened():
    state = after(opening("R3 R10 Y1 G2 B4 X"), "open R10 R3", "open G5 G6")
    assert (state.phase, rules.to_move(state)) == ("play", 0)
    assert refusal(rules, state, "open G2 Y1") == "already_open"


def test_a_card_must_match_the_same_owners_other_pile():
    state = position(["R7 Y2", "Y5"], piles=["B3 B9", "G7 G10"])
    assert rules.legal_moves(state) == ["draw", "play R7 1 1"]
    assert refusal(rules, state, "play R7 1 0") == "must_match_other_pile"
    assert after(state, "play R7 1 1").piles[1] == ("G7", "R7")


def test_drawing_stops_only_at_a_new_card_that_can_be_played():
    state = after(position(["R1 Y2", "Y5"], deck="Y4 X B1 R5"), "draw")
    assert (state.phase, state.hands[0], state.deck) == ("drawn", ("R1", "Y2", "Y4", "X", "B1"), ("R5",))
    assert rules.legal_moves(state) == ["play R1 0 0", "play R1 0 1", "play B1 1 0"]
    assert refusal(rules, state, "draw") == "must_play_after_drawing"
    assert refusal(rules, state, "pass") == "cannot_pass"


def test_only_the_player_who_drew_is_told_the_cards():
    _, events = rules.play(position(["R1 Y2", "Y5"], deck="Y4 B1"), "draw", Random(0))
    for watcher in (1, None):
        assert [event for event in events if event.is_seen_by(watcher)] == [Event("drew", {"seat": 0, "count": 2})]


def test_an_empty_deck_is_rebuilt_from_the_cards_under_the_tops():
    state = after(position(["Y2 Y6", "Y5"], deck="Y4", buried="G1 G2 G3"), "draw")
    assert state.piles == (("R3", "R9"), ("G7", "B7"))
    assert (sorted([state.hands[0][-1], *state.deck]), state.buried) == (["G1", "G2", "G3"], ())
    assert rules.legal_moves(position(["Y2 Y6", "Y5"], deck="", buried="G1")) == ["draw"]


def test_whoever_draws_the_last_cards_plays_if_they_can_and_otherwise_ends_the_turn():
    able, stuck = after(position(["R1 Y2", "Y5"]), "draw"), after(position(["Y6 Y2", "Y5"]), "draw")
    assert (able.phase, rules.to_move(able)) == ("drawn", 0)
    assert (stuck.phase, rules.to_move(stuck)) == ("play", 1)


def test_with_nothing_to_draw_a_legal_play_must_be_made():
    state = position(["G1 Y2", "Y5"], deck="")
    assert rules.legal_moves(state) == ["play G1 1 1"]
    assert (refusal(rules, state, "draw"), refusal(rules, state, "pass")) == ("nothing_to_draw", "cannot_pass")


def test_when_all_pass_in_a_row_the_hand_is_void_and_dealt_again():
    state = position(["Y1 Y2", "Y5 X"], deck="", scores=(30, 12))
    assert rules.legal_moves(state) == rules.legal_moves(after(state, "pass")) == ["pass"]
    state = after(state, "pass", "pass")
    view = rules.view(state, None)
    assert (view["phase"], view["hand_sizes"], view["scores"]) == ("open", [6, 6], [30, 12])
    assert (view["last_hand"], rules.to_move(state)) == ({"winner": None, "points": 0}, 1)


def test_a_play_breaks_a_run_of_passes():
    assert after(position(["Y1 Y2", "G5 X"], deck=""), "pass", "play G5 1 1").passes == 0


def test_the_last_card_counts_in_the_totals_and_a_tie_is_enough():
    state = position(["R5", "Y8"])
    assert rules.legal_moves(state) == ["draw", "play R5 0 0"]
    assert refusal(rules, state, "play R5 0 1") == "total_too_low"


def test_the_last_card_may_lower_an_opponent_but_must_reach_every_one():
    assert rules.legal_moves(position(["W", "Y8"])) == ["draw", "play W 1 0", "play W 1 1"]
    assert rules.legal_moves(position(["W", "Y8", "Y2"], piles=["R3 R9", "G7 B7", "Y6 Y7"])) == ["draw"]


def test_going_out_scores_ten_and_the_other_hands_then_deals_for_the_next_lead():
    state = position(["R5", "Y8 W", "B4 G1 X"], piles=["R3 R9", "G7 B7", "Y2 Y3"], scores=(5, 0, 9), lead=2)
    state = after(state, "play R5 0 0")
    view = rules.view(state, 0)
    assert (view["scores"], view["last_hand"]) == ([28, 0, 9], {"winner": 0, "points": 23})
    assert (view["phase"], view["hand_sizes"], rules.to_move(state)) == ("open", [6, 6, 6], 0)


def test_reaching_the_target_wins():
    assert rules.result(after(position(["R5", "Y8"], scores=(81, 99)), "play R5 0 0")) is None
    assert rules.result(after(position(["R5", "Y8"], scores=(82, 99)), "play R5 0 0")) == Result((100, 99), (0,))
    assert rules.result(after(position(["R5", "X"], target=1), "play R5 0 0")) == Result((10, 0), (0,))


def test_the_most_scattered_six_cards_still_hold_a_pair():
    hand = ["R1", "Y2", "G3", "B4", "X"]
    assert not any(matches(*pair) for pair in combinations(hand, 2))
    assert all(rules.legal_moves(opening(" ".join([*hand, sixth]))) for sixth in ("R0", "Y9", "G7", "B10", "X", "W"))


def test_a_bot_never_imagines_a_buried_card_in_a_hand():
    for moment in recorded("deuce")[-1][:-1:7]:
        assert sorted(rules.imagine(moment.outlook(), Random(0)).buried) == sorted(moment.state.buried)


def test_a_bot_infers_that_whoever_drew_held_nothing_playable():
    seen = [
        Event("opened", {"seat": 1, "cards": ["G7", "B7"]}),
        Event("opened", {"seat": 0, "cards": ["R3", "R9"]}),
        Event("drew", {"seat": 1, "count": 1}),
        Event("played", {"seat": 1, "card": "R1", "owner": 0, "pile": 1, "covered": "R9"}),
    ]
    state = position(["R2 R4 R5 R6", "Y1 Y2 Y4 Y5"], piles=["R3 R1", "G7 B7"], deck="? " * 39, buried="R9")
    playable = fitting([["R3", "R9"], ["G7", "B7"]])
    for seed in range(20):
        assert playable.isdisjoint(rules.imagine(outlook_of(state, seen), Random(seed)).hands[1])


def test_the_better_bots_go_out_when_they_can():
    outlook = outlook_of(position(["R5", "Y8 Y2"], deck="? " * 40))
    assert DeuceBots().normal(outlook, Random(0)) == DeuceBots().hard(outlook, Random(0), math.inf) == "play R5 0 0"
