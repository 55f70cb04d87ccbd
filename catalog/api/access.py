"""Who may read the catalog API: anyone, or the holders of a token, as MEEPLERULES_API says."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from catalog.models import ApiToken


class CatalogToken(BaseAuthentication):
    def authenticate(self, request: Request) -> None:
        if not settings.API_NEEDS_TOKEN:
            return
        scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise NotAuthenticated(_("This site’s catalog needs the header “Authorization: Bearer TOKEN”."))
        if not ApiToken.objects.accepts(token.strip()):
            raise NotAuthenticated(_("This token is not valid. The site’s operator can make a new one."))

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CatalogTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = CatalogToken
    name = "catalogToken"

    def get_security_requirement(self, auto_schema: object) -> list[dict[str, list[Any]]]:
        return [{self.name: []}] if settings.API_NEEDS_TOKEN else [{self.name: []}, {}]

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From `meeplerules api_token NAME`."}
