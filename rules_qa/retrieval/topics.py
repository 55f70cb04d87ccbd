"""What is asked about every game, and the quite different words in which rulebooks answer it."""

import re
from dataclasses import dataclass

from rules_qa.retrieval.words import Meaning


@dataclass(frozen=True)
class Topic:
    """`asked` is matched against the question's folded words."""

    asked: str
    english: str
    italian: str

    @property
    def meaning(self) -> Meaning:
        return Meaning({"en": tuple(self.english.split(", ")), "it": tuple(self.italian.split(", "))})


TOPICS = (
    Topic(
        r"\b(who|which player) (\w+ ){0,3}(starts?|begins?|first)\b|\bchi (\w+ ){0,3}(inizia|comincia|parte|primo)\b",
        "goes first, plays first, first player, starting player, first turn, clockwise, youngest, oldest",
        "per primo, primo giocatore, primo turno, senso orario, piu giovane, piu anziano",
    ),
    Topic(
        r"\bhow (\w+ ){1,3}win\b|\bto win\b|\bcome (\w+ ){0,2}vinc\w+|\bper vincere\b",
        "object, goal, aim, winner, wins the game, winning",
        "scopo, obiettivo del gioco, vincitore, vince la partita, vince il gioco, vittoria",
    ),
    Topic(
        r"\b(start|begin)s? (\w+ ){0,2}with\b|\b(at|in) (the )?(start|beginning|setup)\b(?! of (my|a|the|each) turn)"
        r"|\bcon (che|qual|quant)\w* (\w+ ){1,3}(part|inizi|cominci)\w+|\b(all|a) inizio\b(?! (del )?(mio )?turno)"
        r"|\b(many|much) (\w+ ){1,3}each\b|\bquant\w (\w+ ){1,4}(a testa|ciascuno|ogni giocatore)\b",
        "setup, set up, preparation, deal, dealt, initial",
        "preparazione, distribuire, iniziale",
    ),
    Topic(
        r"^when (\w+ ){1,3}(end|over|finish)$|\bgame (end|is over)|\bquando (finisce|termina)( la partita| il gioco|$)",
        "game ends, game end, end of the game, game is over",
        "fine della partita, fine del gioco, partita termina, gioco termina, partita finisce, partita si conclude",
    ),
    Topic(
        r"\b(deck|pile|bag|supply) (\w+ ){0,2}(empty|out|finished|gone|ends)\b|\bno (more \w+|\w+ left)\b"
        r"|\b(run|ran|runs|we re|am|m) out of\b|\b(finit\w|finisce|finiscono) (il|le|i|gli) (?!turno|gioco|giro)"
        r"|\b(mazzo|sacchetto) (\w+ )?(finito|vuoto|finisce)\b",
        "run out, exhausted, depleted, empty, reshuffle, shortage",
        "esaurire, esaurito, vuoto, rimescolare, rimischiare",
    ),
)


def topics_of(words: list[str]) -> tuple[Meaning, ...]:
    return tuple(topic.meaning for topic in TOPICS if re.search(topic.asked, " ".join(words)))
