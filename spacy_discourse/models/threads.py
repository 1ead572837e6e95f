"""How many threads a process uses."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# By process, so that forked workers do not inherit their parent's share.
_chosen: dict[int, int | None] = {}


def set_threads(count: int | None) -> None:
    """Let the components use this many threads in this process. `None` restores the default."""
    if count is not None and (not isinstance(count, int) or count < 1):
        raise ValueError(f"The number of threads must be a whole number from 1, or None, not {count!r}.")
    _chosen[os.getpid()] = count


def thread_count() -> int:
    """A worker of `multiprocessing` takes one core, unless it is told otherwise itself."""
    return _chosen.get(os.getpid()) or (1 if multiprocessing.parent_process() else core_count())


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def side_by_side(
    work: Callable[[Job], Result], jobs: Sequence[Job], threads: int | None = None
) -> list[Result]:
    """For work that releases the GIL. The threads end with the call, so none is there at a fork."""
    if len(jobs) < 2 or (threads := threads or thread_count()) < 2:
        return [work(job) for job in jobs]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, jobs))


class _OneBlasThread:
    """BLAS's threads gain nothing on the heads, spin on the encoder's cores, and change last digits.

    The limit is the whole process's, so the last thread to leave lifts it.
    """

    def __init__(self) -> None:
        self._lock, self._users = threading.Lock(), 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._before = [
                    (blas, count) for blas in _blas_libraries() if (count := blas.num_threads) > 1
                ]
                for blas, _ in self._before:
                    blas.set_num_threads(1)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                for blas, count in self._before:
                    blas.set_num_threads(count)


one_blas_thread = _OneBlasThread()


@cache
def _blas_libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers
