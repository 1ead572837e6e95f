"""Running batches on all cores, in order and in constant memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice

from threadpoolctl import threadpool_limits

from ..models.threads import core_count
from .items import Document, Item, JobError, Outcome

Batch = list[tuple[int, Item]]

# About a quarter of a second's work. Each item counts for something, so that empty ones fill a batch too.
_BATCH_CHARACTERS = 3000
_ITEM_CHARACTERS = 30
_BATCHES_PER_WORKER = 4
# A job of fewer characters is over before workers would pay for their start.
_SMALL_JOB = 20_000


def run_in_order(
    work: Callable[[Batch], list[Outcome]], items: Iterable[tuple[int, Item]], processes: int | None
) -> Generator[list[Outcome], None, None]:
    """With `processes=None`, a small job stays in this process and any other takes all cores."""
    batches = _batches(items)
    wanted = processes or core_count()
    first = list(islice(batches, max(wanted, _SMALL_JOB // _BATCH_CHARACTERS + 1) if wanted > 1 else 0))
    workers = min(wanted, len(first))
    is_small = processes is None and sum(_size(item) for batch in first for _, item in batch) < _SMALL_JOB
    # BLAS's threads gain nothing on the heads, and their number could change a score's last digit.
    with threadpool_limits(1, "blas"):
        if workers < 2 or is_small:
            yield from map(work, chain(first, batches))
        else:
            yield from _in_workers(work, chain(first, batches), workers)


def _in_workers(
    work: Callable[[Batch], list[Outcome]], batches: Iterable[Batch], count: int
) -> Iterator[list[Outcome]]:
    others = set(multiprocessing.active_children())
    pending: deque[Future[list[Outcome]]] = deque()
    with ProcessPoolExecutor(count, initializer=_start_worker) as pool:
        try:
            for batch in batches:
                pending.append(pool.submit(work, batch))
                while pending and (len(pending) >= count * _BATCHES_PER_WORKER or pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool:
            raise JobError(
                "A worker was killed, perhaps for lack of memory. Try fewer --processes."
            ) from None
        except BaseException:
            # The pool would wait for the batches under way, and one may be a book.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1, "blas")
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """After `kill -9` nobody is left to tell the workers to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _batches(items: Iterable[tuple[int, Item]]) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for number, item in items:
        batch.append((number, item))
        size += _size(item)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _size(item: Item) -> int:
    return _ITEM_CHARACTERS + (len(item.text) if isinstance(item, Document) else 0)
