"""The time and memory of importing BGG's ranked games and of computing their similar games, beside a bare parse.

python -m benchmarks.importing --data DIR. With DATABASE_URL set, it runs on PostgreSQL.
"""

import argparse
import os
import sys
import tarfile
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from benchmarks.sites import RANKED, Site, require

ONE_FOURTH = 4
RANKS_LIST = "bgg/lists/boardgames_ranks.zip"
COUNTS = """
named, with_similar = (model.objects.values("game").distinct() for model in (SearchName, SimilarGame))
print(Game.objects.count(), named.count(), Game.objects.exclude(description_en="").count(), with_similar.count())
"""


@dataclass(frozen=True, slots=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float = 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data.resolve()
    archive = data / RANKED
    bare = bare_parse(archive)
    print("| Step | Games | CPU s | Wall s | CPU ÷ parse | Wall ÷ parse | CPU ms a game | Peak MB |\n|" + "---|" * 8)
    print(f"| Bare lxml parse | | {bare.cpu:.1f} | {bare.wall:.1f} | 1 | 1 | | |", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        with Site(Path(scratch, "fourth")) as site:
            site.run("migrate")
            import_and_compare(site, "a fourth of the archive", fourth_of(archive, Path(scratch)), bare)
        with Site(Path(scratch, "whole")) as site:
            site.run("migrate")
            import_and_compare(site, "the archive", archive, bare)
            import_and_compare(site, "the ranks list on top", data / RANKS_LIST, bare)


def import_and_compare(site: Site, what: str, path: Path, bare: Cost) -> None:
    site.log.write_text("")
    costs = {f"Import {what}": measured(site, "import_games", "--no-similar", path)}
    require(", 0 unchanged, 0 skipped." in site.log.read_text(), f"Some games were left out:\n{site.log.read_text()}")
    costs["Similar games"] = measured(site, "rebuild_similar")
    games, named, described, with_similar = map(int, site.shell(COUNTS).split())
    require(games == named, f"Search knows {named} games of {games}.")
    require(with_similar > 0.99 * described, f"Only {with_similar} described games of {described} have similar games.")
    for step, cost in costs.items():
        times = f"{cost.cpu:.1f} | {cost.wall:.1f} | {cost.cpu / bare.cpu:.1f} | {cost.wall / bare.wall:.1f}"
        print(f"| {step} | {games:,} | {times} | {1000 * cost.cpu / games:.2f} | {cost.megabytes:.0f} |", flush=True)


def bare_parse(archive: Path) -> Cost:
    cpu, wall = time.process_time(), time.perf_counter()
    with tarfile.open(archive, "r:gz") as replies:
        for member in replies:
            if reply := replies.extractfile(member):
                etree.fromstring(reply.read())
    return Cost(time.process_time() - cpu, time.perf_counter() - wall)


def fourth_of(archive: Path, folder: Path) -> Path:
    with (
        tarfile.open(archive, "r:gz") as replies,
        tarfile.open(path := folder / "fourth.tar.gz", "w:gz", compresslevel=3) as fourth,
    ):
        for number, member in enumerate(replies):
            if number % ONE_FOURTH == 0:
                fourth.addfile(member, replies.extractfile(member))
    return path


def measured(site: Site, *arguments: object) -> Cost:
    """The whole command, start-up included. PostgreSQL's own work shows only in the wall time."""
    started = time.perf_counter()
    _pid, status, usage = os.wait4(site.start(*arguments).pid, 0)
    require(status == 0, f"{arguments[0]} failed:\n{site.log.read_text()}")
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, megabytes)


if __name__ == "__main__":
    main()
