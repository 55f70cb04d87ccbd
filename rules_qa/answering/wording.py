"""What a visitor may type as a question, on a page or through the API."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from rules_qa.models.questions import MAX_QUESTION


def clean_question(text: str) -> str:
    """One line of printable text. Raises `ValidationError` when nothing is left, or too much."""
    if len(text) <= 10 * MAX_QUESTION:
        words = ("".join(filter(str.isprintable, word)) for word in unicodedata.normalize("NFC", text).split())
        text = " ".join(filter(None, words))
    if not text:
        raise ValidationError(_("Type a question first."), code="required")
    if len(text) > MAX_QUESTION:
        message = _("That is too long: a question can have up to %(count)s characters.") % {"count": MAX_QUESTION}
        raise ValidationError(message, code="max_length")
    return text
