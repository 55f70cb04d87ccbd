"""The games that a visitor owns."""

from django.conf import settings
from django.db import models


class ShelfItem(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="shelf_items", db_index=False)
    game = models.ForeignKey("catalog.Game", models.CASCADE, related_name="shelf_items")
    added_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "game"], name="once_on_a_shelf")]

    def __str__(self) -> str:
        return str(self.game)
