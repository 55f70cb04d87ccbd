"""Rewrites the turns of speech that players use for one and the same thing, so that two questions can be compared."""

import re

_SOMEONE_S = r"(?:someone else|somebody else|another player|an opponent|other players|other people)'?s?"
_DI_ALTRI = r"(?:altrui|di un altro(?: giocatore)?|di un avversario|degli altri)"
_SEVERAL = r"(?:\d+|two|three|four|five|six|due|tre|quattro|cinque|sei)"

# In order. Each holds for any game.
IDIOMS = [
    (re.compile(rf"\b(?:{idiom})\b"), plain)
    for idiom, plain in {
        # Out of turn
        rf"(?:on|during|in) {_SOMEONE_S} turns?|out(?:side)? of (?:my )?turn": "when it is not my turn",
        rf"fuori (?:dal (?:mio |proprio )?)?turno|(?:nel|durante il) turno {_DI_ALTRI}": "quando non è il mio turno",
        r"(?:quando|se) non tocca a me": "quando non è il mio turno",
        r"same (turn (?:that |in which )?(?:i|you|it))": r"\1",
        r"stesso (turno in cui)": r"\1",
        r"(pass|passare) (?:my|your|the|a|il|un)(?: mio)? turno?": r"\1",
        # Running out
        r"(?:there (?:are|is) )?no (?:more )?cards (?:left )?in the (deck|draw pile)": r"the \1 is exhausted",
        r"(?:has|have) no (?:more )?(\w+) left|(?:runs?|ran) out of (\w+)": r"exhausted \1\2",
        r"(?:does not|doesn't|do not|don't) have enough(?: of)?": "exhausted",
        r"(?:finiscono|sono finite) le carte (?:del|nel) mazzo": "finisce il mazzo",
        r"si svuota": "è vuoto",
        # The start and the end
        r"(how many cards) (?:do (?:i|we|you)|does each player) (?:start|begin) with": r"\1 are dealt",
        r"con (quante carte) si (?:comincia|inizia|parte)|(quante carte) a testa(?=\W*$)": r"\1\2 si danno",
        r"how (does the (?:game|round|hand) (?:end|finish))": r"when \1",
        r"come ((?:finisce|termina) (?:la partita|il gioco|il round|la mano|la smazzata))": r"quando \1",
        r"(game|round|hand) (?:is )?finished": r"\1 end",
        r"how (?:are|is a|do (?:i|we|you) break(?: a)?) ties?(?: broken)?": "who wins a tie",
        r"what happens (?:in|on|with) a tie|what(?: is|'s) the tie-? ?breaker": "who wins a tie",
        r"(?:che )?cosa succede (in caso di (?:parità|pareggio))": r"chi vince \1",
        # What a thing does, and what it is worth
        r"what (?:does|do) (the .+?|an? .+?) do": r"how does \1 work",
        r"a (?:che )?cosa (?:serve|servono)|(?:che )?cosa fa(?:nno)?(?= (?:il|lo|la|i|gli|le|una?)\b)": "come funziona",
        r"(quant[aeio] (?:\w+ ){1,2})dà": r"\1vale",
        r"(how many dice .+) (?:get|use)(?=\W*$)": r"\1 roll",
        r"calcola(?:no)?": "conta",
        r"(?:a )?negative score": "a score below zero",
        r"forget(?:s)? to": "do not",
        r"(?:mi |si )?(?:dimentic[oa]|scord[oa]) di": "non",
        r"knocks? out": "eliminate",
        r"(?:get|gets) out of|come out of": "leave",
        r"niente|nulla": "nessuna",
        rf"(?:only|just|solo|soltanto) ({_SEVERAL})": r"\1",
    }.items()
]


def plainly(question: str) -> str:
    text = " ".join(question.lower().replace("’", "'").split())
    for idiom, plain in IDIOMS:
        text = idiom.sub(plain, text)
    return text
