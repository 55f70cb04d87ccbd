"""What the shared suite must know of Italian checkers."""

from tests.play.kits.checkers import check_pieces, near_misses

__all__ = ["check_pieces", "near_misses"]
