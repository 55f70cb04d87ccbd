"""Where allauth asks the site how to behave."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter

from accounts.limits import HOUR, Limit

MAILS_TO_ONE_ADDRESS = Limit("mails", 5, HOUR)

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """The header shows who is signed in, so allauth's notices would only repeat it."""

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        MAILS_TO_ONE_ADDRESS.spend_for(email.lower())
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:  # an error page here would tell a stranger that the address has an account
            logger.error("Could not send mail; check MEEPLERULES_MAIL_URL: %s", error)
