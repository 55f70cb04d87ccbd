"""Which passages state the rules, and which only illustrate, vary or surround them."""

import re

from rules_qa.reading.book import Passage

# Taken off the first score.
EXAMPLE, ASIDE, NO_RULES = 1.2, 1.0, 2.0

NO_RULES_HEADING = re.compile(
    r"\W*(credits|crediti|table of contents|index|indice|sommario|acknowledg\w+|ringraziamenti)\W*", re.I
)
SMALL_PRINT = re.compile(r"all rights reserved|diritti (sono )?riservati|www\.|https?://", re.I)
VARIANT_HEADING = re.compile(
    r"\b(variant[eis]?|variations?|variazion[ei]|optional rules?|regol[ae] (opzional|facoltativ|avanzat)[aei]"
    r"|solo (mode|game|play)|solitario|experts?|esperti|tournaments?|torne[oi]"
    r"|(for|per|in) (2|two|due) (players|giocatori))\b",
    re.I,
)


def handicap(passage: Passage) -> float:
    no_rules = SMALL_PRINT.search(passage.text) or any(map(NO_RULES_HEADING.fullmatch, passage.headings[-1:]))
    return max(EXAMPLE * passage.example, ASIDE * passage.aside, NO_RULES * bool(no_rules))


def is_variant(passage: Passage) -> bool:
    return any(map(VARIANT_HEADING.search, passage.headings))
