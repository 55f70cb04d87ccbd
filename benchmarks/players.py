"""Players that sit at a running site's tables through its API."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, Self

import httpx


@dataclass(frozen=True, slots=True)
class ApiTable:
    """A table where every seat is a person, and this object holds all their tokens."""

    id: str
    tokens: list[str]

    @classmethod
    def open(cls, client: httpx.Client, game: str = "deuce", players: int = 2) -> Self:
        body = {"game": game, "seats": ["human"] * players}
        return cls(**client.post("/api/v1/tables/", json=body).raise_for_status().json())

    def look(self, client: httpx.Client, seat: int | None = None) -> Any:
        headers = {} if seat is None else {"X-Seat-Token": self.tokens[seat]}
        return client.get(f"/api/v1/tables/{self.id}/", headers=headers).raise_for_status().json()

    def move(self, client: httpx.Client, rng: Random) -> Any:
        """Make any legal move, and give the table as the server acknowledged it."""
        seat = self.look(client)["to_move"]
        table = self.look(client, seat)
        body = {"version": table["version"], "move": rng.choice(table["legal_moves"])}
        moved = client.post(f"/api/v1/tables/{self.id}/moves/", json=body, headers={"X-Seat-Token": self.tokens[seat]})
        return moved.raise_for_status().json()

    @contextmanager
    def watch(self, client: httpx.Client) -> Iterator[Iterator[int]]:
        """The versions that the table's stream announces, the present one first."""
        with client.stream("GET", f"/events/tables/{self.id}/") as stream:
            lines = stream.raise_for_status().iter_lines()
            yield (int(line.removeprefix("data: ")) for line in lines if line.startswith("data: "))
