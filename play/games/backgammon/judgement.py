"""How good a backgammon position is for the player who has just moved, in pips."""

from operator import mul

from play.games.backgammon.movement import BAR, CHECKERS, HOME, OFF, Dice, Position, Side, moves_of, pips, rearmost

WON = 1000.0
ROLLS: tuple[tuple[Dice, float], ...] = tuple(
    (moves_of(high, low), (1 if high == low else 2) / 36) for high in range(1, 7) for low in range(1, high + 1)
)
"""Each roll and its chance."""

POINT_WORTH = (0, 0, 3, 7, 11, 14, 14, 10, 8, 6, 4, 3, 2, 3, 1, 1, 1, 2, 7, 5, 10, 9, 6, 4, 3, 0)
"""What it is worth to hold each point with two checkers or more."""
CHECKER_COST = (0, 7, 6, 5.5, 5, 5.3, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 21, 22, 23.5, 25, 26.5, 28, 30)
"""A checker's pips, and more where it is out of play: deep in its own home, or shut in the opponent's."""
RACE_COST = (0, 3, 3.5, 4.2, 5, 6, 7, *(point + 2 + (point - 1) // HOME for point in range(7, BAR + 1)))
"""A checker's pips, and more for those that it will waste and for each quarter of the board that it must cross."""
WALL_WORTH = (0, 0, 1, 4, 10, 20, 34, 34, 34)
"""What so many points in a row are worth, in front of an opposing checker."""
HOME_POINTS = 0b1111110


def is_race(position: Position) -> bool:
    return rearmost(position[0]) + rearmost(position[1]) < BAR


def race(mine: Side, theirs: Side) -> float:
    lead: float = sum(map(mul, theirs, RACE_COST)) - sum(map(mul, mine, RACE_COST))
    return lead


def at_a_glance(position: Position) -> float:
    """Pips and points, and a flat charge for each blot that an opposing checker has yet to pass."""
    mine, theirs = position
    if is_race(position):
        return race(mine, theirs)
    points = sum(worth for worth, count in zip(POINT_WORTH, mine, strict=True) if count > 1)
    return pips(theirs) - pips(mine) + points / 2 - 4 * mine[BAR - rearmost(theirs) + 1 : BAR].count(1)


def with_care(position: Position) -> float:
    """Also counts walls, wasted checkers, and the very rolls with which each blot can be hit."""
    mine, theirs = position
    if mine[OFF] == CHECKERS:
        return WON
    if is_race(position):
        return 2 * race(mine, theirs)
    my_worth, held, blots = survey(mine, theirs)
    their_worth, their_held, _ = survey(theirs, mine)
    return my_worth - their_worth - risk(theirs, held, blots, (their_held & HOME_POINTS).bit_count())


def survey(mine: Side, theirs: Side) -> tuple[float, int, int]:
    """What one side's position is worth, then its points and its blots, as bits."""
    worth: float = -sum(map(mul, mine, CHECKER_COST))
    held = blots = 0
    for point in range(1, BAR):
        if (count := mine[point]) == 1:
            blots |= 1 << point
        elif count:
            held |= 1 << point
            worth += POINT_WORTH[point] - (count - 3 if count > 3 else 0)
    passed = BAR - rearmost(theirs)
    wall, length = (held & 0x1FFF) >> passed, 0
    while wall:
        wall, length = wall & wall >> 1, length + 1
    closed = (held & HOME_POINTS).bit_count()
    return worth + WALL_WORTH[length] + theirs[BAR] * (2 + closed * closed * 0.6), held, blots


def risk(theirs: Side, held: int, blots: int, closed: int) -> float:
    """The pips that the opponent's next roll can be expected to cost, with `closed` points shut against re-entry."""
    if not blots:
        return 0
    hunters = sum(1 << BAR - point for point in range(1, BAR) if theirs[point])
    loss = 0.0
    for dice, chance in ROLLS:
        if hit := blots & reach(hunters, theirs[BAR], dice, ~held):
            dearest = (hit & -hit).bit_length() - 1
            loss += chance * (CHECKER_COST[BAR] - CHECKER_COST[dearest] + 2 + closed * closed * 0.6)
    return loss


def reach(hunters: int, on_bar: int, dice: Dice, free: int) -> int:
    """The points on which the opponent can land with one roll. Their bar is my point 0."""
    high, low = dice[:2]
    if high == low:
        reached = entered = 1 << high & free if on_bar else 0
        if on_bar and not entered:
            return 0
        for _ in range(len(dice) - on_bar):
            reached |= (hunters | reached) << high & free
        return reached
    by_high, by_low = ((1 if on_bar else hunters) << die & free for die in dice)
    if on_bar > 1:
        return by_high | by_low
    then_low, then_high = by_high and (by_high | hunters) << low, by_low and (by_low | hunters) << high
    return (by_high | by_low | then_low | then_high) & free
