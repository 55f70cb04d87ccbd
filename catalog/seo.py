"""What search engines and link previews read: canonical and alternate addresses, Open Graph and JSON-LD."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from catalog.addresses import in_language, page_path
from catalog.covers.markup import picture_url
from catalog.faq import Faq
from catalog.models import Game
from catalog.related import Tag
from runtime.links import absolute_url

LOCALES = {"it": "it_IT", "en": "en_GB"}
SCRIPT_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}

Thing = dict[str, object]


@dataclass(frozen=True, slots=True)
class PageMeta:
    title: str
    description: str
    url: str
    italian_url: str
    english_url: str
    locale: str
    indexed: bool
    image: str
    json_ld: SafeString | None


def page_meta(
    request: HttpRequest,
    title: str,
    description: str,
    *,
    page: int = 1,
    indexed: bool = True,
    image: str = "",
    things: Sequence[Thing] = (),
) -> PageMeta:
    origin = absolute_url(request, "/").removesuffix("/")
    path = request.path + (f"?page={page}" if page > 1 else "")
    italian, english = (origin + in_language(path, language) for language in LOCALES)
    graph = {"@context": "https://schema.org", "@graph": things}
    json_ld = mark_safe(json.dumps(graph, ensure_ascii=False).translate(SCRIPT_ESCAPES)) if things else None
    return PageMeta(
        title, description, origin + path, italian, english, LOCALES[get_language() or "en"], indexed, image, json_ld
    )


def game_meta(
    request: HttpRequest,
    game: Game,
    summary: str,
    terms: Mapping[str, list[Tag]],
    faq: Sequence[Faq],
    *,
    indexed: bool,
) -> PageMeta:
    url, image = absolute_url(request, request.path), picture_url(game)
    if image.startswith("/"):
        image = absolute_url(request, image)
    things = [_game(game, terms) | _known({"url": url, "description": summary, "image": image})]
    things.append(_breadcrumbs(request, game.title, url))
    if faq:
        things.append({"@type": "FAQPage", "mainEntity": [_question(entry) for entry in faq]})
    title = _("%(name)s: rules, questions and answers") % {"name": game.title}
    return page_meta(request, title, summary, indexed=indexed, image=image, things=things)


def _game(game: Game, terms: Mapping[str, list[Tag]]) -> Thing:
    players = _known({"minValue": game.min_players, "maxValue": game.max_players})
    return _known(
        {
            "@type": "Game",
            "name": game.title,
            "datePublished": game.year and game.year > 0 and f"{game.year:04}",
            "numberOfPlayers": players and {"@type": "QuantitativeValue", **players},
            "timeRequired": game.max_time and f"PT{game.max_time}M",
            "typicalAgeRange": game.min_age and f"{game.min_age}-",
            "genre": [tag.title for tag in terms["category"]],
            "author": [{"@type": "Person", "name": tag.name} for tag in terms["designer"]],
            "publisher": [{"@type": "Organization", "name": tag.name} for tag in terms["publisher"][:1]],
            "sameAs": game.bgg_url,
        }
    )


def _breadcrumbs(request: HttpRequest, title: str, url: str) -> Thing:
    steps = [
        (_("Home"), absolute_url(request, page_path("home"))),
        (_("Catalog"), absolute_url(request, page_path("browse"))),
        (title, url),
    ]
    items = [
        {"@type": "ListItem", "position": position, "name": name, "item": item}
        for position, (name, item) in enumerate(steps, 1)
    ]
    return {"@type": "BreadcrumbList", "itemListElement": items}


def _question(entry: Faq) -> Thing:
    return {"@type": "Question", "name": entry.question, "acceptedAnswer": {"@type": "Answer", "text": entry.html}}


def _known(thing: Thing) -> Thing:
    return {name: value for name, value in thing.items() if value}
