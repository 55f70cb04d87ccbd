"""Queries that every game page runs. The ORM takes longer to build one than the database takes to answer it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet

BLANK = 2_000_000_001
"""Stands for the id while a query is built."""

Builder = Callable[[int], QuerySet[Any, Any]]


def prebuilt(build: Builder, pk: int) -> tuple[str, list[Any]]:
    """The SQL and parameters of `build(pk)`, which is built once a process and so must depend on nothing else."""
    sql, parameters = _built(build, connection.vendor)
    return sql, [pk if each == BLANK else each for each in parameters]


def rows(sql: str, parameters: list[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


@cache
def _built(build: Builder, vendor: str) -> tuple[str, tuple[Any, ...]]:
    return build(BLANK).query.sql_with_params()
