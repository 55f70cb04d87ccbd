"""What a button on a board does."""

from dataclasses import dataclass

from play.boards.protocol import Scene
from play.games.protocol import Move


@dataclass(frozen=True, slots=True)
class Press:
    """What a button submits, and whether that leads to a legal move and to the hint."""

    name: str
    value: str
    is_playable: bool = False
    is_hinted: bool = False

    @property
    def classes(self) -> str:
        return " ".join(["is-playable"] * self.is_playable + ["is-hinted"] * self.is_hinted)


def try_move(scene: Scene, move: Move) -> Press:
    return Press("move", move, move in scene.legal_moves, move == scene.hint)
