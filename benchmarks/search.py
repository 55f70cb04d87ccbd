"""How well and how quickly games are found, with the ranked games and then with BGG's whole list on top.

python -m benchmarks.search --data DIR. With DATABASE_URL set, it runs on PostgreSQL.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import httpx

from benchmarks.search_queries import KINDS, Known, bare, queries
from benchmarks.sites import Site

TOP = 3000
TOP_GAMES = f"""
import json
games = Game.objects.filter(kind="game").exclude(rank=None).order_by("rank", "pk")
print(json.dumps(list(games.values_list("slug", "name", "alternate_names")[:{TOP}])))
"""
FILTER_CHOICES: dict[str, Sequence[object]] = {
    "players": range(1, 9),
    "best_players": range(1, 7),
    "max_time": (15, 30, 45, 60, 120),
    "age": (5, 8, 10, 12),
    "complexity": ("light", "medium", "heavy"),
    "min_year": (1990, 2010, 2020),
    "mechanic": ("dice-rolling", "hand-management", "worker-placement", "memory", "trick-taking"),
    "category": ("card-game", "fantasy", "wargame", "trains"),
    "play": ("rules",),
    "has_rulebook": ("true",),
    "ordering": ("popularity", "-year", "name", "weight", "time"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--queries", type=int, default=1000, help="at most so many of each kind")
    parser.add_argument("--timed", type=int, default=300, help="requests of each kind to time")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder, "ranked")) as ranked:
        ranked.run("prepare")
        ranked.run("import_games", options.data / "bgg/ranked-2023-07.tar.gz")
        games = [Known(*row) for row in json.loads(ranked.shell(TOP_GAMES))]
        with Site(Path(folder, "whole"), like=ranked) as whole:
            whole.run("import_games", "--no-similar", options.data / "bgg/lists/boardgames_ranks.zip")
            for site in (ranked, whole):
                site.serve("--web-only")
            report_quality([ranked.url, whole.url], games, options.seed, options.queries)
            report_speed([ranked.url, whole.url], games, options.seed, options.timed)


def report_quality(sites: Sequence[str], games: Sequence[Known], seed: int, most: int) -> None:
    print("| Query | From the top | Found in the first | Queries | Target | Ranked games | Whole list |")
    print("|---|---|---|---|---|---|---|")
    with httpx.Client(trust_env=False, timeout=60) as client:
        for kind in KINDS:
            asked = queries(kind, games, seed, most)
            shares = [statistics.mean(_finds(client, site, *pair, kind.within) for pair in asked) for site in sites]
            cells = [kind.title, kind.top, kind.within, len(asked), f"{kind.target}%", *(f"{s:.1%}" for s in shares)]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


def _finds(client: httpx.Client, site: str, query: str, game: Known, within: int) -> bool:
    """Another game of the very same name counts too, as nothing in the query tells the two apart."""
    reply = client.get(f"{site}/api/v1/games/", params={"q": query, "page_size": within}).raise_for_status()
    return any(bare(found["name"]) == bare(game.name) for found in reply.json()["results"])


def report_speed(sites: Sequence[str], games: Sequence[Known], seed: int, count: int) -> None:
    times = _timed(sites, _paths(games, seed, count))
    health = {site: _p95(times["/healthz", site]) for site in sites}
    health_median = statistics.median(times["/healthz", sites[0]])
    print("\n| Request | Median | Median ÷ /healthz | p95 | p95 ÷ /healthz | p95, whole list | Growth of p95 |")
    print("|---|---|---|---|---|---|---|")
    for title in dict.fromkeys(title for title, _ in times):
        median = statistics.median(times[title, sites[0]])
        ranked, whole = (_p95(times[title, site]) for site in sites)
        print(
            f"| {title} | {median:.1f} ms | {median / health_median:.1f} | {ranked:.1f} ms "
            f"| {ranked / health[sites[0]]:.1f} | {whole:.1f} ms | {whole / ranked:.2f} |"
        )


def _paths(games: Sequence[Known], seed: int, count: int) -> dict[str, list[str]]:
    rng = Random(seed)
    typed = rng.sample([query for kind in KINDS for query, _ in queries(kind, games, seed, count)], count)
    # One search in five is a name as it stands after a few keys.
    searches = [urlencode({"q": text[: rng.randint(1, 4)] if at % 5 == 0 else text}) for at, text in enumerate(typed)]
    filters = [
        urlencode(
            {name: rng.choice(FILTER_CHOICES[name]) for name in rng.sample(list(FILTER_CHOICES), rng.randint(1, 3))}
        )
        for _ in range(count)
    ]
    return {
        "/healthz": ["/healthz"] * count,
        "Game page, first time": [f"/it/games/{game.slug}/" for game in rng.sample(games, count)],
        "Suggestions": [f"/it/suggestions/?{query}" for query in searches],
        "Search, page": [f"/it/games/?{query}" for query in searches],
        "Search, API": [f"/api/v1/games/?{query}" for query in searches],
        "Filtered list, page": [f"/it/games/?{query}" for query in filters],
        "Filtered list, API": [f"/api/v1/games/?{query}" for query in filters],
    }


def _timed(sites: Sequence[str], paths: Mapping[str, list[str]]) -> dict[tuple[str, str], list[float]]:
    """In milliseconds. Kinds of request and sites take turns, so that any noise falls on all alike."""
    times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    with httpx.Client(trust_env=False, timeout=60) as client:
        for site in sites:
            for warming in ("/it/games/deuce/", "/it/games/?q=deuce", "/api/v1/games/"):
                client.get(site + warming)
        for turn in zip(*paths.values(), strict=True):
            for site in sites:
                for title, path in zip(paths, turn, strict=True):
                    start = time.perf_counter()
                    client.get(site + path).raise_for_status()
                    times[title, site].append(1000 * (time.perf_counter() - start))
    return times


def _p95(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


if __name__ == "__main__":
    main()
