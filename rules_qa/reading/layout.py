"""Turns pages of lines into paragraphs and headings, joining what a column, a page or a hyphen broke."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from rules_qa.reading.blocks import Block, blocks_in_order
from rules_qa.reading.hyphens import Vocabulary, join_lines
from rules_qa.reading.lines import Line, Paragraph, Sheet
from rules_qa.reading.sentences import LIST_MARKER, REMARK, closes_sentence, looks_like_title

FULL_PAGE = 1500
PLAIN_RANK = 0.5
CAPITALS_RANK = 0.05
LEVEL_STEP = 1.1  # A heading is of a lower level when another is this many times its size.
WORTH_KEEPING = re.compile(r"(?!©)(.*[^\W\d]{2}|\d+ \d+$)")
NAMED = re.compile(r"[A-Z]\w+( \w+){0,2}( \(.{1,20}\))?: ")
RUN_IN_CAPITALS = re.compile(r"[A-Z]{4,}( [A-Z]+){0,3}[.:]+ [A-Z][a-z]")
TABLE_ROWS = [re.compile(shape) for shape in (r"\d+ ", r"[^a-z][^:.]{1,30}: ", r"[A-Z].{1,30} \d+( \w+)?$")]
LOOK_AHEAD = 12  # How many captions and labels may stand between the two halves of a paragraph.


@dataclass
class _Draft:
    lines: list[Line]
    ocr: bool
    rank: float = 0
    aside: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return median(line.size for line in self.lines)


@dataclass(frozen=True)
class _BodyType:
    size: float
    bold: bool
    ocr: bool


def paragraphs_of_sheets(sheets: list[Sheet]) -> list[Paragraph]:
    layer_type = _body_type([line for sheet in sheets if not sheet.page.ocr for line in sheet.lines], ocr=False)
    drafts = []
    for sheet in sheets:
        body = _body_type(list(sheet.lines), sheet.page.ocr)
        # Each photo has a scale of its own, and a full page may be set in another type than the book.
        if not sheet.page.ocr and len(sheet.text) < FULL_PAGE:
            body = layer_type
        on_page = [draft for block in blocks_in_order(sheet.lines) for draft in _drafts(block, body)]
        drafts += _merge_headings(on_page)
    drafts = _join_broken([draft for draft in drafts if WORTH_KEEPING.match(draft.text)])
    _demote_labels(drafts)
    _level_headings([draft for draft in drafts if draft.rank > PLAIN_RANK and not draft.ocr], layer_type)
    vocabulary = Vocabulary(line for sheet in sheets for line in sheet.lines)
    return [Paragraph(join_lines(each.lines, vocabulary), each.rank, ocr=each.ocr, aside=each.aside) for each in drafts]


def _body_type(lines: list[Line], ocr: bool) -> _BodyType:
    if not lines:
        return _BodyType(1, False, ocr)
    size = median(line.size for line in lines for _ in line.words)
    weights = Counter(word.bold for line in lines for word in line.words)
    return _BodyType(size, weights[True] > weights[False], ocr)


def _drafts(block: Block, body: _BodyType) -> list[_Draft]:
    drafts = list(_split(block, body))
    label = len(block) <= 3 and all(map(_is_scrap, drafts))
    for draft in drafts:
        draft.aside = not draft.rank and (label or draft.size < (0.6 if body.ocr else 0.72) * body.size)
    return drafts


def _split(block: Block, body: _BodyType) -> Iterator[_Draft]:
    steps = sorted(lower.bottom - upper.bottom for upper, lower in pairwise(block))
    leading = steps[len(steps) // 3] if steps else 0
    draft: _Draft | None = None
    for at, line in enumerate(block):
        spaced = at > 0 and line.bottom - block[at - 1].bottom > 1.3 * leading
        free = draft is None or draft.rank > 0 or spaced or closes_sentence(block[at - 1].text)
        larger = at > 0 and line.size > 1.15 * block[at - 1].size and not body.ocr
        marked = line.bold and not block[at - 1].bold and LIST_MARKER.match(line.text)
        shouted = line.text.isupper() and not block[at - 1].text.isupper() and not _runs_on(block, at - 1)
        rank = _heading_rank(block, at, body) if free or larger or marked or shouted else 0
        if draft and not (rank or draft.rank or _opens_paragraph(block, at, leading)):
            draft.lines.append(line)
            continue
        if draft:
            yield draft
        draft = _Draft([line], body.ocr, rank)
    if draft:
        yield draft


def _heading_rank(block: Block, at: int, body: _BodyType) -> float:
    """0 for a line of text. For a heading, its size against the text's, in steps."""
    line = block[at]
    scale = line.size / body.size
    capitals = line.text.isupper()
    large = scale > (1.35 if body.ocr else 1.12)
    if not looks_like_title(line.text) or scale < 0.8 or REMARK.fullmatch(line.text.rstrip(":")):
        return 0
    following = block[at + 1] if at + 1 < len(block) else None
    if following and _starts_in_mid_sentence(following.text) and following.size > 0.87 * line.size:
        return 0
    if not (large or capitals or (line.bold and not body.bold)):
        return PLAIN_RANK if following and _stands_over(line, following) else 0
    if _is_emphasis(block, at) and scale < 1.5:
        return 0
    steps = 1 if body.ocr else 8  # OCR gives sizes only roughly.
    return max(int(scale * steps + 0.4) / steps, 1) + CAPITALS_RANK * capitals


def _starts_in_mid_sentence(text: str) -> bool:
    return text[0].islower() and not LIST_MARKER.match(text)


