"""How often the rules assistant quotes the passage that settles a question, on real rulebooks, and where it misses."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from operator import ge
from pathlib import Path
from statistics import mean

from benchmarks.rulebooks import Question, fetched_models, load_questions, parser_for
from benchmarks.sites import require
from rules_qa.reading.files import read_book
from rules_qa.retrieval.results import Citation, SearchedBook
from rules_qa.retrieval.search import search
from rules_qa.retrieval.vectors import embed_book
from rules_qa.retrieval.windows import Cut

# Retrieval is tuned on the questions of these books alone. Those of all other books are only scored.
STUDIED = {"catan.en", "monopoly.en", "ticket-to-ride.en", "risiko.it"}
DEPTHS = (1, 3, 5)
# What the same models reach with no layout, headings or glossary: in the book's language, and in the other.
FLOORS = {True: (61, 84, 91), False: (58, 78, 86)}
# None of these was used in fitting the test for questions that are not about the game.
OFF_TOPIC = (
    "Will it rain this weekend?",
    "Come si fa il tiramisù?",
    "Who wrote Pride and Prejudice?",
    "Quanto è alto il Monte Bianco?",
    "My printer says paper jam, what do I do?",
    "Dove posso rinnovare il passaporto?",
    "How far away is the Moon?",
    "Che regalo faccio a mia madre per il compleanno?",
    "Translate good morning into German",
    "Come si curano le orchidee?",
    "What is the price of bitcoin today?",
    "lorem ipsum dolor sit amet",
)


@dataclass(frozen=True)
class Answered:
    question: Question
    citations: tuple[Citation, ...]

    @property
    def rank(self) -> int | None:
        return self.question.first_hit([citation.quote for citation in self.citations])


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--keywords", action="store_true", help="score the search that needs no models")
    parser.add_argument("--all-misses", action="store_true", help="print the misses of the held-out books too")
    options = parser.parse_args()
    folder = options.data / "rulebooks"
    models = None if options.keywords else fetched_models()
    questions = load_questions(folder)
    print("| Book | Pages | By OCR | Passages |\n|---|---|---|---|")
    books = {pdf.stem: prepared(pdf, models) for pdf in sorted(folder.glob("*.pdf"))}
    print()
    answers = [Answered(each, search(each.text, [books[each.book]], models).citations) for each in questions]
    answerable = [answer for answer in answers if answer.question.evidence]
    print_misses(answer for answer in answerable if options.all_misses or answer.question.book in STUDIED)
    print_scores(answerable)
    refused = sum(not search(text, [book], models).citations for text in OFF_TOPIC for book in books.values())
    print(f"\nNothing found for {refused} of {len(OFF_TOPIC) * len(books)} questions that are not about the game,")
    print(f"and for {sum(not each.citations for each in answerable)} of {len(answerable)} that the books answer.")
    for same, floors in FLOORS.items() if models else ():
        ranks = [each.rank or 99 for each in answerable if each.question.in_books_language == same]
        reached = [100 * mean(rank <= depth for rank in ranks) for depth in DEPTHS]
        require(all(map(ge, reached, floors)), f"The hit rates are below {floors}.")


def prepared(pdf: Path, models: Path | None) -> SearchedBook:
    """A book is searchable when its text is of the language in its name, and its middle sentence finds itself."""
    book = read_book([pdf])
    searched = SearchedBook(pdf.stem, book.to_json(), embed_book(book, models) if models else None)
    print(f"| {pdf.stem} | {len(book.pages)} | {sum(page.ocr for page in book.pages)} | {len(book.passages)} |")
    require(pdf.stem.endswith(f".{book.language}"), f"{pdf.name} was not read in its language.")
    sentences = [unit.text for unit in Cut(book).units if len(unit.text) > 80]
    middle = sentences[len(sentences) // 2]
    found = search(middle, [searched], models).citations
    require(any(middle in each.quote and each.boxes for each in found), f"{pdf.name} cannot be searched.")
    return searched


def print_misses(answers: Iterable[Answered]) -> None:
    for answer in answers:
        if answer.rank is None:
            question = answer.question
            print(f"Miss {question.id}: {question.text}\n  wanted: {question.evidence[0]}")
            for first in answer.citations[:1]:
                print(f"  first:  {first.quote[first.key_start : first.key_end]}")


def print_scores(answers: list[Answered]) -> None:
    print("\n| Books | Language | Questions | First | First 3 | First 5 | Mean quote |\n|---|---|---|---|---|---|---|")
    for name, groups in {"Studied": {True}, "Held out": {False}, "All": {True, False}}.items():
        for language, same in {"same": True, "other": False}.items():
            chosen = [
                each
                for each in answers
                if (each.question.book in STUDIED) in groups and each.question.in_books_language == same
            ]
            if chosen:
                hits = [share(sum((each.rank or 99) <= depth for each in chosen), len(chosen)) for depth in DEPTHS]
                length = mean([len(citation.quote) for each in chosen for citation in each.citations] or [0])
                print(f"| {name} | {language} | {len(chosen)} | {' | '.join(hits)} | {length:.0f} |")


def share(hits: int, count: int) -> str:
    """With Wilson's 95% interval."""
    z = 1.96
    centre = (hits + z**2 / 2) / (count + z**2)
    reach = z * math.sqrt(hits * (count - hits) / count + z**2 / 4) / (count + z**2)
    return f"{hits / count:.0%} ({100 * (centre - reach):.0f}–{100 * (centre + reach):.0f})"


if __name__ == "__main__":
    main()
