"""Shares work out among forked processes. These models are too small for threads to keep several cores busy."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_work: list[Callable[[int], Any]] = []  # A forked process inherits it, so that only numbers and results are pickled.


@contextmanager
def workers(work: Callable[[int], Result], cores: int) -> Iterator[Callable[[Iterable[int]], Iterator[Result]]]:
    """Gives a `map` of `work`."""
    with ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), _work.append, (work,)) as pool:
        yield partial(pool.map, _do)


def shared_out(work: Callable[[Item], Result], items: Sequence[Item], cores: int) -> list[Result]:
    with workers(lambda number: work(items[number]), cores) as results_of:
        return list(results_of(range(len(items))))


def _do(number: int) -> Any:
    return _work[-1](number)
