"""Connects accounts to signing in and to the site's housekeeping."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _

from runtime.signals import housekeeping


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People")

    def ready(self) -> None:
        from accounts import guests

        user_logged_in.connect(guests.adopt_guest)
        housekeeping.connect(guests.purge_expired)
