"""Similar games: those that were computed, and those that an editor pinned or hid."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class SimilarGame(models.Model):
    game = models.ForeignKey("catalog.Game", models.CASCADE, related_name="similar_links")
    other = models.ForeignKey("catalog.Game", models.CASCADE, related_name="+")
    position = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return str(self.other)


class SimilarChoice(models.Model):
    class Choice(models.TextChoices):
        PIN = "pin", _("Always show")
        HIDE = "hide", _("Never show")

    game = models.ForeignKey("catalog.Game", models.CASCADE, related_name="similar_choices")
    other = models.ForeignKey("catalog.Game", models.CASCADE, verbose_name=_("game"), related_name="+")
    choice = models.CharField(_("choice"), max_length=4, choices=Choice)

    class Meta:
        verbose_name = _("pinned or hidden similar game")
        verbose_name_plural = _("pinned and hidden similar games")
        constraints = [models.UniqueConstraint(fields=["game", "other"], name="one_choice_a_pair")]

    def __str__(self) -> str:
        return f"{self.get_choice_display()}: {self.other}"
