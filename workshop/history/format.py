"""How django-reversion stores a version: Django's JSON, with the row's whole state as its fields.

So a game is one version, however many terms and FAQ entries it has.
"""

from typing import Any

from django.core.serializers import json
from django.db.models import Model

Deserializer = json.Deserializer


class Serializer(json.Serializer):
    def get_dump_object(self, obj: Model) -> dict[str, Any]:
        return {**super().get_dump_object(obj), "fields": vars(obj)["recorded_state"]}
