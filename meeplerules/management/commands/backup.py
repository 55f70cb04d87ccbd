"""`backup`: the database and the uploads, in one file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from meeplerules.backups.archive import BackupError
from meeplerules.backups.making import make_backup
from runtime.commands import SiteCommand


class Command(SiteCommand):
    help = "Writes the database and the uploaded files into one archive. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            manifest = make_backup(file)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        size = file.stat().st_size / 2**20
        self.stdout.write(f"Wrote {file} ({size:.1f} MB): the database and {len(manifest.uploads)} stored files.")
