"""Makes a token for the catalog API, or revokes those of one name."""

from typing import Any

from django.core.management import CommandError, CommandParser

from catalog.models import ApiToken
from runtime.commands import SiteCommand

LONGEST_NAME = 100


class Command(SiteCommand):
    help = "Prints a new token for the catalog API. It is shown only this once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="who or what will use it")
        parser.add_argument("--revoke", action="store_true", help="delete the tokens of this name instead")

    def handle(self, name: str, revoke: bool, **options: Any) -> str:
        name = name.strip()
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise CommandError(f"The name must have 1 to {LONGEST_NAME} printable characters.")
        if not revoke:
            return ApiToken.objects.issue(name)
        revoked, _ = ApiToken.objects.filter(name=name).delete()
        if not revoked:
            raise CommandError(f"No token is named {name!r}.")
        return f"Tokens revoked: {revoked}."
