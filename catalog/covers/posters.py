"""Picks a motif and colours for a game, always the same ones, and draws its poster."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from catalog.covers import scenery, tabletop
from catalog.covers.palettes import PALETTES, Palette
from catalog.covers.shapes import SIDE, shape

Motif = Callable[[Random, Palette], str]

# These games stand side by side, so each has its own things and its own place in PALETTES.
BY_RULES: dict[str, tuple[Motif, int]] = {
    "deuce": (tabletop.cards, 7),
    "titus": (tabletop.coins, 17),
    "scopa": (tabletop.cards, 9),
    "briscola": (tabletop.cards, 6),
    "hearts": (tabletop.cards, 3),
    "backgammon": (tabletop.points, 10),
    "reversi": (tabletop.discs, 15),
    "checkers": (tabletop.checkers, 5),
    "italian-checkers": (tabletop.checkers, 0),
    "nine-mens-morris": (tabletop.mill, 1),
    "oware": (tabletop.pits, 12),
    "farkle": (tabletop.dice, 8),
}
THEMES: dict[Motif, str] = {
    tabletop.cards: "card cards deck poker rummy uno",
    tabletop.dice: "dice roll yahtzee",
    tabletop.checkers: "chess draughts",
    tabletop.routes: "rail rails railway railways railroad train trains ticket express metro steam",
    tabletop.hexes: "catan hex hive",
    scenery.planets: "space star stars galaxy galactic planet planets mars moon cosmic alien orbit",
    scenery.sea: "sea seas island islands isle pirate pirates ocean harbor port fleet sail",
    scenery.castle: "castle castles king kings kingdom kingdoms knight knights throne citadels carcassonne",
    scenery.city: "city cities town streets london york paris tokyo",
    scenery.forest: "forest wood woods tree trees wild park parks root",
    scenery.pyramids: "egypt pyramid pyramids nile pharaoh desert camel dune wonders",
    scenery.mountains: "mountain mountains valley peak summit",
    scenery.balloons: "sky air balloon wind",
}
BY_WORD = {word: motif for motif, words in THEMES.items() for word in words.split()}
FOR_ANY_GAME: tuple[Motif, ...] = (
    scenery.mountains,
    scenery.sea,
    scenery.city,
    scenery.forest,
    scenery.castle,
    scenery.balloons,
    scenery.planets,
    tabletop.mosaic,
    tabletop.mosaic,
    tabletop.hexes,
    tabletop.meeples,
    tabletop.routes,
    tabletop.rainbow,
)
GROUNDS = ("V84h120", "V87q60-10 120 0", "V81q60 10 120 0", "V86l120-5", "V81l120 5")


@lru_cache(maxsize=4096)
def poster(slug: str, rules_key: str) -> tuple[str, Palette]:
    """The SVG, which holds no text of the game's, and its colours."""
    rng = Random(slug)
    themed = (BY_WORD[word] for word in slug.split("-") if word in BY_WORD)
    by_chance = next(themed, None) or rng.choice(FOR_ANY_GAME), rng.randrange(len(PALETTES))
    motif, palette = BY_RULES.get(rules_key, by_chance)
    colours = PALETTES[palette]
    drawing = motif(rng, colours) + shape(f"M0 121{rng.choice(GROUNDS)}V121z", colours.ground)
    return f'<svg viewBox="0 0 {SIDE} {SIDE}">{drawing}</svg>', colours
