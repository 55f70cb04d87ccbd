"""Makes a backup of a site that may be running."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage

from meeplerules.backups.archive import DATABASE, UPLOADS, BackupError, Manifest, is_backup, write_archive
from meeplerules.backups.snapshot import take_snapshot


def make_backup(path: Path) -> Manifest:
    if path.is_dir():
        raise BackupError(f"{path} is a folder. Name a file in it, such as {path / 'meeplerules.zip'}.")
    if not path.parent.is_dir():
        raise BackupError(f"The folder {path.parent} does not exist.")
    if path.exists() and (not path.is_file() or (path.stat().st_size and not is_backup(path))):
        raise BackupError(f"{path} exists and is not a backup, so it is left as it is. Choose another name.")
    with tempfile.TemporaryDirectory(dir=settings.HOME, prefix="backup-") as folder:
        return write_archive(path, _members(take_snapshot(Path(folder))))


def _members(snapshot: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """Files come after the database, as a file is stored before the row that names it."""
    yield DATABASE, snapshot.open("rb")
    for name in stored_names():
        try:
            upload = default_storage.open(name)
        except FileNotFoundError:  # its owner has just deleted it
            continue
        yield UPLOADS + name, upload


def stored_names(folder: str = "") -> list[str]:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        below = (name for each in sorted(folders) for name in stored_names(f"{folder}{each}/"))
        return [*(folder + name for name in sorted(files)), *below]
    return []
