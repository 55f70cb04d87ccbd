"""A small memory of what was worked out lately."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """Unlike `lru_cache`, it holds on to no arguments, and counts each value by its weight."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._entries: dict[Hashable, tuple[Value, int]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Value], weight: int = 1) -> Value:
        with self._lock:
            entry = self._entries.pop(key, None)
        entry = entry or (make(), weight)
        with self._lock:
            self._entries[key] = entry
            while len(self._entries) > 1 and sum(held for _, held in self._entries.values()) > self._capacity:
                del self._entries[next(iter(self._entries))]
        return entry[0]
