"""The end of a guest: adopted by an account at sign-in, or purged after a long absence."""

from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import IntegrityError, models, transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.limits import forget_expired_counters
from accounts.models import User
from accounts.visitors import GUEST_KEY, guest_of


def adopt_guest(request: HttpRequest, user: User, **signal: object) -> None:
    """Give the account all that the browser's guest owned. What it has already, such as a shelved game, stays once."""
    guest = guest_of(request)
    request.session.pop(GUEST_KEY, None)
    if guest is None:
        return
    with transaction.atomic():
        for model, owner in _owned_tables():
            for pk in model._base_manager.filter(**{owner: guest}).values_list("pk", flat=True):
                _hand_over(model._base_manager.filter(pk=pk), owner, user)
        guest.delete()


def _owned_tables() -> list[tuple[type[models.Model], str]]:
    return [
        (model, field.name)
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model is User
    ]


def _hand_over(row: models.QuerySet[models.Model], owner: str, user: User) -> None:
    try:
        with transaction.atomic():
            row.update(**{owner: user})
    except IntegrityError:
        pass  # it goes with the guest


def purge_expired(**signal: object) -> None:
    long_ago = timezone.now() - timedelta(days=settings.GUEST_IDLE_DAYS + 1)
    for guest in User.objects.filter(is_guest=True, last_seen__lt=long_ago):
        guest.delete()
    SessionStore.clear_expired()
    forget_expired_counters()
