"""What a checkers bot values: pieces, a guarded back row and the centre; when ahead, exchanges and closing in."""

from collections.abc import Iterator

from play.bots.alphabeta import Tree
from play.games.checkers.movement import FAR_ROW, Position, after, allowed_captures, capturers, steps
from play.games.checkers.rules import State
from play.games.checkers.variants import Variant
from play.games.protocol import Seat
from play.games.squares import ALL, Squares, each, file_and_rank

MAN = 100
CENTRE = 0x00003C3C3C3C0000
FAR_HALF = (0xFFFFFFFF00000000, 0x00000000FFFFFFFF)
NEARLY_CROWNED = (0xFFFFFF0000000000, 0x0000000000FFFFFF)
ENDGAME_PIECES = 9
PLACES = {square: file_and_rank(square) for square in each(ALL)}


def distance(hunters: Squares, prey: Squares) -> int:
    """How many steps the hunters are from their nearest prey, in all."""
    targets = [PLACES[square] for square in each(prey)]
    return sum(
        min((max(abs(file - x), abs(rank - y)) for x, y in targets), default=0)
        for file, rank in map(PLACES.__getitem__, each(hunters))
    )


def placing(pieces: Squares, kings: Squares, seat: Seat, *, is_endgame: bool) -> int:
    men = pieces & ~kings
    advance = (men & FAR_HALF[seat]).bit_count() + (men & NEARLY_CROWNED[seat]).bit_count()
    if is_endgame:
        return 8 * advance + 3 * (pieces & CENTRE).bit_count()
    return 2 * advance + 4 * (pieces & CENTRE).bit_count() + 9 * (men & FAR_ROW[1 - seat]).bit_count()


class CheckersTree(Tree[State, Position]):
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.crown = 40 if variant.men_capture_kings else 110

    def position(self, state: State) -> Position:
        return state.position

    def turns(self, position: Position) -> Iterator[Position]:
        if captures := allowed_captures(self.variant, position):
            return (after(position, path[0], path[-1], sum(taken)) for path, taken in captures)
        return (after(position, origin, target) for origin, target in steps(position))

    def is_quiet(self, position: Position) -> bool:
        return position[0] != 0 and not capturers(self.variant, position)

    def is_repeated(self, state: State) -> bool:
        return state.times_seen_before > 0

    def estimate(self, position: Position) -> int:
        mine, theirs, kings, seat = position
        left = (mine | theirs).bit_count()
        lead = MAN * (mine.bit_count() - theirs.bit_count())
        lead += self.crown * ((mine & kings).bit_count() - (theirs & kings).bit_count())
        is_endgame = left <= ENDGAME_PIECES
        value = lead + 4 * lead // left
        value += placing(mine, kings, seat, is_endgame=is_endgame)
        value -= placing(theirs, kings, 1 - seat, is_endgame=is_endgame)
        if is_endgame and lead >= MAN // 2:
            value -= 4 * distance(mine & kings, theirs)
        elif is_endgame and lead <= -MAN // 2:
            value += 4 * distance(theirs & kings, mine)
        return value
