"""The check of a password's length. Django's own has no Italian for its message."""

from django.contrib.auth.password_validation import MinimumLengthValidator
from django.utils.translation import gettext as _


class LongEnough(MinimumLengthValidator):
    def get_error_message(self) -> str:
        return _("This password is too short: it needs at least %(length)s characters.") % {"length": self.min_length}
