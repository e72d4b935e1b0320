"""Running a command under a clock."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class CommandError(Exception):
    """A command failed, or printed no answer."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    output: str


@dataclass(frozen=True)
class Stopwatch:
    runs: int
    timeout: float
    threads: int

    def repeat(self, *command: str | Path) -> list[Run]:
        """The runs up to the first that times out."""
        runs: list[Run] = []
        while len(runs) < self.runs and (run := self._run(command)):
            runs.append(run)
        return runs

    def _run(self, command: Sequence[str | Path]) -> Run | None:
        environment = os.environ | {"OMP_NUM_THREADS": str(self.threads)}
        with tempfile.TemporaryFile("w+") as log:
            began = time.perf_counter()
            child = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
            alarm = threading.Timer(self.timeout, child.kill)
            alarm.start()
            try:
                # Unlike Popen.wait, this reports the memory of this one child.
                _, status, usage = os.wait4(child.pid, 0)
                seconds = time.perf_counter() - began
                child.returncode = os.waitstatus_to_exitcode(status)
            finally:
                alarm.cancel()
                child.kill()
            log.seek(0)
            output = log.read()
        if seconds >= self.timeout:
            return None
        if child.returncode != 0:
            raise CommandError(f"{command[0]} ended with status {child.returncode}: {output[-500:]}")
        return Run(seconds, usage.ru_maxrss * MAXRSS_BYTES, output)
