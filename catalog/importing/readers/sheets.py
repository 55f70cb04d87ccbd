"""A table of games, from CSV or from a workbook: finds its header, then reads the rows under it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from django.utils.translation import gettext as _

from catalog.importing.checking import LARGEST_ID, shortened
from catalog.importing.limits import MOST_COLUMNS
from catalog.importing.readers.delimited import ROWS_BEFORE_HEADER, Row
from catalog.importing.readers.headers import Layout, layout_of
from catalog.importing.readers.lists import Splitter
from catalog.importing.readers.repair import repaired_name
from catalog.importing.readers.rows import RowReader
from catalog.importing.recognising import are_bgg_ids, known_names, terms_with_commas
from catalog.importing.records import BrokenRecord, IgnoredColumns, Item, NotAGameList, Note, Skipped, Trust
from catalog.search.folding import fold

SAMPLE = 200
RULE = re.compile(r"[-=_:+|\s]*|```\w*")
TOTAL = re.compile(r"(?:grand |sub ?)?(?:tot|total[ei]?|totals|sum|somma)(?: (?:games|giochi|generale))?(?: \d+)?")
REMARK = re.compile(r"# |// |\* |(?:not[ae]s?|n\.?b\.?|source|fonte|total[ei]?): ", re.IGNORECASE)
HEADING = {
    "games",
    "giochi",
    "list",
    "lista",
    "elenco",
    "collection",
    "collezione",
    "library",
    "ludoteca",
    "inventario",
}


def read_sheet(rows: Iterable[Row], file: str) -> Iterator[Item]:
    filled = (row for row in rows if not RULE.fullmatch("".join(row.cells)))
    opening = list(islice(filled, SAMPLE))
    layout, start = _header(opening) or _bare_names(opening)
    layout = _with_ids_settled(layout, opening[start:])
    if layout.ignored:
        yield IgnoredColumns(layout.ignored)
    if not layout.headers[0] and len(layout.headers) == 1 and start:
        yield Note(file, _place(opening[0]), shortened(_only_cell(opening[0])), _("It was taken for a heading."))
    reader = RowReader(layout, Splitter(terms_with_commas()), file)
    header = [cell.lower() for cell in layout.headers]
    unnamed = [column for column, field in enumerate(layout.fields) if not (field or header[column])]
    for row in chain(opening[start:], filled):
        if [cell.strip("\ufeff ").lower() for cell in row.cells] != header:
            yield _read_row(row, reader)
            if used := [column for column in unnamed if column < len(row.cells) and row.cells[column].strip()]:
                unnamed = [column for column in unnamed if column not in used]
                yield IgnoredColumns(tuple(_("column %(number)s") % {"number": column + 1} for column in used))


def _read_row(row: Row, reader: RowReader) -> Item:
    layout = reader.layout
    named = layout.fields.index("name") if "name" in layout.fields else 0
    name = row.cells[named] if named < len(row.cells) else ""
    try:
        _check_shape(row, layout, name)
        return reader.record(row.cells, _place(row))
    except BrokenRecord as error:
        return Skipped(reader.file, _place(row), shortened(name), str(error))


def _check_shape(row: Row, layout: Layout, name: str) -> None:
    if row.has_open_quote:
        raise BrokenRecord(_("It opens a quotation mark that never closes."))
    if any(cell.strip() for cell in row.cells[len(layout.fields) :]):
        raise BrokenRecord(_("It has more cells than the header. Put quotation marks around a text with a separator."))
    if layout.trust is Trust.TYPED or not name:
        first = next(cell.strip() for cell in row.cells if cell.strip())
        if TOTAL.fullmatch(fold(first)) or (REMARK.match(first) and first == _only_cell(row)):
            raise BrokenRecord(_("It is a total or a remark, not a game."))


def _header(opening: list[Row]) -> tuple[Layout, int] | None:
    """The layout, and the index of the first row under it. A title may stand above, and may be the word "Games"."""
    best, start = None, 0
    for index, row in enumerate(opening[:ROWS_BEFORE_HEADER]):
        layout = layout_of(row.cells[:MOST_COLUMNS])
        if layout.score > (best.score if best else 0) or (best and layout.score == best.score and index == start):
            best, start = layout, index + 1
    if best and best.score == 1 and len(known_names([_only_cell(row) for row in opening[: start - 1]]) - {""}) > 1:
        return None  # a game called "Games" in a bare list
    return (best, start) if best else None


def _bare_names(opening: list[Row]) -> tuple[Layout, int]:
    """Any text file is a column of something, so with no header a fair share must be games that we know."""
    names = [_only_cell(row) for row in opening]
    known = known_names(names) - {""}
    if not (known and all(names) and 4 * sum(name in known for name in names) >= len(names)):
        raise NotAGameList(_("No list of games was found. A list needs a header, such as “Name” or “Nome”."))
    column = next(place for place, cell in enumerate(opening[-1].cells) if cell.strip())
    has_heading = names[0] not in known and not HEADING.isdisjoint(fold(names[0]).split())
    return Layout(("",) * (column + 1), (*[""] * column, "name"), Trust.TYPED), int(has_heading)


def _with_ids_settled(layout: Layout, rows: list[Row]) -> Layout:
    """A club's own numbers, taken for BGG's ids, would overwrite other games."""
    if "id" not in layout.fields:
        return layout
    fields = list(layout.fields)
    ids, names = fields.index("id"), fields.index("name") if "name" in fields else fields.index("id")
    pairs = [(row.cells[ids].strip(), row.cells[names]) for row in rows if len(row.cells) > max(ids, names)]
    numbered = [(int(number), repaired_name(name)) for number, name in pairs if re.fullmatch(r"\d{1,10}", number)]
    numbered = [(number, name) for number, name in numbered if number <= LARGEST_ID]
    verdict = are_bgg_ids(numbered)
    if verdict is None:
        numbers = [number for number, _name in numbered]
        verdict = bool(numbers) and max(numbers) - min(numbers) > 10 * len(numbers)
    fields[ids] = "bgg_id" if verdict else ""
    return replace(layout, fields=tuple(fields))


def _only_cell(row: Row) -> str:
    texts = [cell for cell in row.cells if cell.strip()]
    return repaired_name(texts[0]) if len(texts) == 1 else ""


def _place(row: Row) -> str:
    return _("row %(number)s") % {"number": row.number}
