"""Keeps a version before and after each change, with its author."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import reversion
from django.core import serializers
from django.db import models, transaction
from django.db.models import Max, Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from reversion.models import Version

from accounts.models import User
from catalog.models import Game
from workshop.history.states import COLUMNS_OF, State, differences, state_of, states_of
from workshop.models import ImportedChange

FORMAT = "state"


class Act(models.TextChoices):
    """A revision's comment, which each reader sees in their own language."""

    FOUND = "found", _("As it was at first")
    OUTSIDE = "outside", _("Changed outside this form")
    ADDED = "added", _("Added")
    CHANGED = "changed", _("Edited")
    IMPORTED = "imported", _("Changed by an import")
    REVERTED = "reverted", _("Reverted")
    MERGED = "merged", _("Merged with a duplicate")
    SET_ASIDE = "set_aside", _("Set aside")
    BACK_IN_USE = "back_in_use", _("Put back in use")
    DELETED = "deleted", _("Deleted")
    RECOVERED = "recovered", _("Recovered")


def keep_versions() -> None:
    serializers.register_serializer(FORMAT, "workshop.history.format")
    for model in COLUMNS_OF:
        reversion.register(model, format=FORMAT, fields=())


def versions_of(row: Model) -> QuerySet[Any]:
    """The latest first."""
    versions: QuerySet[Any] = Version.objects.get_for_object(row).select_related("revision__user")
    return versions


def state_in(version: Any) -> State:
    state: State = json.loads(version.serialized_data)[0]["fields"]
    return state


@contextmanager
def changing(model: type[Model], pks: Collection[Any], author: User | None, act: Act = Act.CHANGED) -> Iterator[None]:
    """Locks the rows, and gives a new version to each that the block has changed."""
    with transaction.atomic():
        before = catch_up(model, pks)
        yield
        after = states_of(model, pks)
        _store(model, {pk: state for pk, state in after.items() if differences(before[pk], state)}, author, act)


def record(row: Model, author: User | None, act: Act) -> Any:
    """A version of the row as it is now."""
    _store(type(row), {row.pk: state_of(row)}, author, act)
    return versions_of(row).first()


@transaction.atomic
def catch_up(model: type[Model], pks: Collection[Any]) -> dict[Any, State]:
    """Imports keep no versions, so what they did gets one when it first matters. Gives the rows' states."""
    rows = model._base_manager.select_for_update(no_key=True).filter(pk__in=pks).order_by("pk")
    states = states_of(model, list(rows.values_list("pk", flat=True)))
    known = _latest_states(model, states)
    if model is Game:
        _note_imports(states, known)
    _store(model, {pk: state for pk, state in states.items() if pk not in known}, None, Act.FOUND)
    changed = {pk: state for pk, state in states.items() if pk in known and differences(known[pk], state)}
    _store(model, changed, None, Act.OUTSIDE)
    return states


def last_author(row: Model) -> User | None:
    """Who left the row as it is now. None where that was no editor."""
    version = versions_of(row).first()
    return version.revision.user if version and not differences(state_in(version), state_of(row)) else None


def _latest_states(model: type[Model], pks: Collection[Any]) -> dict[Any, State]:
    ids = {str(pk): pk for pk in pks}
    versions = Version.objects.get_for_model(model).filter(object_id__in=ids)
    latest = versions.order_by().values("object_id").annotate(latest=Max("pk")).values("latest")
    return {ids[version.object_id]: state_in(version) for version in Version.objects.filter(pk__in=latest)}


def _note_imports(states: Mapping[int, State], known: dict[int, State]) -> None:
    """An import from the admin noted what it changed, which is enough to work out its versions and their author."""
    unnoted = ImportedChange.objects.filter(game__in=states, is_noted=False)
    changes = list(unnoted.select_related("job__author").defer("job__result", "job__choices").order_by("-pk"))
    if not changes:
        return
    earliest = dict(states)
    left_by: defaultdict[Any, dict[int, State]] = defaultdict(dict)
    for change in changes:
        left_by[change.job].setdefault(change.game_id, earliest[change.game_id] | (change.after or {}))
        earliest[change.game_id] = earliest[change.game_id] | (change.before or {})
    added = {change.game_id for change in changes if change.before is None}
    first = {change.game_id for change in changes} - added - known.keys()
    _store(Game, {pk: earliest[pk] for pk in first}, None, Act.FOUND, changes[-1].job.started_at)
    for job, left in reversed(left_by.items()):
        _store(Game, left, job.author, Act.IMPORTED, job.started_at)
        known |= left
    unnoted.update(is_noted=True)


def _store(
    model: type[Model], states: Mapping[Any, State], author: User | None, act: Act, at: datetime | None = None
) -> None:
    if not states:
        return
    with reversion.create_revision(manage_manually=True):
        reversion.set_user(author)
        reversion.set_comment(act.value)
        reversion.set_date_created(at or timezone.now())
        for row in model._base_manager.filter(pk__in=states):
            vars(row)["recorded_state"] = states[row.pk]
            reversion.add_to_revision(row)
