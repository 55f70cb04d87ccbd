import pytest
from django.contrib.auth.models import Permission
from django.utils.text import slugify
from lxml import html

from catalog.models import GameTerm, Term


class Shown:
    """A page as a visitor reads it."""

    def __init__(self, response):
        self.response = response
        self.tree = html.fromstring(response.content.decode())
        main = next(iter(self.tree.xpath("//main")), self.tree)
        self.text = " ".join(" ".join(main.itertext()).split())

    def all(self, xpath):
        return [
            each if isinstance(each, str) else " ".join(each.text_content().split()) for each in self.tree.xpath(xpath)
        ]

    @property
    def games(self):
        return self.all("//*[@class='game-name']/a")


@pytest.fixture
def visit(client, db):
    def get(path, status=200, **headers):
        response = client.get(path, headers=headers)
        assert response.status_code == status
        return Shown(response)

    return get


@pytest.fixture
def tag(db):
    def add(game, kind, *names, **italian):
        for position, name in enumerate(names):
            term, _ = Term.objects.get_or_create(kind=kind, slug=slugify(name), name=name, defaults=italian)
            GameTerm.objects.create(game=game, term=term, position=position)
        return game

    return add


@pytest.fixture
def editor(django_user_model):
    user = django_user_model.objects.create_user("editor", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="change_game"))
    return user


@pytest.fixture
def titus(make_game, tag):
    facts = {"min_players": 2, "max_players": 4, "min_time": 30, "max_time": 30, "min_age": 10, "weight": 1.7}
    texts = {"description_it": "Monete da girare.", "description_en": "Coins to turn."}
    game = make_game("Titus", bgg_id=1105, year=2000, rank=28579, rating=5.3, rules_key="titus", **facts, **texts)
    tag(game, "designer", "Uwe Rosenberg")
    tag(game, "mechanic", "Memory", name_it="Memoria")
    tag(game, "category", "Card Game", name_it="Gioco di carte")
    return tag(game, "publisher", "Adlung-Spiele")
