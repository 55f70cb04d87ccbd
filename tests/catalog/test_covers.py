import re
from random import Random

import pytest
from django.utils import translation
from lxml import etree

from catalog.covers.markup import cover_html
from catalog.covers.palettes import PALETTES
from catalog.covers.posters import BY_RULES, FOR_ANY_GAME, THEMES, poster
from catalog.models import Game

MOTIFS = {*FOR_ANY_GAME, *THEMES, *(motif for motif, _ in BY_RULES.values())}


def luminance(colour):
    red, green, blue = (((int(colour[at : at + 2], 16) / 255 + 0.055) / 1.055) ** 2.4 for at in (1, 3, 5))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("motif", sorted(MOTIFS, key=lambda motif: motif.__name__))
def test_every_motif_is_well_formed_with_no_localised_number(motif):
    with translation.override("it"):
        drawings = [motif(Random(seed), PALETTES[seed]) for seed in range(len(PALETTES))]
    for drawing in drawings:
        assert len(etree.fromstring(f"<svg>{drawing}</svg>")) > 0
        assert not re.search(r"\d,\d", drawing)


def test_a_thousand_games_get_nearly_a_thousand_covers_and_each_keeps_its_own():
    covers = [poster.__wrapped__(f"game-{number}", "") for number in range(1000)]
    assert len(set(covers)) > 995
    assert covers[7] == poster("game-7", "")


def test_a_title_stands_out_on_every_ground():
    assert min((luminance("#fff8ea") + 0.05) / (luminance(each.ground) + 0.05) for each in PALETTES) >= 7


def test_a_short_title_keeps_to_one_line_and_a_long_one_shrinks_to_its_longer_half():
    short, even, uneven = (
        cover_html(Game(slug="x", name=name))
        for name in ("Modern Art", "aaaaaaaaaaaa aaaaaaaaaaaa", "aaaaaaaaaaaaaaaaaaa aaaaa")
    )
    assert ["data-one-line" in cover for cover in (short, even, uneven)] == [True, False, False]
    assert ("--letters:10.5" in even, "--letters:7.5" in uneven) == (True, True)


def test_a_name_stays_text_on_its_cover():
    assert 'data-title="&quot;&gt;&lt;b&gt;"' in cover_html(Game(slug="x", name='"><b>'))
