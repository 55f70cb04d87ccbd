"""The tokens that open the catalog API. Only their digests are kept."""

import hashlib
import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class ApiTokenQuerySet(models.QuerySet["ApiToken"]):
    def issue(self, name: str) -> str:
        """A new token, which can never be read again."""
        token = secrets.token_hex(24)
        self.create(name=name, digest=_digest(token))
        return token

    def accepts(self, token: str) -> bool:
        return self.filter(digest=_digest(token)).exists()


class ApiToken(models.Model):
    name = models.CharField(_("name"), max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    objects = ApiTokenQuerySet.as_manager()

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name
