"""Many files on all cores.

The caller starts reading at once, and helper processes join it only if the work lasts, so nobody
waits for one to start. They are plain interpreters: `multiprocessing` would run an unguarded script
again, and a fork is not safe beside threads. Whatever a helper fails at, the caller reads itself.
"""

import contextlib
import functools
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future
from pathlib import Path, PurePath
from typing import Any

from lsalab.readers.formats import HTML, MARKDOWN, RST
from lsalab.readers.inputs import Input
from lsalab.readers.remembered import Outcome, remembered

# Plain text and tables take about as long to send back as to read.
_SLOW_FORMATS = (".pdf", ".docx", ".odt", ".pptx", ".epub", ".rtf", *HTML, *MARKDOWN, *RST)
_PATIENCE_SECONDS = 0.05
# With less than this to read, the work would be done before a helper was ready.
_BYTES_PER_HELPER = 300_000
_SERVE = "from lsalab.readers.parallel import serve; serve()"


def read_all(inputs: Sequence[Input]) -> Generator[Outcome, None, None]:
    """Each input's outcome, in order."""
    slow = {at: each for at, each in enumerate(inputs) if _is_slow(each)}
    if not slow:
        yield from map(Input.read, inputs)
        return
    with contextlib.closing(_Team(slow)) as team:
        for place, each in enumerate(inputs):
            yield team.outcome(place) if place in slow else each.read()


def _is_slow(each: Input) -> bool:
    is_file = isinstance(each.content, Path | bytes)
    return is_file and PurePath(each.name).suffix.lower() in _SLOW_FORMATS


def _cores() -> int:
    """One in a pool's worker, whose fellows have the other cores."""
    pools = sys.modules.get("multiprocessing")
    if pools and pools.parent_process():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _size(each: Input) -> int:
    try:
        return len(each.content) if isinstance(each.content, bytes) else each.content.stat().st_size
    except OSError:
        return 0


class _Team:
    def __init__(self, inputs: dict[int, Input]) -> None:
        self._inputs, self._waiting = inputs, deque(inputs)
        self._futures: dict[int, Future[Outcome | None]] = {place: Future() for place in inputs}
        self._processes: list[subprocess.Popen[bytes]] = []
        worth = sum(map(_size, inputs.values())) // _BYTES_PER_HELPER
        for _ in range(min(_cores() - 1, len(inputs) - 1, worth)):
            threading.Thread(target=self._help, daemon=True).start()

    def outcome(self, place: int) -> Outcome:
        """While a helper has this one, read ahead."""
        while not self._futures[place].done() and (taken := self._take()) is not None:
            self._futures[taken].set_result(remembered(self._inputs[taken], Input.read))
        return self._futures[place].result() or remembered(self._inputs[place], Input.read)

    def close(self) -> None:
        self._waiting.clear()
        for process in self._processes:
            process.kill()

    def _take(self) -> int | None:
        with contextlib.suppress(IndexError):
            return self._waiting.popleft()
        return None

    def _help(self) -> None:
        time.sleep(_PATIENCE_SECONDS)
        if not self._waiting:
            return
        taken = None
        try:
            with contextlib.suppress(OSError, EOFError, pickle.PickleError), _start() as helper:
                self._processes.append(helper)
                assert helper.stdout
                pickle.load(helper.stdout)  # it is ready
                ask = functools.partial(_ask, helper)
                while (taken := self._take()) is not None:
                    self._futures[taken].set_result(remembered(self._inputs[taken], ask))
        finally:
            if taken is not None:
                self._futures[taken].set_result(None)


def _start() -> "subprocess.Popen[bytes]":
    # With -P it imports from where this process does, and not from the user's folder.
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _SERVE],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
    )


def _ask(helper: Any, each: Input) -> Outcome:
    _send(each, helper.stdin)
    return pickle.load(helper.stdout)


def _send(message: Any, pipe: Any) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> None:
    """A helper's life: read each input that arrives, until there are no more."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Whatever a library prints must not reach the answers.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    _send(None, answers)
    with contextlib.suppress(EOFError):
        while True:
            _send(pickle.load(sys.stdin.buffer).read(), answers)
