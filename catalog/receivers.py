"""What the catalog's readers do when a row changes."""

from collections.abc import Collection

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.signals import collecting_data
from catalog.models import Game
from catalog.search.index import INDEXED_FIELDS, index_names
from catalog.shelves import shelf_data


@receiver(post_save, sender=Game)
def index_saved_game(instance: Game, update_fields: Collection[str] | None, **details: object) -> None:
    if update_fields is None or set(update_fields) & set(INDEXED_FIELDS):
        index_names([instance])


collecting_data.connect(shelf_data)
