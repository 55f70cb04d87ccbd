"""The form that an answer takes: "how many" is settled by a figure, and "can I" by a "may", a "must" or an "only"."""

import re

import numpy as np

from rules_qa.retrieval.embedding import Floats
from rules_qa.retrieval.intent import Intent

FIGURE = re.compile(r"\d|\b(one|two|three|four|five|six|seven|ten|due|tre|quattro|cinque|sette|dieci)\b", re.I)
LIMIT = re.compile(r"\b(not|never|cannot|only|no|non|mai|sol[oa]|soltanto|nessun\w*)\b|n['’]t\b", re.I)
MODAL = re.compile(
    r"\b(may|must|can|cannot|allowed|può|puoi|potete|possono|dev[ei]|dovete|devono|è (possibile|consentito))\b", re.I
)


def forms_in(text: str) -> list[bool]:
    return [bool(form.search(text)) for form in (FIGURE, LIMIT, MODAL)]


def worth_of_forms(intent: Intent) -> Floats:
    """What each of a text's forms adds to its score."""
    yes_or_no = intent.kind == ""
    figure = 0.7 * (intent.kind == "amount")
    return np.array([figure, 1.0 * yes_or_no, 0.7 * yes_or_no + 1.3 * bool(intent.mood)], np.float32)
