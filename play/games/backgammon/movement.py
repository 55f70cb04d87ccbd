"""How backgammon checkers move. Each player counts the points from their own home, so my 24 is your 1."""

from collections.abc import Iterator

Side = tuple[int, ...]
"""How many of a player's checkers are borne off, on each point from 1 to 24, and on the bar."""
Position = tuple[Side, Side]
"""The side of the player to move, then the opponent's."""
Dice = tuple[int, ...]

OFF, BAR = 0, 25
HOME = 6
CHECKERS = 15
OPENING: Side = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(point, 0) for point in range(BAR + 1))


def moves_of(first: int, second: int) -> Dice:
    """The numbers that a roll gives to play, highest first. A double is played four times."""
    return (first,) * 4 if first == second else (max(first, second), min(first, second))


def without(dice: Dice, die: int) -> Dice:
    index = dice.index(die)
    return dice[:index] + dice[index + 1 :]


def rearmost(side: Side) -> int:
    point = BAR
    while point and not side[point]:
        point -= 1
    return point


def pips(side: Side) -> int:
    return sum(point * count for point, count in enumerate(side))


def origins(position: Position, die: int) -> list[int]:
    """Where a checker can move from with one die, whatever that leaves for the other."""
    mine, theirs = position
    last = rearmost(mine)
    if last == BAR:
        return [BAR] if theirs[die] < 2 else []
    found = [point for point in range(last, die, -1) if mine[point] and theirs[BAR - point + die] < 2]
    if OFF < last <= HOME and mine[bearer := min(die, last)]:
        found.append(bearer)
    return found


def step(position: Position, origin: int, die: int) -> Position:
    """One checker moves, and sends a blot that it lands on to the bar."""
    mine, theirs = list(position[0]), position[1]
    target = origin - die if origin > die else OFF
    mine[origin] -= 1
    mine[target] += 1
    if target and theirs[BAR - target]:
        theirs = (*theirs[: BAR - target], 0, *theirs[BAR - target + 1 : BAR], theirs[BAR] + 1)
    return tuple(mine), theirs


def steps(position: Position, dice: Dice) -> Iterator[tuple[int, int]]:
    """Each origin and die that can be played next, the higher die first."""
    return ((origin, die) for die in dict.fromkeys(dice) for origin in origins(position, die))


def playable(position: Position, dice: Dice) -> int:
    """How many of the dice can be played at best. Bearing off the last checker leaves none unplayed."""
    if position[0][OFF] == CHECKERS:
        return len(dice)
    most = 0
    for origin, die in steps(position, dice):
        most = max(most, 1 + playable(step(position, origin, die), without(dice, die)))
        if most == len(dice):
            break
    return most


def legal_steps(position: Position, dice: Dice) -> list[tuple[int, int]]:
    """As many dice as possible must be played, and the higher when it can only be one or the other."""
    most = playable(position, dice)
    legal = [
        (origin, die)
        for origin, die in steps(position, dice)
        if 1 + playable(step(position, origin, die), without(dice, die)) == most
    ]
    return [(origin, die) for origin, die in legal if most > 1 or die == legal[0][1]]


def plays(position: Position, dice: Dice) -> list[Position]:
    """Every position in which a turn with these dice can end."""
    orders = (dice, dice[::-1]) if len(set(dice)) > 1 else (dice,)
    reached: dict[int, dict[Position, int]] = {}
    for order in orders:
        ends, played = {position: BAR}, 0
        for die in order:
            # Checkers move from the rear forwards, or a double would reach each position in up to 24 orders.
            further = {
                step(end, origin, die): origin if len(orders) == 1 else BAR
                for end, limit in ends.items()
                for origin in origins(end, die)
                if origin <= limit
            }
            if not further:
                break
            ends, played = further, played + 1
        if played == len(dice) or played not in reached:
            reached.setdefault(played, {}).update(ends)
    return list(reached[max(reached)])
