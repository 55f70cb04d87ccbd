"""The one table that search runs over."""

from django.db import models


class SearchName(models.Model):
    """One of a game's names (primary, Italian or alternate), folded."""

    game = models.ForeignKey("catalog.Game", models.CASCADE, related_name="search_names")
    name = models.CharField(max_length=500)
    folded = models.CharField(max_length=500, db_index=True)
    is_primary = models.BooleanField()

    def __str__(self) -> str:
        return self.name
