"""Tells a site that people have used from one that has only been prepared."""

from accounts.models import User


def signs_of_use() -> list[str]:
    found = {"users": User.objects.exclude(username="admin", last_login=None)}
    return [name for name, rows in found.items() if rows.exists()]
