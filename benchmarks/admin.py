"""Opens the admin's lists and forms on the ranked games, and again with BGG's whole list loaded."""

import argparse
import json
import statistics
import time
from pathlib import Path

from benchmarks.sites import RANKED, Site, require, temporary_site

WHOLE_LIST = "bgg/lists/boardgames_ranks.zip"
VISITS = 5
MOST_OPTIONS = 20


def measure() -> None:
    """Runs inside the site. Prints each page's queries, its longest select and its median seconds of CPU."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from lxml import html

    from accounts.models import User
    from catalog.models import Game

    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get_or_create(username="measurer", is_staff=True, is_superuser=True)[0])
    catan = f"catalog/game/{Game.objects.get(bgg_id=13).pk}"
    pages = {
        "Start page": "",
        "Games": "catalog/game/",
        "Games with no Italian, by name": "catalog/game/?lacks=italian&o=1",
        "Games, searched": "catalog/game/?q=carcasone",
        "New game": "catalog/game/add/",
        "Catan's form": f"{catan}/change/",
        "Terms": "catalog/term/",
        "Suggested publishers": "suggest/terms/?kind=publisher&q=ga",
        "FAQ": "catalog/faqentry/",
        "New rulebook": "rules_qa/rulebook/add/",
    }
    figures = {}
    for name, path in pages.items():
        seconds = []
        for _visit in range(VISITS):
            started = time.process_time()
            with CaptureQueriesContext(connection) as queries:
                reply = client.get(f"/admin/{path}")
            seconds.append(time.process_time() - started)
        require(reply.status_code == 200, f"{name} answered {reply.status_code}.")
        options = max((len(select) for select in html.fromstring(reply.content).iter("select")), default=0)
        figures[name] = (len(queries), options, statistics.median(seconds))
    print(json.dumps({"games": Game.objects.count(), "pages": figures}))


def _measured(site: Site) -> tuple[int, dict[str, list[float]]]:
    found = json.loads(site.shell("from benchmarks.admin import measure; measure()"))
    return found["games"], found["pages"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    with temporary_site() as site:
        site.run("import_games", "--no-similar", data / RANKED)
        few, small = _measured(site)
        site.run("import_games", "--no-similar", data / WHOLE_LIST)
        many, large = _measured(site)
    print(f"| Page | Queries, {few:,} games | Queries, {many:,} games | Longest select | CPU, {many:,} games |")
    print("|---|---|---|---|---|")
    for name, (queries, options, seconds) in large.items():
        print(f"| {name} | {small[name][0]} | {queries} | {options} | {1000 * seconds:.0f} ms |")
    require(all(large[name][0] <= small[name][0] for name in large), "A page makes more queries on the whole list.")
    require(all(options <= MOST_OPTIONS for _queries, options, _seconds in large.values()), "A select is too long.")


if __name__ == "__main__":
    main()
