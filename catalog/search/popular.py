"""A scan of the most popular names for typos, since some typos share no trigram with their name."""

import time
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from operator import neg

from django.db import connection
from rapidfuzz import process
from rapidfuzz.distance import OSA

from catalog.models import SearchName
from catalog.search.closeness import COVERAGE, SAME_BUT_A_TYPO, START_BUT_A_TYPO, typos_allowed

SCANNED = 5000
NEAREST = 15
LONGEST_START = 24
FRESH_SECONDS = 600


class PopularKeys:
    """The most popular first."""

    def __init__(self, names: Sequence[tuple[str, int]]) -> None:
        self.keys = [key for key, _ in names]
        self._popularities = [popularity for _, popularity in names]
        self._starts: dict[int, list[str]] = {}

    def count_reaching(self, popularity: float) -> int:
        return bisect_right(self._popularities, -popularity, key=neg)

    def starts(self, size: int) -> list[str]:
        if size not in self._starts:
            self._starts[size] = [key[:size] for key in self.keys]
        return self._starts[size]


def popular_keys_near(key: str, least_points: float) -> list[str]:
    """The keys that are, or start with, this one but for a typo, of the names popular enough to score so much."""
    if not typos_allowed(f"{key} "):
        return []
    popular = _popular_keys(_newest_name(), int(time.monotonic() / FRESH_SECONDS))
    wholes = popular.keys[: popular.count_reaching(least_points - SAME_BUT_A_TYPO)]
    near = _nearest(key, wholes, typos_allowed(f"{key} "))
    if allowed := typos_allowed(start := key[:LONGEST_START]):
        reaching = popular.count_reaching(least_points - START_BUT_A_TYPO - COVERAGE)
        for size in range(len(start) - 1, len(start) + 2):
            near += _nearest(start, popular.starts(size)[:reaching], allowed)
    return sorted({popular.keys[place] for place in near})


def _nearest(key: str, keys: list[str], allowed: int) -> list[int]:
    return [
        place for _, _, place in process.extract(key, keys, scorer=OSA.distance, score_cutoff=allowed, limit=NEAREST)
    ]


def _newest_name() -> object:
    """It changes whenever any process adds or changes a name."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT id, key FROM catalog_searchname ORDER BY id DESC LIMIT 1")
        return cursor.fetchone()


@lru_cache(maxsize=1)
def _popular_keys(newest_name: object, period: int) -> PopularKeys:
    names = SearchName.objects.filter(is_primary=True).order_by("-popularity")
    return PopularKeys(list(names.values_list("key", "popularity")[:SCANNED]))
