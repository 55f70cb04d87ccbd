"""The assistant on the games that training sets aside: their books and guides, follow-ups and changes of subject."""

import random
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.assistant_scores import Answered, print_scores
from benchmarks.rulebooks import Question, fetched_models, parser_for
from rules_qa.retrieval.results import SearchedBook
from rules_qa.retrieval.search import search
from rules_qa.retrieval.vectors import embed_book
from rules_qa.training.corpus import (
    SEED,
    SET_ASIDE,
    Corpus,
    Example,
    Text,
    changing_subject,
    in_one_language,
    set_aside,
)

KINDS = {"rulebook": "Publishers' books", "guide": "Guides", "house": "House rulebooks"}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--keywords", action="store_true", help="score the search that needs no models")
    parser.add_argument("--no-vectors", action="store_true", help="score books that are not yet indexed by meaning")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as kept:
        corpus = Corpus(options.data / "sources", Path(kept), only=SET_ASIDE)
        examples = corpus.examples(options.data / "training" / "questions.jsonl")
    report(examples, None if options.keywords else fetched_models(), with_vectors=not options.no_vectors)


def report(examples: list[Example], models: Path | None, with_vectors: bool) -> None:
    @cache
    def searched(text: Text) -> SearchedBook:
        vectors = embed_book(text.book, models) if models and with_vectors else None
        return SearchedBook(text.name, text.book.to_json(), vectors, text.cut.is_guide)

    def answer(example: Example, after: str = "") -> Answered:
        evidence = tuple(map(example.text.cut.text, example.evidence))
        question = Question(example.id, example.text.name, example.language, example.question, evidence)
        return Answered(question, search(example.question, [searched(example.text)], models, after))

    asked = in_one_language(set_aside(examples, for_fitting=False))
    alone = [example for example in asked if not example.after]
    changes = changing_subject([each for each in alone if each.text.kind != "rulebook"], random.Random(SEED))
    groups = {name: [answer(each) for each in alone if each.text.kind == kind] for kind, name in KINDS.items()} | {
        "Follow-ups": [answer(each, each.after) for each in asked if each.after],
        "Changes of subject": [answer(each, each.after) for each in changes],
        "The same, asked first": [answer(each) for each in changes],
    }
    print_scores(groups)
    for name in ("Follow-ups", "Changes of subject"):
        used = sum(each.findings.follows_up for each in groups[name])
        print(f"{name}: the previous question counted for {used} of {len(groups[name])}.")


if __name__ == "__main__":
    main()
