"""Groups a page's lines into blocks of text, and puts the blocks in reading order."""

import re
from dataclasses import replace

from rules_qa.reading.lines import Line

Block = list[Line]

BAND = 20
FIGURE = re.compile(r"\W?\d{1,4}\W?( ?\w{1,8})?")
MAX_ORDERED_BLOCKS = 250  # Past this a page is a map or a table of labels, and ordering takes cubic time.


def blocks_in_order(lines: tuple[Line, ...]) -> list[Block]:
    rows = _join_table_cells(_mend_rows(lines))
    blocks = _stack([line for line in rows if len(line.text) > 1 or line.text.isdigit()])
    return _in_reading_order(blocks) if len(blocks) <= MAX_ORDERED_BLOCKS else blocks


def _mend_rows(lines: tuple[Line, ...]) -> list[Line]:
    """Joins the pieces of one line that were drawn or found apart, such as a bullet and its text."""
    bands: dict[int, list[Line]] = {}
    for line in sorted(lines, key=lambda line: line.left):
        band = round(line.bottom / BAND)
        near = [bands.setdefault(band + step, []) for step in (0, -1, 1)]
        for row, at in [(held, at) for held in near for at in range(len(held))]:
            if _adjoins(row[at], line):
                row[at] = _joined(row[at], line)
                break
        else:
            bands[band].append(line)
    return [line for row in bands.values() for line in row]


def _joined(first: Line, second: Line) -> Line:
    main = max(first, second, key=lambda piece: piece.right - piece.left)
    return replace(main, words=first.words + second.words, left=first.left, right=second.right)


def _join_table_cells(lines: list[Line]) -> list[Line]:
    """In a column of three or more figures, each belongs to the short line that stands on its left."""
    if len(lines) > 4 * MAX_ORDERED_BLOCKS:
        return lines
    pairs = []
    for cell in filter(lambda line: FIGURE.fullmatch(line.text), lines):
        row = [line for line in lines if abs(line.bottom - cell.bottom) < 0.4 * cell.size and line.right < cell.left]
        name = max(row, key=lambda line: line.right, default=None)
        if name and len(name.text.strip(" .")) < 35 and cell.left - name.right < 30 * cell.size:
            pairs.append((name, cell))
    kept = {id(line): line for line in lines}
    for name, cell in pairs:
        aligned = sum(_overlap(cell, other) > 0 and abs(name.left - start.left) < cell.size for start, other in pairs)
        if aligned >= 3 and id(name) in kept:
            kept[id(name)] = _joined(kept[id(name)], kept.pop(id(cell)))
    return list(kept.values())


def _adjoins(first: Line, second: Line) -> bool:
    size = min(first.size, second.size)
    marker = len(first.words) == 1 and len(first.text) <= 2 and not first.text.isalpha()
    both_long = min(len(first.text), len(second.text)) > 20
    reach = 2 if marker else 0.4 if both_long else 0.7
    return abs(first.bottom - second.bottom) < 0.35 * size and -0.5 * size < second.left - first.right < reach * size


def _stack(lines: list[Line]) -> list[Block]:
    """Each line goes under the one that stands right above it, unless it spans several."""
    blocks: list[Block] = []
    open_blocks: list[Block] = []
    for line in sorted(lines, key=lambda line: line.top):
        open_blocks = [block for block in open_blocks if line.top - block[-1].bottom < 1.2 * block[-1].size]
        above = [block for block in open_blocks if _stands_above(block[-1], line)]
        prose = [block for block in above if len(block[-1].words) > 3 or len(block) > 2]
        candidates = prose or above
        if len(prose) <= 1 and candidates:
            max(candidates, key=lambda block: (block[-1].bottom, _overlap(block[-1], line))).append(line)
        else:
            blocks.append([line])
            open_blocks.append(blocks[-1])
    return blocks


def _stands_above(upper: Line, lower: Line) -> bool:
    narrower = min(upper.right - upper.left, lower.right - lower.left)
    return (
        lower.top - upper.top > 0.5 * min(upper.size, lower.size)
        and _overlap(upper, lower) > 0.3 * narrower
        and max(upper.size, lower.size) < 1.45 * min(upper.size, lower.size)
    )


def _overlap(first: Line, second: Line) -> float:
    return min(first.right, second.right) - max(first.left, second.left)


def _in_reading_order(blocks: list[Block]) -> list[Block]:
    """Breuel's order: down a column, and then to the column on its right, unless a wider block lies between."""
    frames = [_frame(block) for block in blocks]
    count = range(len(blocks))
    shared = [{other for other in count if _share_column(frames[at], frames[other])} for at in count]

    def precedes(first: int, second: int) -> bool:
        one, two = frames[first], frames[second]
        if second in shared[first]:
            return one.top < two.top
        if one.left > two.left:
            return False
        return not any(two.top < frames[wide].top < one.top for wide in shared[first] & shared[second])

    waiting = {at: {other for other in count if other != at and precedes(other, at)} for at in count}
    ordered = []
    while waiting:
        at = min(waiting, key=lambda at: (len(waiting[at]), frames[at].top))
        ordered.append(blocks[at])
        del waiting[at]
        for earlier in waiting.values():
            earlier.discard(at)
    return ordered


def _frame(block: Block) -> Line:
    left, right = min(line.left for line in block), max(line.right for line in block)
    return Line((), left, block[0].top, right, block[-1].bottom, block[0].size)


def _share_column(first: Line, second: Line) -> bool:
    return _overlap(first, second) > min(first.size, 0.3 * min(first.right - first.left, second.right - second.left))
