"""What the shared suite must know of Nine Men's Morris."""

from play.games.morris.lines import BOARD, POINTS


def check_pieces(state):
    white, black = state.men
    assert not white & black
    assert not (white | black) & ~BOARD
    for men, in_hand in zip(state.men, state.in_hand, strict=True):
        assert in_hand >= 0
        assert 2 <= men.bit_count() + in_hand <= 9


def near_misses(state):
    origins = POINTS.names(state.men[state.turn])[:3] + POINTS.names(state.men[1 - state.turn])[:1]
    verbs = ["place", "remove", *(f"move {origin}" for origin in origins)]
    return [f"{verb} {point}" for verb in verbs for point in POINTS.squares]
