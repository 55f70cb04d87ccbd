"""How much a file may ask of an import."""

from dataclasses import dataclass

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from catalog.importing.records import UnreadableFile

MEGABYTE = 1024 * 1024
LONGEST_RECORD = 4 * MEGABYTE
"""In characters: a line, a row or an XML item."""
MOST_COLUMNS = 500
DEEPEST_ARCHIVE = 3


@dataclass(frozen=True, slots=True)
class Limits:
    file_bytes: int
    unpacked_bytes: int
    in_memory_bytes: int
    """For what cannot be read piece by piece: an unpacked workbook, or JSON that is not one game a line."""
    records: int

    def unpacked_from(self, packed: int) -> int:
        """Real lists shrink about tenfold. What unpacks to over a hundred times its size is refused early."""
        return min(self.unpacked_bytes, 32 * MEGABYTE + 100 * packed)


EDITORS = Limits(4096 * MEGABYTE, 4096 * MEGABYTE, 200 * MEGABYTE, 1_000_000)
VISITORS = Limits(5 * MEGABYTE, 20 * MEGABYTE, 10 * MEGABYTE, 10_000)


class OverLimit(UnreadableFile):
    """Ends the reading of an archive, and not just of one file in it."""


def too_large(limit: int) -> OverLimit:
    return OverLimit(_("It is larger than %(size)s.") % {"size": filesizeformat(limit)})


def unpacks_too_large(limit: int) -> OverLimit:
    return OverLimit(_("It unpacks to more than %(size)s.") % {"size": filesizeformat(limit)})


def too_many_records(limit: int) -> OverLimit:
    return OverLimit(_("It has more than %(count)s rows.") % {"count": limit})


def record_too_long() -> UnreadableFile:
    return UnreadableFile(_("One of its records is longer than %(size)s.") % {"size": filesizeformat(LONGEST_RECORD)})
