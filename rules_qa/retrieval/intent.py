"""The small words that turn a question round: who or when, may or must, not, mine or theirs."""

import re
from dataclasses import dataclass
from itertools import pairwise

from rules_qa.retrieval.words import words_of

# The first that fits. "When" and "who" ask only at the start of a clause: further on they state a case.
KINDS = {
    "amount": r"\bhow (many|much|far|long)\b|\bquant[aeio]\b",
    "outcome": r"\b(what (happens?|if|now|do (i|we) do)|now what|succede|accade|(che|cosa) (si fa|faccio|facciamo))\b",
    "who": r"(^|, )(\w+ )?(who|chi)\b|\b(who wins|chi vince)\b",
    "why": r"^(\w+ )?(why|perche)\b",
    "when": r"^(\w+ )?(when (do|does|can|may|must|am|is|are|should|will)|quando)\b(?!.*, )",
    "where": r"^(\w+ )?(where|dove)\b",
    "how": r"^(\w+ )?(how|come|what|which|che|cosa|quale|quali|qual)\b",
}
# Kinds that one answer serves. "" is a question of yes or no, or a bare statement of the case.
ALIKE = ({"", "outcome"}, {"who", "outcome"})
MUST = (
    r"\b(must|ha(ve|s) to|forced|obliged|required|mandatory|compulsory"
    r"|dev[eio]|devono|dobbiamo|bisogna|obbligat\w+|costrett\w|per forza)\b"
)
MAY = (
    r"\b(can|may|could|allowed|permitted|ok|okay|legal|possible"
    r"|posso|puo|puoi|possiamo|possono|permesso|consentito|possibile|lecito)\b"
)
NOT = (
    r"\b(not|no|t|never|cannot|cant|dont|doesnt|didnt|isnt|nobody|without|forbidden|illegal"
    r"|non( \w+){1,3} (mai|nessun\w*)|non|mai|senza|nessun\w*|vietato)\b"
)
THEIRS = (
    r"\b(opponents?|rivals?|enem(y|ies)|else|each other|(an)?other (players?|people)"
    r"|avversari\w*|altr[oi] giocator\w|altrui|(un|gli|degli|agli) altr[oi](?=,|$))\b"
)
MINE = r"\b(my|own|mine|myself|mi[aeo]|miei|propri[aeo]?)\b"
# "Can an opponent…" asks what may be done to the asker.
DONE_BY_THEM = (
    r"\b(can|may|must|does|do) (an? |my |the )?(opponents?|(an)?other players?|someone else)\b(?! s\b)"
    r"|^(un |l |gli |il mio )?(avversari\w|altr[oi] giocator\w) (puo|possono|deve|devono)\b"
)
# The same subject in another voice: "can a man capture" and "can a man be captured".
SUBJECT = (
    r"^(?:can|may|must|does) (?:the|an?|my) (\w+) (be )?"
    r"|^(?:il|lo|la|l|un|uno|una) (\w+) (?:puo|deve) (essere |venire )?"
)
ANOTHER = r"\b(another|other|different|altr[aeio]|divers[aeio])\b"
THE_SAME = r"\b(own|same|propri[aeo]?|stess[aeio])\b"
DONE_TO_ME = r"\b(i (am|m|get)|am i) (?!allowed|permitted|forced|obliged|required)\w+ed\b|\b(vengo|mi \w+[ao]no)\b"
ARTICLES = frozenset(words_of("a an the my your il lo la l i gli le un uno una mio mia"))
FROM = frozenset(words_of("from out off da dal dallo dalla dall dai dagli dalle"))
AT = frozenset(words_of("of in on nel nello nella nell sul sulla di del dello della dell"))


@dataclass(frozen=True)
class Intent:
    """`origins` are the words that come after "from", and `objects` those that are neither origins nor places."""

    kind: str
    mood: str
    negated: bool
    done_to_me: bool
    whose: str
    another: bool
    the_same: bool
    subject: str
    passive: bool
    origins: frozenset[str]
    objects: frozenset[str]

    def agrees_with(self, other: "Intent") -> bool:
        kinds, owners = {self.kind, other.kind}, {self.whose, other.whose}
        return (
            (len(kinds) == 1 or kinds in ALIKE)
            and {self.mood, other.mood} != {"may", "must"}
            and (self.negated, self.done_to_me) == (other.negated, other.done_to_me)
            and (len(owners) == 1 or "theirs" not in owners)
            and not (self._is_elsewhere(other) or other._is_elsewhere(self))
            and (self.subject != other.subject or self.passive == other.passive)
            and not (self.origins & other.objects or self.objects & other.origins)
        )

    def _is_elsewhere(self, other: "Intent") -> bool:
        return self.another and not self.the_same and other.the_same and not other.another


def intent_of(question: str) -> Intent:
    text = ", ".join(" ".join(words_of(clause)) for clause in re.split(r"[,.:;?!]\s", question))

    def has(pattern: str) -> bool:
        return bool(re.search(pattern, text))

    steps = list(
        pairwise(word for word in text.replace("out of", "from").replace(",", "").split() if word not in ARTICLES)
    )
    origins = frozenset(word for before, word in steps if before in FROM)
    subject = re.search(SUBJECT, text)
    return Intent(
        kind=next((kind for kind, pattern in KINDS.items() if has(pattern)), ""),
        mood="must" if has(MUST) else "may" if has(MAY) else "",
        negated=len(re.findall(NOT, text)) % 2 == 1,
        done_to_me=has(DONE_TO_ME) or has(DONE_BY_THEM),
        whose="theirs" if has(THEIRS) else "mine" if has(MINE) else "",
        another=has(ANOTHER),
        the_same=has(THE_SAME),
        subject=subject[1] or subject[3] if subject else "",
        passive=bool(subject and (subject[2] or subject[4])),
        origins=origins,
        objects=frozenset(word for before, word in steps if before not in AT) - origins,
    )
