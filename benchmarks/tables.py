"""A table played through the API of a running site, for benchmarks and tests."""

from dataclasses import dataclass
from typing import Any, Self

import httpx

Seen = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Remote:
    http: httpx.Client
    id: str
    tokens: list[str | None]

    @classmethod
    def open(cls, http: httpx.Client, game: str, seats: list[str], **options: int | bool) -> Self:
        answer = http.post("/api/v1/tables/", json={"game": game, "seats": seats, "options": options})
        return cls(http, **answer.raise_for_status().json())

    @property
    def stream_path(self) -> str:
        return f"/events/tables/{self.id}/"

    def see(self, seat: int | None = None) -> Seen:
        return dict(self.http.get(f"/api/v1/tables/{self.id}/", headers=self._token(seat)).raise_for_status().json())

    def see_as_mover(self) -> Seen:
        return self.see(self.see()["to_move"])

    def move(self, seen: Seen, move: str) -> httpx.Response:
        body = {"version": seen["version"], "move": move}
        return self.http.post(f"/api/v1/tables/{self.id}/moves/", json=body, headers=self._token(seen["seat"]))

    def advance(self, seen: Seen) -> httpx.Response:
        return self.http.post(f"/api/v1/tables/{self.id}/advance/", json={"version": seen["version"]})

    def step(self) -> Seen:
        """One move by whoever has the turn."""
        seen = self.see_as_mover()
        answer = self.move(seen, seen["legal_moves"][-1]) if seen["legal_moves"] else self.advance(seen)
        return dict(answer.raise_for_status().json())

    def _token(self, seat: int | None) -> dict[str, str]:
        token = None if seat is None else self.tokens[seat]
        return {"X-Seat-Token": token} if token else {}
