"""Connects the catalog's receivers."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CatalogConfig(AppConfig):
    name = "catalog"
    verbose_name = _("Catalog")

    def ready(self) -> None:
        import catalog.importing.receivers
        import catalog.receivers
        import catalog.similarity.receivers  # noqa: F401
