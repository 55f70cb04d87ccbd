"""An upload storage with no paths and no addresses, like a private bucket. Every test in the process uses it."""

from django.core.files.base import ContentFile
from django.core.files.storage import Storage

FILES = {}


class PathlessStorage(Storage):
    def _save(self, name, content):
        FILES[name] = b"".join(chunk.encode() if isinstance(chunk, str) else chunk for chunk in content.chunks())
        return name

    def _open(self, name, mode="rb"):
        if name not in FILES:
            raise FileNotFoundError(name)
        return ContentFile(FILES[name], name)

    def exists(self, name):
        return name in FILES

    def delete(self, name):
        FILES.pop(name, None)

    def size(self, name):
        return len(FILES[name])

    def listdir(self, path):
        prefix = f"{path.strip('/')}/".lstrip("/")
        below = [name.removeprefix(prefix).partition("/") for name in FILES if name.startswith(prefix)]
        return sorted({head for head, slash, _ in below if slash}), [head for head, slash, _ in below if not slash]