def _stands_over(line: Line, following: Line) -> bool:
    """A few words on a line of their own, above a full line, are a heading even in the text's own type."""
    plain = not re.search(r"[\d:;!?)•]", LIST_MARKER.sub("", line.text, count=1)) and len(line.words) <= 6
    set_off = following.bottom - line.bottom > 1.7 * line.size
    short = line.right - line.left < (0.8 if set_off else 0.5) * (following.right - following.left)
    return plain and short and len(following.text) > 30 and abs(line.left - following.left) < 2 * line.size


def _is_emphasis(block: Block, at: int) -> bool:
    """True for a line of a sentence that is set in bold or in capitals."""
    line = block[at]
    for near in range(at + 1, len(block)):
        other = block[near]
        alike = other.text.isupper() if line.text.isupper() else line.bold and other.bold and _runs_on(block, near - 1)
        if not (alike and abs(other.size - line.size) < (0.1 * line.size)):
            return False
        if other.text.endswith(".") or near > at + 1:
            return True
    return False


def _runs_on(block: Block, at: int) -> bool:
    """True when a line was broken for lack of room, so that the next word would not have fitted."""
    line, following = block[at], block[at + 1]
    edge = max(near.right for near in block[max(0, at - 2) : at + 3])
    next_word = (following.right - following.left) * (len(following.words[0].text) + 1) / len(following.text)
    return line.right + next_word + line.size > edge


def _opens_paragraph(block: Block, at: int, leading: float) -> bool:
    last, line = block[at - 1], block[at]
    step = line.bottom - last.bottom
    marker = LIST_MARKER.match(line.text)
    ended = closes_sentence(last.text) or last.text.endswith(";")
    if marker and (ended or not marker[0][0].isalnum() or not _runs_on(block, at - 1)):
        return True
    if line.text[0].islower():
        return False
    if any(shape.match(last.text) and shape.match(line.text) for shape in TABLE_ROWS) and len(last.text) < 50:
        return True
    if not closes_sentence(last.text):
        return step > 1.4 * leading and step > 1.5 * line.size
    indented = 0.5 * line.size < line.left - last.left < 4 * line.size and not LIST_MARKER.match(last.text)
    return (
        step > 1.12 * leading
        or indented
        or bool(NAMED.match(line.text))
        or not _runs_on(block, at - 1)
        or (line.words[0].bold and not last.words[-1].bold)
    )


def _merge_headings(drafts: list[_Draft]) -> list[_Draft]:
    """A heading that takes two lines is one heading."""
    merged: list[_Draft] = []
    for draft in drafts:
        last = merged[-1] if merged else None
        if last and 0 < last.rank <= draft.rank and len(last.lines) < 3:
            upper, lower = last.lines[-1], draft.lines[0]
            if 0 < lower.bottom - upper.bottom < 1.4 * upper.size and lower.left < upper.right:
                last.lines += draft.lines
                last.rank = draft.rank
                continue
        merged.append(draft)
    return merged


def _join_broken(drafts: list[_Draft]) -> list[_Draft]:
    """A paragraph that stops in mid-sentence goes on in the next one of its type that starts in mid-sentence."""
    joined: list[_Draft] = []
    for draft in drafts:
        first_half = None if draft.rank else _first_half(draft, joined[-LOOK_AHEAD:])
        if first_half:
            first_half.lines += draft.lines
            first_half.ocr |= draft.ocr
        else:
            joined.append(draft)
    return joined


def _first_half(draft: _Draft, before: list[_Draft]) -> _Draft | None:
    if LIST_MARKER.match(draft.text) or RUN_IN_CAPITALS.match(draft.text):
        return None
    lower_case = draft.text.lstrip("(“\"'")[:1].islower()
    for other in reversed(before):
        last_line = other.lines[-1]
        alike = draft.ocr or other.ocr or abs(other.size - draft.size) < 0.12 * draft.size
        if alike and not other.rank and len(other.text) > 25 and not closes_sentence(last_line.text):
            last_word = last_line.words[-1].text
            if lower_case or (
                last_word.islower() and len(other.lines) > 1 and _is_full(other) and len(draft.text) > 25
            ):
                return other
        if not lower_case and not other.aside:
            return None
    return None


def _is_full(draft: _Draft) -> bool:
    last, above = draft.lines[-1], draft.lines[-2]
    return last.right - last.left > 0.8 * (above.right - above.left)


def _is_scrap(draft: _Draft) -> bool:
    text = draft.text
    return not draft.rank and len(text) < 30 and not closes_sentence(text) and not LIST_MARKER.match(text)


def _demote_labels(drafts: list[_Draft]) -> None:
    """Large type with no text under it labels a picture, and must not become the heading of what comes next."""
    following: list[_Draft] = []
    for draft in reversed(drafts):
        if draft.rank and not any(_heads(draft, other) for other in following[-2:]):
            draft.rank, draft.aside = 0, len(draft.text) < 40
        if not draft.aside:
            following.append(draft)


def _level_headings(headings: list[_Draft], body: _BodyType) -> None:
    """Headings of nearly one size are of one level all through the book, whatever the type of their own pages."""
    level = 0.0
    for heading in sorted(headings, key=lambda heading: -heading.lines[-1].size):
        line = heading.lines[-1]
        if not level or line.size < level / LEVEL_STEP:
            level = line.size
        heading.rank = max(level / body.size, 1) + CAPITALS_RANK * line.text.isupper()


def _heads(heading: _Draft, other: _Draft) -> bool:
    upper, lower = heading.lines[-1], other.lines[0]
    left, right = min(line.left for line in other.lines), max(line.right for line in other.lines)
    return (
        other.rank < heading.rank
        and upper.box.page == lower.box.page
        and 0 < lower.bottom - upper.bottom < 2 * (upper.size + lower.size)
        and left - 3 * upper.size < upper.right
        and upper.left < right
        and (upper.left < left + 5 * upper.size or abs(upper.left + upper.right - left - right) < 0.35 * (right - left))
    )
