"""What the shared suite must know of Farkle."""

from itertools import combinations


def check_pieces(state):
    for turn in filter(None, (state.turn, state.last_turn)):
        set_aside = [die for dice in turn.kept for die in dice]
        assert {*set_aside, *turn.roll} <= {1, 2, 3, 4, 5, 6}
        assert not turn.roll or len(turn.roll) == 6 - len(set_aside) % 6


def near_misses(state):
    dice = sorted(state.turn.roll if state.turn else ())
    groups = {(), (1,), (5, 5)} | {group for size in (1, 2, 3, 6) for group in combinations(dice, size)}
    keeps = [" ".join(("keep", *map(str, group))) for group in sorted(groups)]
    return ["roll", "bank", *(f"{keep} {then}" for keep in keeps for then in ("roll", "bank"))]
