"""Grows the best windows into quotes that can be read alone: each a rule with its own context."""

from collections.abc import Iterator, Mapping

from rules_qa.reading.lines import letters_and_digits
from rules_qa.reading.sentences import LIST_MARKER, REMARK, closes_sentence
from rules_qa.retrieval.index import Index
from rules_qa.retrieval.ranking import Candidate, key_signals
from rules_qa.retrieval.results import MAX_CITATIONS, MAX_QUOTE, Citation
from rules_qa.retrieval.scoring import Scored, weighed
from rules_qa.retrieval.windows import Cut

# A neighbouring paragraph that nothing ties to the quote joins it only when it scored within this of it.
RELATED = 3.0


def citations_of(
    candidates: list[Candidate], scored: list[Scored], keys: list[str | int], key_weights: Mapping[str, float]
) -> tuple[Citation, ...]:
    guides = {key for key, book in zip(keys, scored, strict=True) if book.index.cut.is_guide}
    kept: list[Citation] = []
    for citation in _distinct(sorted(candidates, key=lambda each: -each.score), scored, keys, key_weights):
        if sum((each.book in guides) == (citation.book in guides) for each in kept) < MAX_CITATIONS:
            kept.append(citation)
    return tuple(kept)


def _distinct(
    candidates: list[Candidate], scored: list[Scored], keys: list[str | int], key_weights: Mapping[str, float]
) -> Iterator[Citation]:
    """No sentence is quoted twice, nor a passage that another edition has already given."""
    taken: list[set[int]] = [set() for _ in scored]
    scores: list[dict[int, float]] = [{} for _ in scored]
    for candidate in reversed(candidates):
        scores[candidate.book] |= dict.fromkeys(candidate.window, candidate.score)
    quoted: set[str] = set()
    for candidate in _without_translations(candidates, scored):
        book = scored[candidate.book]
        cut, key = book.index.cut, candidate.window[weighed(key_signals(candidate, book), key_weights).argmax()]
        if key in taken[candidate.book]:
            continue
        span = (
            candidate.window
            if cut.is_guide
            else _grow(cut, candidate, key, scores[candidate.book], taken[candidate.book])
        )
        taken[candidate.book].update(span)
        citation = _cite(keys[candidate.book], book.index, span, key, candidate.score)
        if (text := letters_and_digits(citation.quote)) not in quoted:
            quoted.add(text)
            yield citation


def _without_translations(candidates: list[Candidate], scored: list[Scored]) -> Iterator[Candidate]:
    """A named section comes in one language: the asker's, unless it scored far better in another."""
    languages: dict[tuple[bool, str], str] = {}
    kept = set()
    for each in sorted(
        candidates, key=lambda each: RELATED * scored[each.book].windows["other_language"][0] - each.score
    ):
        index = scored[each.book].index
        anchor = index.cut.units[each.window.start].passage.anchor
        if not anchor or languages.setdefault((index.cut.is_guide, anchor), index.language) == index.language:
            kept.add(id(each))
    return (each for each in candidates if id(each) in kept)


def _grow(cut: Cut, candidate: Candidate, key: int, scores: dict[int, float], taken: set[int]) -> range:
    """From the key sentence outwards, through its window first, as far as there is room."""
    span = range(key, key + 1)
    while True:
        options = []
        for edge, at in ((span.stop - 1, span.stop), (span.start, span.start - 1)):
            wider = range(min(at, span.start), max(at + 1, span.stop))
            if cut.same_section(at, edge) and at not in taken and cut.length(wider) <= MAX_QUOTE:
                bond = 2 if at in candidate.window else _go_together(cut, min(at, edge))
                behind = candidate.score - scores.get(at, candidate.score - 4 * RELATED)
                if bond or behind < RELATED:
                    options.append((bond - behind / (3 * RELATED), wider))
        if not options:
            return span
        span = max(options, key=lambda option: option[0])[1]


def _go_together(cut: Cut, at: int) -> bool:
    """False when a sentence and the next may be two rules."""
    first, second = cut.units[at].passage, cut.units[at + 1].passage
    items = all(LIST_MARKER.match(each.text) or not closes_sentence(each.text) for each in (first, second))
    return first is second or items or first.text.endswith(":") or second.example or bool(REMARK.match(second.text))


def _cite(book: str | int, index: Index, span: range, key: int, score: float) -> Citation:
    units = [index.cut.units[at] for at in span]
    boxes = tuple(box for unit in units for box in unit.sentence.boxes)
    page = boxes[0].page if boxes else None
    key_unit, key_end = index.cut.units[key], index.cut.length(range(span.start, key + 1))
    return Citation(
        book=book,
        quote=index.cut.text(span),
        key_start=key_end - len(key_unit.text),
        key_end=key_end,
        page=page,
        page_label=index.labels[page] if page else "",
        boxes=boxes,
        key_boxes=key_unit.sentence.boxes,
        headings=key_unit.passage.headings,
        anchor=key_unit.passage.anchor,
        ocr=any(unit.passage.ocr for unit in units),
        score=score,
    )
