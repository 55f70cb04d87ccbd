"""Books for the search tests."""

from rules_qa.retrieval.results import SearchedBook
from rules_qa.retrieval.vectors import embed_book
from tests.rules_qa.reading.samples import read

LANTERNS = """# River Lanterns

## Setting up {#setup}

Shuffle the deck and deal four cards to each player. The youngest player starts.

## Moving {#moving}

On your turn, move your lantern up to three spaces. You may never move backwards.

> **Example.** Anna moves her lantern two spaces on her turn.

## Fishing {#fishing}

Roll both dice and take one fish. A fish is worth the following:

- Trout: 2 points
- Sturgeon: 9 points

## The end {#end}

The game ends when the river is empty. In a tie, the player with the heaviest fish wins.

## Variant: the flood {#flood}

The game ends when the river is empty. Nobody scores for the heaviest fish.
"""


def searched(source, key="book", models=None):
    book = read(source.encode() if isinstance(source, str) else source)
    return SearchedBook(key, book.to_json(), embed_book(book, models) if models else None)


def key_sentence(citation):
    return citation.quote[citation.key_start : citation.key_end]
