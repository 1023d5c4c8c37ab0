"""Runs an evaluator in a process of its own, so that one which crashes can be reported."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress

from pokereval._base.errors import PokerError, quoted
from pokereval._bench.adapters import NoAnswer, adapter_of, cause_of, importing_from_here
from pokereval._bench.workloads import WORKLOADS, Hands, Workload

# Not multiprocessing, which would run the caller's main script again.
_CHILD = "import sys; sys.path[:] = sys.argv[3:]; from pokereval._bench.isolation import serve; serve(*sys.argv[1:3])"
_Reply = tuple[object, float] | str  # the answers and their seconds, or why there are none


class Crash(NoAnswer):
    """The evaluator's process ended, which is never a way to decline."""


def serve(name: str, per_hand: str) -> None:
    """Reply to each request. One without a workload only loads the evaluator."""
    replies, adapter = os.fdopen(os.dup(1), "wb"), None
    os.dup2(2, 1)  # what the evaluator prints must not mix with the replies
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            workload, rows = pickle.load(sys.stdin.buffer)
            try:
                adapter = adapter or adapter_of(name, per_hand == "True")
                reply = pickle.dumps(adapter.timed(WORKLOADS[workload], rows) if workload else (None, 0.0))
            except (Exception, SystemExit) as error:
                reply = pickle.dumps(cause_of(error) if adapter else str(error))
            replies.write(reply)
            replies.flush()


class Isolated:
    """Stands in for the adapter of a named evaluator. The process is started when needed, and again after a crash."""

    version = ""

    def __init__(self, name: str, where: str, per_hand: bool) -> None:
        self.name, self._command = name, [sys.executable, "-c", _CHILD, where, str(bool(per_hand)), *map(str, sys.path)]
        self._where = where
        self._process: subprocess.Popen[bytes] | None = None

    def _ask(self, workload: str | None, rows: Hands | None) -> tuple[object, float]:
        process = self._process = self._process or subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert process.stdin and process.stdout
        try:
            pickle.dump((workload, rows), process.stdin)
            process.stdin.flush()
            with importing_from_here():  # answers may be of the evaluator's own classes
                reply: _Reply = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
            self.close()
            raise Crash(f"its process ended with status {process.returncode}") from None
        if isinstance(reply, str):
            raise NoAnswer(reply)
        return reply

    def load(self) -> None:
        try:
            self._ask(None, None)
        except Crash as error:
            raise PokerError(f"cannot load {quoted(self._where, 200)}: {error}") from None
        except NoAnswer as error:
            raise PokerError(str(error)) from None

    def timed(self, workload: Workload, rows: Hands) -> tuple[object, float]:
        return self._ask(workload.name, rows.copy())

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
