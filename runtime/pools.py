"""Small pools of low-priority processes, for work that would starve a web process's other threads."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

from django.conf import settings

P = ParamSpec("P")
R = TypeVar("R")

NICENESS = 15


class PoolUnavailable(Exception):
    """The queue is full, the work took too long, or its process died."""


class Pool:
    """Starts its processes on first use. Functions and their arguments travel by pickle, and need no Django."""

    def __init__(self, *, processes: int, waiting: int, timeout: float) -> None:
        self._processes = processes
        self._places = threading.BoundedSemaphore(processes + waiting)
        self._timeout = timeout
        self._lock = threading.Lock()
        self._executor: ProcessPoolExecutor | None = None

    def run(self, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        if not settings.PROCESS_POOLS:
            return function(*args, **kwargs)
        from runtime.waiting import release_connection  # the pool's own processes load this module, and need no Django

        release_connection()
        if not self._places.acquire(blocking=False):
            raise PoolUnavailable("the queue is full")
        executor = self._started()
        try:
            future = executor.submit(function, *args, **kwargs)
            try:
                return future.result(self._timeout)
            except TimeoutError as error:
                future.cancel()
                raise PoolUnavailable("the work took too long") from error
        except BrokenProcessPool as error:
            self._forget(executor)
            raise PoolUnavailable("a process died") from error
        finally:
            self._places.release()

    def _started(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._executor is None:
                context = multiprocessing.get_context("spawn")
                self._executor = ProcessPoolExecutor(self._processes, context, initializer=_join_pool)
            return self._executor

    def _forget(self, executor: ProcessPoolExecutor) -> None:
        with self._lock:
            if self._executor is executor:
                self._executor = None


def _join_pool() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    follow_parent()


def follow_parent() -> None:
    """In a child process: give way to the web server, and end when the parent does, even by `kill -9`."""
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    if parent := multiprocessing.parent_process():

        def exit_with_parent() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=exit_with_parent, daemon=True).start()
