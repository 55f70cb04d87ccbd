"""Mechanics, categories, people, publishers and families, and the order in which a game lists them."""

from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _


class Term(models.Model):
    class Kind(models.TextChoices):
        MECHANIC = "mechanic", _("Mechanic")
        CATEGORY = "category", _("Category")
        DESIGNER = "designer", _("Designer")
        ARTIST = "artist", _("Artist")
        PUBLISHER = "publisher", _("Publisher")
        FAMILY = "family", _("Family")
        SUBDOMAIN = "subdomain", _("Type of game")

    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    slug = models.SlugField(_("address"), max_length=100, db_index=False)
    name = models.CharField(_("name"), max_length=300)
    name_it = models.CharField(_("Italian name"), max_length=300, blank=True)

    class Meta:
        verbose_name = _("term")
        verbose_name_plural = _("terms")
        constraints = [
            models.UniqueConstraint(fields=["kind", "slug"], name="one_term_a_slug"),
            models.UniqueConstraint(fields=["kind", "name"], name="one_term_a_name"),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """The name in the reader's language."""
        return self.name_it if self.name_it and get_language() == "it" else self.name


class GameTerm(models.Model):
    game = models.ForeignKey("catalog.Game", models.CASCADE, related_name="term_links", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="game_links")
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "term"], name="one_link_a_term")]

    def __str__(self) -> str:
        return str(self.term)
