"""Who may see what is not public."""

from django.contrib.auth.models import Permission
from django.db.models import Q
from django.http import HttpRequest

from accounts.models import User


def edits_games(request: HttpRequest) -> bool:
    """As `has_perm`, but in at most one query rather than two."""
    user = request.user
    if not (isinstance(user, User) and user.is_active and user.is_staff):
        return False
    permission = Permission.objects.filter(content_type__app_label="catalog", codename="change_game")
    return user.is_superuser or permission.filter(Q(user=user) | Q(group__user=user)).exists()
