"""The app, and the moment at which it starts to listen to the site's signals."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RulesQaConfig(AppConfig):
    name = "rules_qa"
    verbose_name = _("Rules assistant")

    def ready(self) -> None:
        from rules_qa import receivers  # noqa: F401
