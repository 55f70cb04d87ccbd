"""Titus's 54 coins, and how they line up in a player's rows."""

from collections.abc import Iterable, Sequence
from random import Random

Coin = tuple[int, int]
"""The face that shows, then the underside."""
Row = tuple[Coin, ...]
Rows = tuple[Row, ...]

FACES = range(1, 20)
COINS: tuple[Coin, ...] = tuple((low, high) for low in FACES for high in FACES if 0 <= high - low <= 2)
VICTORY_CARDS = tuple(range(18, 6, -1))
SERIES_LENGTH = 4


def turned(coin: Coin) -> Coin:
    return coin[1], coin[0]


def either_way(coin: Coin) -> Coin:
    """The coin as `COINS` lists it, whichever face shows."""
    return coin if coin[0] <= coin[1] else turned(coin)


def faces(coins: Iterable[Coin]) -> list[int]:
    return [face for face, _underside in coins]


def sides_joined(below: int, above: int) -> tuple[bool, bool]:
    """Whether a coin joins the row below it and the row above it, given their lengths (0 for no row)."""
    if below + 1 >= SERIES_LENGTH:
        return True, False
    if above + 1 >= SERIES_LENGTH:
        return False, True
    return below > 0, above > 0


def place(rows: Rows, coin: Coin) -> tuple[Rows, int]:
    """A display with one more coin, and the index of the row where it lies."""
    below: Row = ()
    above: Row = ()
    below_at = above_at = len(rows)
    for at, row in enumerate(rows):
        if row[-1][0] == coin[0] - 1 and len(row) > len(below):
            below, below_at = row, at
        elif row[0][0] == coin[0] + 1 and len(row) > len(above):
            above, above_at = row, at
    joins_below, joins_above = sides_joined(len(below), len(above))
    if not joins_below:
        below, below_at = (), len(rows)
    if not joins_above:
        above, above_at = (), len(rows)
    older, newer = sorted((below_at, above_at))
    return (*rows[:older], (*below, coin, *above), *rows[older + 1 : newer], *rows[newer + 1 :]), older


def shuffled(coins: Sequence[Coin], rng: Random) -> tuple[Coin, ...]:
    """The coins in a random order, each with a random face up."""
    return tuple(turned(coin) if rng.getrandbits(1) else coin for coin in rng.sample(coins, len(coins)))
