"""Sets of player counts, stored as the bits of one integer."""

from collections.abc import Iterable

COUNTS = range(1, 31)


def as_bits(counts: Iterable[int]) -> int:
    return sum(1 << count for count in set(counts) if count in COUNTS)


def from_bits(bits: int) -> list[int]:
    return [count for count in COUNTS if bits >> count & 1]
