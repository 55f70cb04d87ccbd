"""A busy evening: people at many tables against bots, and a few who ask questions without a pause."""

import asyncio
import ssl
from collections import Counter
from contextlib import suppress
from itertools import cycle
from random import Random
from typing import Any

import httpx

from play.games.protocol import LEVELS
from play.games.registry import playable_games

TABLES = 100
ASKERS = 4
WARM_UP_SECONDS = 15
THINKING_SECONDS = (2.0, 6.0)
BOT_PAUSE_SECONDS = 0.9
QUESTIONS = (
    "What happens in turn {} if I cannot move?",
    "Chi vince se alla mano {} siamo pari?",
    "How are points counted after round {}?",
    "Si può passare il turno con {} punti?",
)

_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # loading them takes longer than a request


def crowd(url: str, seconds: float) -> Counter[str]:
    """What was done in that time, and what failed."""
    done: Counter[str] = Counter()
    asyncio.run(_evening(url, seconds, done))
    return done


async def _evening(url: str, seconds: float, done: Counter[str]) -> None:
    games, levels = cycle(playable_games()), cycle((*LEVELS, "normal", "normal"))
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as people:
            for number in range(TABLES):
                people.create_task(_Person(url, number, done).play(next(games), next(levels)))
            for number in range(ASKERS):
                people.create_task(_Person(url, number, done).ask())


class _Person:
    def __init__(self, url: str, seed: int, done: Counter[str]) -> None:
        self.client = httpx.AsyncClient(base_url=url, timeout=60, trust_env=False, verify=_NO_CERTIFICATES)
        self.rng = Random(seed)
        self.done = done

    async def ask(self) -> None:
        """No question comes twice, so no cache answers."""
        while True:
            question = self.rng.choice(QUESTIONS).format(self.rng.randrange(10**6))
            await self._call("questions", f"games/{self.rng.choice(list(playable_games()))}/ask/", question=question)

    async def play(self, game: str, level: str) -> None:
        await asyncio.sleep(self.rng.uniform(0, WARM_UP_SECONDS / 2))
        seats = ["human"] + [f"bot:{level}"] * (playable_games()[game].rules.players.start - 1)
        while opened := await self._call("tables", "tables/", game=game, seats=seats):
            self.client.headers["X-Seat-Token"] = opened["tokens"][0]
            async with self.client.stream("GET", f"/events/tables/{opened['id']}/") as stream:
                self.done["streams" if stream.is_success else f"failed streams: {stream.status_code}"] += 1
                await self._play_out(f"tables/{opened['id']}/")
            del self.client.headers["X-Seat-Token"]

    async def _play_out(self, path: str) -> None:
        table = (await self.client.get(f"/api/v1/{path}")).raise_for_status().json()
        while table and table["status"] == "playing":
            if table["legal_moves"]:
                await asyncio.sleep(self.rng.uniform(*THINKING_SECONDS))
                move = self.rng.choice(table["legal_moves"])
                table = await self._call("moves", f"{path}moves/", version=table["version"], move=move)
            else:
                await asyncio.sleep(BOT_PAUSE_SECONDS)
                table = await self._call("bots' moves", f"{path}advance/", version=table["version"])

    async def _call(self, what: str, path: str, **body: object) -> Any:
        reply = await self.client.post(f"/api/v1/{path}", json=body)
        self.done[what if reply.is_success else f"failed {what}: {reply.status_code}"] += 1
        return reply.json() if reply.is_success else None
