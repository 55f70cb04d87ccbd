"""What the shared suite must know of each game. `<key>.py`, with underscores for hyphens, offers:

- `check_pieces(state)`: asserts that no card, piece or seed was lost or made.
- `disguise(state, seat, rng)`: the state with all that is hidden from this seat (None: a spectator) rearranged,
  written without `imagine`. A game that hides nothing leaves it out.
- `near_misses(state)`: well-formed moves, legal or not, that a player could try here.
"""

from importlib import import_module


def kit_for(key):
    return import_module(f"{__name__}.{key.replace('-', '_')}")
