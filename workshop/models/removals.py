"""What a game's last version does not hold, and recovering the game needs."""

from django.db import models

from catalog.models import Game


class Removal(models.Model):
    """A game or a term was deleted, or a game was merged into `survivor`."""

    version = models.OneToOneField("reversion.Version", models.CASCADE, related_name="removal")
    dropped = models.TextField()  # other rows that pointed at the game and went with it, serialised
    survivor = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    moved = models.JSONField(default=dict)  # the rows that the survivor took over: primary keys by model and field
    before = models.JSONField(default=dict)  # the fields that the merge changed in the survivor
    after = models.JSONField(default=dict)

    def __str__(self) -> str:
        return str(self.version)
