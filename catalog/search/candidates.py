"""The names worth scoring, from the database's trigram index. All of search that differs by database is here."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from catalog.models import Game

START = "^^"
"""Before a piece, it stands for the start of the name."""
TRIGRAM = 3
ID_BITS = (1 << 40) - 1
COLUMNS = "n.game_id, n.name, n.folded, n.key, n.is_primary, n.popularity"
BY_POPULARITY = "ORDER BY -n.popularity, n.id"
"""No index has this order, or PostgreSQL would walk it and hope to meet enough names that fit."""
PG_TIERS = ("n.popularity >= 60", "n.popularity < 60")
"""Each has a trigram index. The second, which holds most of BGG's list, is read only if the first leaves room."""

Pattern = Sequence[Sequence[str]]
"""A name fits when its key holds every piece of any one group."""
Sql = tuple[str, list[object]]


class Candidate(NamedTuple):
    game_id: int
    name: str
    folded: str
    key: str
    is_primary: bool
    popularity: int


class Candidates:
    """Names of the given games alone, so that a narrow filter is never crowded out by more popular games."""

    def __init__(self, among: QuerySet[Game]) -> None:
        sql, self._among = among.order_by().values("id").query.sql_with_params()
        self._is_among = f"EXISTS (SELECT 1 FROM ({sql}) among WHERE among.id = n.game_id)"

    def fetch(self, *selections: Sql) -> list[Candidate]:
        parts = [(sql, params) for sql, params in selections if sql]
        if not parts:
            return []
        with connection.cursor() as cursor:
            cursor.execute(
                " UNION ".join(f"SELECT * FROM ({sql}) part" for sql, _ in parts),
                [param for _, params in parts for param in params],  # type: ignore[misc]
            )
            return list(map(Candidate._make, cursor.fetchall()))

    def with_keys(self, keys: Sequence[str], limit: int) -> Sql:
        if not keys:
            return "", []
        sql = (
            f"SELECT {COLUMNS} FROM catalog_searchname n WHERE n.key IN ({', '.join(['%s'] * len(keys))}) "
            f"AND {self._is_among} {BY_POPULARITY} LIMIT {limit}"
        )
        return sql, [*keys, *self._among]

    def fitting(self, pattern: Pattern, limit: int) -> Sql:
        """The most popular names that fit. A piece shorter than a trigram is ignored."""
        groups = [pieces for group in pattern if (pieces := [piece for piece in group if len(piece) >= TRIGRAM])]
        if not groups:
            return "", []
        return self._by_fts5(groups, limit) if connection.vendor == "sqlite" else self._by_pg_trgm(groups, limit)

    def _by_fts5(self, groups: Pattern, limit: int) -> Sql:
        match = " OR ".join("(" + " AND ".join(f'"{piece}"' for piece in group) + ")" for group in groups)
        sql = (
            f"SELECT {COLUMNS} FROM catalog_trigrams CROSS JOIN catalog_searchname n "
            f"ON n.id = catalog_trigrams.rowid & {ID_BITS} "
            f"WHERE catalog_trigrams MATCH %s AND {self._is_among} ORDER BY catalog_trigrams.rowid LIMIT {limit}"
        )
        return sql, [match, *self._among]

    def _by_pg_trgm(self, groups: Pattern, limit: int) -> Sql:
        condition = " OR ".join(" AND ".join(["n.key LIKE %s"] * len(group)) for group in groups)
        likes = [f"%{piece}%".removeprefix(f"%{START}") for group in groups for piece in group]
        # OFFSET has the names sorted first, so that their games are checked only up to the limit.
        tiers = (
            f"(SELECT {COLUMNS} FROM (SELECT * FROM catalog_searchname n WHERE ({condition}) AND {tier} "
            f"{BY_POPULARITY} OFFSET 0) n WHERE {self._is_among} {BY_POPULARITY} LIMIT {limit})"
            for tier in PG_TIERS
        )
        return f"{' UNION ALL '.join(tiers)} LIMIT {limit}", [*likes, *self._among] * len(PG_TIERS)
