"""The one table that search runs over."""

from django.db import models


class SearchName(models.Model):
    """One of a game's names (primary, Italian or alternate), folded.

    On SQLite, triggers copy each row into the trigram index. A migration that remakes this table must renew them.
    """

    game = models.ForeignKey("catalog.Game", models.CASCADE, related_name="search_names")
    name = models.CharField(max_length=500)
    folded = models.CharField(max_length=200)
    key = models.CharField(max_length=200, db_index=True, default="")  # the folded name with no spaces
    is_primary = models.BooleanField()
    popularity = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["popularity"], name="names_by_popularity")]

    def __str__(self) -> str:
        return self.name
