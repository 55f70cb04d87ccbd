"""What the shared suite must know of Titus."""

from msgspec.structs import replace

PAIRS = sorted((low, low + gap) for gap in range(3) for low in range(1, 20 - gap))


def check_pieces(state):
    series = [one for own in state.scored for one in own]
    runs = [row for rows in state.rows for row in rows] + [one.coins for one in series if one.coins]
    assert sorted(tuple(sorted(coin)) for run in [state.deck, *runs] for coin in run) == PAIRS
    assert sorted([*state.victory, *(one.points for one in series)]) == list(range(7, 19))
    for run in runs:
        assert [face for face, _ in run] == list(range(run[0][0], run[0][0] + len(run)))


def disguise(state, seat, rng):
    """Shuffle the deck under its top coin, and trade coins that show one face, which changes their undersides."""
    buried = [rng.choice([coin, coin[::-1]]) for coin in rng.sample(state.deck[:-1], len(state.deck[:-1]))]

    def traded(row):
        coins = list(row)
        for at, (face, _) in enumerate(row):
            if twins := [index for index, coin in enumerate(buried) if face in coin]:
                twin = rng.choice(twins)
                coins[at], buried[twin] = (face, sum(buried[twin]) - face), coins[at]
        return tuple(coins)

    top = traded(state.deck[-1:])
    rows = tuple(tuple(map(traded, rows)) for rows in state.rows)
    scored = tuple(tuple(replace(one, coins=traded(one.coins)) for one in own) for own in state.scored)
    return replace(state, rows=rows, scored=scored, deck=(*buried, *top))


def near_misses(state):
    places = range(max(map(len, [*state.rows, *state.scored])) + 1)
    seats = range(len(state.rows) + 1)
    return ["take", *(f"{verb} {seat} {at}" for verb in ("swap", "steal") for seat in seats for at in places)]
