"""Groups a page's lines into blocks of text, and puts the blocks in reading order."""

from dataclasses import replace

from rules_qa.reading.lines import Line

Block = list[Line]

MAX_ORDERED_BLOCKS = 250  # Past this a page is a map or a table of labels, and ordering takes cubic time.


def blocks_in_order(lines: tuple[Line, ...]) -> list[Block]:
    blocks = _stack(_mend_rows(lines))
    return _in_reading_order(blocks) if len(blocks) <= MAX_ORDERED_BLOCKS else blocks


def _mend_rows(lines: tuple[Line, ...]) -> list[Line]:
    """Joins the pieces of one line that were drawn or found apart, such as a bullet and its text."""
    rows: dict[int, list[Line]] = {}
    for line in sorted(lines, key=lambda line: line.left):
        band = round(line.bottom / 20)
        for row, at in (
            (rows[near], at) for near in (band, band - 1, band + 1) if near in rows for at in range(len(rows[near]))
        ):
            if _adjoins(row[at], line):
                main = max(row[at], line, key=lambda piece: piece.right - piece.left)
                row[at] = replace(main, words=row[at].words + line.words, left=row[at].left, right=line.right)
                break
        else:
            rows.setdefault(band, []).append(line)
    return [line for row in rows.values() for line in row]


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
        open_blocks = [block for block in open_blocks if line.top - block[-1].bottom < 1.1 * block[-1].size]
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
