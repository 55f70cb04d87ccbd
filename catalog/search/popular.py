"""A scan of the most popular names for typos, since some typos share no trigram with their name."""

import time
from functools import lru_cache

from django.db import connection
from rapidfuzz import process
from rapidfuzz.distance import OSA

from catalog.models import SearchName
from catalog.search.closeness import typos_allowed

SCANNED = 5000
NEAREST = 15
FRESH_SECONDS = 600


def popular_keys_near(key: str) -> list[str]:
    """The keys that are, or start with, this one but for a typo."""
    if not typos_allowed(f"{key} "):
        return []
    keys = _popular_keys(_newest_name(), int(time.monotonic() / FRESH_SECONDS))
    near = _nearest(key, keys, typos_allowed(f"{key} "))
    if allowed := typos_allowed(key):
        for size in range(len(key) - 1, len(key) + 2):
            near += _nearest(key, [each[:size] for each in keys], allowed)
    return sorted({keys[place] for place in near})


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
def _popular_keys(newest_name: object, period: int) -> list[str]:
    names = SearchName.objects.filter(is_primary=True).order_by("-popularity")
    return list(dict.fromkeys(names.values_list("key", flat=True)[:SCANNED]))
