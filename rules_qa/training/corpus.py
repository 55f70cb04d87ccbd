"""The books and questions to learn from: a folder of the operator's, and the project's own guides and rulebooks."""

import functools
import hashlib
import json
import random
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rules_qa.reading.book import Book
from rules_qa.reading.files import read_book
from rules_qa.retrieval.question import Question, understand
from rules_qa.retrieval.windows import Cut

SEED = 1
LANGUAGES = ("en", "it")
CONJUNCTIONS = {"en": "and", "it": "e"}
PROJECT = Path(__file__).resolve().parents[2]
OWN_QUESTIONS = Path(__file__).with_name("questions")
GUIDES = PROJECT / "rules_qa" / "guide_texts"
# The weights are fitted on these games, and the models never see them.
SET_ASIDE = frozenset(
    {"clank", "dixit", "everdell", "splendor", "sushi-go", "deuce", "titus"}
    | {"7-wonders-duel", "codenames", "pandemic", "small-world", "wingspan"}
)
GUIDE_MARKS = re.compile(r" \{(?:p\.|§) [^{}]*\}$|(?<=^- )\[[\d,-]+\] ", re.M)


@dataclass(frozen=True, eq=False)
class Text:
    """A book, named `GAME.LANGUAGE`."""

    name: str
    book: Book
    cut: Cut
    kind: str  # "rulebook", "house" or "guide"

    @property
    def game(self) -> str:
        return self.name.rpartition(".")[0]


@dataclass(frozen=True, eq=False)
class Example:
    """One question in one language. Each piece of its evidence is a range of the book's sentences."""

    id: str
    line: int
    language: str
    question: str
    after: str
    text: Text
    evidence: tuple[range, ...]

    @property
    def name(self) -> str:
        return f"{self.id}/{self.language}"

    @functools.cached_property
    def asked(self) -> Question:
        """A follow-up is read with the question before it."""
        question = understand(self.question)
        return question.following(understand(self.after)) if self.after else question

    def has_evidence_in(self, sentence: int) -> bool:
        return any(sentence in place for place in self.evidence)

    def is_settled_by(self, span: range) -> bool:
        return any(span.start <= place.start and place.stop <= span.stop for place in self.evidence)


def in_one_language(examples: Sequence[Example]) -> list[Example]:
    """Each question once: in English when it is on an odd line of its file, and otherwise in Italian."""
    return [example for example in examples if example.language == LANGUAGES[(example.line - 1) % 2]]


def by_text(examples: Sequence[Example]) -> dict[Text, list[Example]]:
    books: dict[Text, list[Example]] = {}
    for example in examples:
        books.setdefault(example.text, []).append(example)
    return books


def on_italian_books(examples: Sequence[Example]) -> list[Example]:
    """Nearly all the publishers' books are English, so ours are read in Italian, whatever the question's language."""
    italian = {example.id: example for example in examples if example.language == "it"}
    return [replace(each, text=its.text, evidence=its.evidence) for each in examples if (its := italian.get(each.id))]


def set_aside(examples: Sequence[Example], for_fitting: bool) -> list[Example]:
    """Half of the questions on those games fit the weights, and the other half measure the result."""
    return [each for each in examples if each.text.game in SET_ASIDE and (each.line % 4 < 2) == for_fitting]


def changing_subject(examples: Sequence[Example], chance: random.Random) -> list[Example]:
    """Each question that stands alone, put after one on another rule. Like follow-ups, a few open with "and"."""
    alone: dict[tuple[Text, str], list[Example]] = {}
    for example in examples:
        if not example.after:
            alone.setdefault((example.text, example.language), []).append(example)
    return [
        replace(example, after=chance.choice(others).question, question=opening + example.question)
        for group in alone.values()
        for example in group
        if (others := [other for other in group if other.evidence != example.evidence])
        for opening in [f"{CONJUNCTIONS[example.language]} " * (chance.random() < 0.08)]
    ]


def folded(text: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", text).casefold())


def runs(text: str) -> set[str]:
    letters = folded(text)
    return {letters[at : at + 5] for at in range(max(len(letters) - 4, 1))}


def digest(sentence: str) -> str:
    """Points at a publisher's sentence without copying it."""
    return hashlib.sha256(folded(sentence).encode()).hexdigest()[:10]


class Corpus:
    """Books are read once, and kept in `cache`. With `only`, those of other games are left out."""

    def __init__(self, books: Path, cache: Path, only: frozenset[str] | None = None) -> None:
        self.books, self.cache, self.only = books, cache, only
        self.text = functools.cache(self._text)
        self.runs: dict[Text, list[set[str]]] = {}

    def examples(self, questions: Path) -> list[Example]:
        """Those of the file, and then the project's own."""
        return [each for file in (questions, *sorted(OWN_QUESTIONS.glob("*.jsonl"))) for each in self._examples(file)]

    def _examples(self, file: Path) -> Iterator[Example]:
        """Questions are left out when their book is missing, or no longer has their evidence."""
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            row = {"id": f"{file.stem}-{number}", "book": file.stem} | json.loads(line)
            for language in LANGUAGES:
                if text := self.text(row["book"], language if "." not in row["book"] else ""):
                    places = tuple(filter(None, (self._place(text, each, language) for each in row["evidence"])))
                    if places or not row["evidence"]:
                        after = row.get("after", {}).get(language, "")
                        yield Example(row["id"], number, language, row[language], after, text, places)

    def _text(self, book: str, language: str) -> Text | None:
        """`GAME.LANGUAGE` is a book in the folder. A bare `GAME` is ours, and is read in the question's language."""
        if self.only is not None and book.partition(".")[0] not in self.only:
            return None
        if "." in book:
            files = {"rulebook": self.books.glob(f"{book}.*")}
        else:
            name = f"{book}.{language}.md"
            files = {"guide": GUIDES.glob(name), "house": PROJECT.glob(f"play/games/*/{name}")}
        return next((self._read(file, kind) for kind, found in files.items() for file in found), None)

    def _read(self, file: Path, kind: str) -> Text:
        content = file.read_bytes()
        if kind == "guide":
            content = GUIDE_MARKS.sub("", content.decode()).encode()
        kept = self.cache / f"{file.stem}.{hashlib.sha256(content).hexdigest()[:10]}.json"
        if not kept.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(read_book([content]).to_json())
        book = Book.from_json(kept.read_bytes())
        return Text(file.stem, book, Cut(book, kind == "guide"), kind)

    def _place(self, text: Text, evidence: dict[str, Any], language: str) -> range | None:
        """Evidence is a sentence's `text` or `digest`, or the first words of a sentence in each language."""
        units = text.cut.units
        if "text" in evidence:
            return self._quoted(text, runs(evidence["text"]))
        if "digest" in evidence:
            return next(
                (range(at, at + 1) for at, unit in enumerate(units) if digest(unit.text) == evidence["digest"]), None
            )
        opening = folded(evidence[language])
        spans = text.cut.windows if text.cut.is_guide else (range(at, at + 1) for at in range(len(units)))
        return next((span for span in spans if folded(text.cut.text(span)).startswith(opening)), None)

    def _quoted(self, text: Text, wanted: set[str]) -> range | None:
        """The fewest sentences that hold 80% of the evidence's five-character runs."""
        if text not in self.runs:
            self.runs[text] = [runs(unit.text) for unit in text.cut.units]
        shared = [each & wanted for each in self.runs[text]]
        for count in (1, 2, 3):
            held = [len(set().union(*shared[at : at + count])) for at in range(len(shared) - count + 1)]
            if max(held, default=0) >= 0.8 * len(wanted):
                return range(first := held.index(max(held)), first + count)
        return None
