"""Runs an evaluator in a process of its own, so that one which crashes can be reported."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress

from pokereval._bench.adapters import adapter_of
from pokereval._bench.workloads import WORKLOADS, Hands, Workload

# Not multiprocessing, which would run the caller's main script again.
_CHILD = "import sys; sys.path[:] = sys.argv[3:]; from pokereval._bench.isolation import serve; serve(*sys.argv[1:3])"


class Crash(Exception):
    """Its text says how the evaluator failed."""


def serve(name: str, per_hand: str) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what the evaluator prints must not mix with the replies
    adapter = adapter_of(name, per_hand == "True")
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            workload, rows = pickle.load(sys.stdin.buffer)
            try:
                reply = pickle.dumps(adapter.timed(WORKLOADS[workload], rows))
            except Exception as error:
                reply = pickle.dumps(f"{type(error).__name__}: {error}")
            replies.write(reply)
            replies.flush()


class Isolated:
    """Stands in for the adapter of a named evaluator. The process is started when needed, and again after a crash."""

    version = ""

    def __init__(self, name: str, where: str, per_hand: bool) -> None:
        self.name, self._command = name, [sys.executable, "-c", _CHILD, where, str(bool(per_hand)), *map(str, sys.path)]
        self._process: subprocess.Popen[bytes] | None = None

    def timed(self, workload: Workload, rows: Hands) -> tuple[object, float]:
        process = self._process = self._process or subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert process.stdin and process.stdout
        try:
            pickle.dump((workload.name, rows.copy()), process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
            self.close()
            raise Crash(f"its process ended with status {process.returncode}") from None
        if isinstance(reply, str):
            raise Crash(reply)
        return reply[0], reply[1]

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
