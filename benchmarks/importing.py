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

from benchmarks.sites import Site

ONE_FOURTH = 4


@dataclass(frozen=True, slots=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float = 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    bgg = parser.parse_args().data / "bgg"
    archive = bgg / "ranked-2023-07.tar.gz"
    bare = bare_parse(archive)
    print("| Step | Games | CPU s | Wall s | CPU, times the parse | Wall, times the parse | Peak MB |\n|" + "---|" * 7)
    print(f"| Bare lxml parse | | {bare.cpu:.1f} | {bare.wall:.1f} | 1 | 1 | |", flush=True)

    def show(step: str, site: Site, *arguments: object) -> None:
        cost = measured(site, *arguments)
        games = int(site.shell("print(Game.objects.count())"))
        times = f"{cost.cpu:.1f} | {cost.wall:.1f} | {cost.cpu / bare.cpu:.1f} | {cost.wall / bare.wall:.1f}"
        print(f"| {step} | {games:,} | {times} | {cost.megabytes:.0f} |", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        with Site(Path(scratch) / "fourth") as site:
            site.run("migrate")
            show(
                "Import a fourth of the archive",
                site,
                "import_games",
                "--no-similar",
                fourth_of(archive, Path(scratch)),
            )
            show("Similar games", site, "rebuild_similar")
        with Site(Path(scratch) / "whole") as site:
            site.run("migrate")
            show("Import the archive", site, "import_games", "--no-similar", archive)
            show("Similar games", site, "rebuild_similar")
            show(
                "Import the ranks list on top", site, "import_games", "--no-similar", bgg / "lists/boardgames_ranks.zip"
            )
            show("Similar games", site, "rebuild_similar")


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
    if status:
        raise RuntimeError(f"{arguments[0]} failed:\n{site.log.read_text()}")
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, megabytes)


if __name__ == "__main__":
    main()
