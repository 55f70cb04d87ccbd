"""How the API reads JSON and words an error: always a `detail`, and `errors` by field for invalid input."""

from collections.abc import Mapping
from typing import IO, Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.parsers import BaseParser
from rest_framework.response import Response
from rest_framework.views import exception_handler

from runtime.refusals import TryLater


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    errors = serializers.DictField(required=False)  # type: ignore[assignment]


class JsonParser(BaseParser):
    """Stricter than the standard library: half a surrogate pair or endless nesting is a parse error."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return msgspec.json.decode(stream.read().removeprefix(b"\xef\xbb\xbf"))
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise exceptions.ParseError(_("The body is not valid JSON: %(cause)s") % {"cause": error}) from error


def explain_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, TryLater):
        return Response({"detail": error.detail}, status=429, headers={"Retry-After": str(error.seconds)})
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        errors = response.data if isinstance(response.data, dict) else {"non_field_errors": response.data}
        detail = " ".join(f"{field}: {_first_message(messages)}" for field, messages in errors.items())
        response.data = {"detail": detail.removeprefix("non_field_errors: "), "errors": errors}
    return response


def _first_message(messages: object) -> str:
    if isinstance(messages, dict | list):
        found = (_first_message(each) for each in (messages.values() if isinstance(messages, dict) else messages))
        return next(filter(None, found), "")
    return str(messages)
