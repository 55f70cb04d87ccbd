"""Connects the catalog's receivers."""

from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CatalogConfig(AppConfig):
    name = "catalog"
    verbose_name = _("Catalog")

    def ready(self) -> None:
        for package in ("catalog", "catalog.importing", "catalog.similarity"):
            if find_spec(package) and find_spec(f"{package}.receivers"):
                import_module(f"{package}.receivers")
