"""Lists of terms. A term that only drafts have is not public either."""

from collections.abc import Sequence

from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Lower, NullIf
from django.db.models.lookups import IsNull
from django.utils.translation import get_language, gettext_lazy

from catalog.models import Game, Term

HEADINGS = {
    "category": gettext_lazy("Categories"),
    "mechanic": gettext_lazy("Mechanics"),
    "designer": gettext_lazy("Designers"),
    "publisher": gettext_lazy("Publishers"),
}


def public_terms(*kinds: str) -> QuerySet[Term]:
    # Not `Exists`, for which PostgreSQL would join every game to every one of its terms.
    a_game = Game.objects.published().filter(term_links__term=OuterRef("pk")).values("pk")[:1]
    return Term.objects.filter(IsNull(Subquery(a_game), False), kind__in=kinds)


def alphabetically(terms: QuerySet[Term]) -> QuerySet[Term]:
    title = Coalesce(NullIf("name_it", Value("")), "name") if get_language() == "it" else F("name")
    return terms.order_by(Lower(title), "pk")


def count_games(terms: Sequence[Term]) -> dict[int, int]:
    """How many public games have each term, not counting expansions."""
    games = Game.objects.published().filter(kind=Game.Kind.GAME, term_links__term__in=terms)
    return dict(games.values_list("term_links__term").annotate(Count("pk")))
