"""What open streams and thinking bots cost a web process: `python -m benchmarks.streams [--streams 300]`."""

import argparse
import socket
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from random import Random

import httpx
import psutil
import psycopg

from benchmarks.players import ApiTable
from benchmarks.sites import Site, eventually, require, temporary_site

STREAMS_A_TABLE = 3
THINKING_TABLES = 4
ROUNDS = 5
PAGES_A_ROUND = 40
PAGE = "/it/games/deuce/"


def await_version(stream: socket.socket, version: int) -> None:
    heard = b""
    while b"data: %d\n" % version not in heard:
        if not (more := stream.recv(4096)):
            raise ConnectionError(f"A stream ended after {heard!r}.")
        heard += more


@contextmanager
def open_streams(site: Site, tables: list[ApiTable]) -> Iterator[list[list[socket.socket]]]:
    with ExitStack() as stack:

        def open_one(table: ApiTable) -> socket.socket:
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=60))
            stream.sendall(f"GET {table.stream_path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            return stream

        streams = [[open_one(table) for _ in range(STREAMS_A_TABLE)] for table in tables]
        for group in streams:
            for stream in group:
                await_version(stream, 1)
        yield streams


@contextmanager
def thinking_bots(site: Site, moves: list[int]) -> Iterator[None]:
    """Hard bots that play each other without pause. Each move adds an item to `moves`."""
    stop, made_before = threading.Event(), len(moves)

    def play() -> None:
        with site.client() as http:
            table = ApiTable.open(http, "reversi", hard_bots=2)
            seen = table.look(http)
            while not stop.is_set() and seen["status"] == "playing":
                seen = table.advance(http, seen).raise_for_status().json()
                moves.append(seen["version"])

    players = [threading.Thread(target=play) for _ in range(THINKING_TABLES)]
    for player in players:
        player.start()
    try:
        eventually(lambda: len(moves) > made_before)
        yield
    finally:
        stop.set()
        for player in players:
            player.join()


def page_times(http: httpx.Client) -> list[float]:
    return [http.get(PAGE).raise_for_status().elapsed.total_seconds() for _ in range(PAGES_A_ROUND)]


def connections(site: Site, server: psutil.Process) -> int:
    """Each SQLite connection opens the write-ahead log once."""
    if not site.postgres:
        return sum(file.path.endswith(".sqlite3-wal") for file in server.open_files())
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        return len(database.execute(f"SELECT pid {others}").fetchall())


def footprint(site: Site, server: psutil.Process) -> tuple[int, int, int]:
    time.sleep(1)  # for the threads of finished requests to end
    return connections(site, server), server.num_threads(), server.memory_info().rss // 2**20


def delivery_times(http: httpx.Client, tables: list[ApiTable], streams: list[list[socket.socket]]) -> list[float]:
    """From a move's answer until the last stream of its table has heard of it."""
    times = []
    for table, group in zip(tables, streams, strict=True):
        version = table.move(http, Random(0))["version"]
        start = time.perf_counter()
        for stream in group:
            await_version(stream, version)
        times.append(time.perf_counter() - start)
    return times


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def measure(site: Site, count: int) -> None:
    server = psutil.Process(site.serve("--web-only").pid)
    times: dict[str, list[float]] = {"idle": [], "streams open": [], "streams open, bots thinking": []}
    moves: list[int] = []
    with site.client() as http:
        tables = [ApiTable.open(http, "checkers") for _ in range(count // STREAMS_A_TABLE)]
        page_times(http)
        before = footprint(site, server)
        with open_streams(site, tables):
            during = footprint(site, server)
        for _ in range(ROUNDS):  # in turns, so that a busy moment of the machine weighs on all three alike
            times["idle"] += page_times(http)
            with open_streams(site, tables):
                times["streams open"] += page_times(http)
                with thinking_bots(site, moves):
                    times["streams open, bots thinking"] += page_times(http)
        with open_streams(site, tables) as streams:
            delivery = delivery_times(http, tables, streams)
    print(f"{len(tables) * STREAMS_A_TABLE} streams on {'PostgreSQL' if site.postgres else 'SQLite'}")
    for name, without, among in zip(("database connections", "threads", "memory, MB"), before, during, strict=True):
        print(f"  {name}: {without} without streams, {among} with")
    print(f"  a move reaches its streams: median {statistics.median(delivery):.3f} s, p95 {p95(delivery):.3f} s")
    print(f"The game page, against its idle self ({len(moves)} hard moves were made)")
    for name, each in times.items():
        median, idle = statistics.median(each), statistics.median(times["idle"])
        print(
            f"  {name}: median {1000 * median:.1f} ms, x{median / idle:.2f}; p95 x{p95(each) / p95(times['idle']):.2f}"
        )
    require(during[0] <= before[0] + 1, "The streams hold more than one database connection.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, default=300)
    count = parser.parse_args().streams
    with temporary_site() as site:
        measure(site, count)


if __name__ == "__main__":
    main()
