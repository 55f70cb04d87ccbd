"""The orders of a list of games. Each puts the unknown last, and has an index that spells it the same way."""

from django.db import models
from django.db.models.expressions import Combinable
from django.db.models.functions import Lower


def _sql(template: str, *columns: str) -> models.Func:
    """With its constants written in, as a database matches no index to a parameter."""
    return models.Func(*columns, template=template, output_field=models.FloatField())


def _rising(column: str) -> models.Func:
    return _sql("COALESCE(%(expressions)s, 2000000000)", column)


def _falling(column: str) -> models.Func:
    return _sql("COALESCE(-%(expressions)s, 2000000000)", column)


# Keywords stay in alphabetical order, as a migration writes them, or `makemigrations` sees an index change.
# By BGG's rank, and then the unranked by their number of ratings.
STANDING = models.Func(
    "rank",
    "ratings_count",
    arg_joiner=", 2000000000 - ",
    template="COALESCE(%(expressions)s, 2000000000)",
    output_field=models.IntegerField(),
)
ITALIAN_NAME = models.Func(
    "name_it",
    "name",
    arg_joiner=", ''), ",
    template="LOWER(COALESCE(NULLIF(%(expressions)s))",
    output_field=models.CharField(),
)

ORDERS: dict[str, Combinable] = {
    "rank": STANDING,
    "-rank": _falling("rank"),
    "popularity": _falling("ratings_count"),
    "name": Lower("name"),
    "year": _rising("year"),
    "-year": _falling("year"),
    "rating": _rising("rating"),
    "-rating": _falling("rating"),
    "weight": _rising("weight"),
    "-weight": _falling("weight"),
    "time": _rising("max_time"),
    "-time": _falling("max_time"),
}
