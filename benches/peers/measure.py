"""Runs commands, and measures the CPU and wall time of all that they start."""

from __future__ import annotations

import ctypes
import os
import resource
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
Command = list[str | Path]

PR_SET_CHILD_SUBREAPER = 36
# Variables such as JAVA_TOOL_OPTIONS and PYTHONUNBUFFERED would change what is measured.
ENVIRONMENT = {"LANG": "C.UTF-8"} | {
    name: os.environ[name]
    for name in ("PATH", "HOME", "JAVA_HOME", "TMPDIR")
    if name in os.environ
}


class Invalid(Exception):
    """A side did not do the work that it was given, so its time means nothing."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Invalid(otherwise)


def words(command: Command) -> str:
    return shlex.join(map(str, command))


def run(
    command: Command,
    *,
    exits: Sequence[int] = (0,),
    cwd: Path | None = None,
    env: dict[str, str] | None = None,
    started: Callable[[int], None] = lambda pid: None,
    timeout: float | None = None,
) -> str:
    """Gives all that the command printed. One that is too slow is ended, with `TimeoutExpired`."""
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=ENVIRONMENT | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        started(process.pid)
        try:
            output = process.communicate(timeout=timeout)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            raise
    if process.returncode not in exits:
        ending = f"exited with {process.returncode}"
        raise Invalid(f"`{words(command)}` {ending}:\n{output[-3000:]}")
    return output


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float

    def __add__(self, other: Cost) -> Cost:
        return Cost(self.cpu + other.cpu, self.wall + other.wall)


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.cpu for cost in costs),
        statistics.median(cost.wall for cost in costs),
    )


def alternate(*sides: Callable[[], Cost], baseline_runs: int = 5) -> list[Cost]:
    """The medians of runs in turn. The first side is the baseline, which may run less often."""
    costs: list[list[Cost]] = [[] for _ in sides]
    for turn in range(5):
        for at, side in enumerate(sides):
            if at > 0 or turn < baseline_runs:
                costs[at].append(side())
    return [median(side) for side in costs]


@contextmanager
def one_core() -> Iterator[None]:
    """For this thread and all that it starts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@dataclass(frozen=True)
class Meter:
    """Counts the CPU time of this process's descendants.

    A cgroup counts all of it. `wait4` misses any process that the kernel reaps by itself, as it
    does when a pid namespace ends, so it serves only where no cgroup can be made.
    """

    cgroup: Path | None

    def cpu(self) -> float:
        if self.cgroup is None:
            usage = resource.getrusage(resource.RUSAGE_CHILDREN)
            return usage.ru_utime + usage.ru_stime
        own = time.process_time()
        stat = (self.cgroup / "cpu.stat").read_text().split()
        return int(stat[stat.index("usage_usec") + 1]) / 1e6 - own

    def time(self, work: Callable[[], T]) -> tuple[Cost, T]:
        cpu, start = self.cpu(), time.perf_counter()
        result = work()
        wall = time.perf_counter() - start
        # Orphans come to this process, and their time belongs to this work.
        with suppress(ChildProcessError):
            while True:
                os.wait()
        return Cost(self.cpu() - cpu, wall), result


def own_cgroup() -> Path | None:
    mounts = (line.split() for line in Path("/proc/mounts").read_text().splitlines())
    mount = next((fields[1] for fields in mounts if fields[2] == "cgroup2"), None)
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        if mount and line.startswith("0::/"):
            return Path(mount, line.removeprefix("0::/"))
    return None


@contextmanager
def metering() -> Iterator[Meter]:
    """Meanwhile this process is in a new cgroup below its own, if it may make one."""
    adopts = ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0
    require(adopts, "this process cannot adopt orphans")
    parent = own_cgroup()
    if parent is None or not os.access(parent / "cgroup.procs", os.W_OK):
        yield Meter(None)
        return
    cgroup = parent / f"referee-bench-{os.getpid()}"
    cgroup.mkdir()
    try:
        (cgroup / "cgroup.procs").write_text("0")
        yield Meter(cgroup)
    finally:
        (parent / "cgroup.procs").write_text("0")
        # After Ctrl-C, a process may still be on its way out.
        with suppress(OSError):
            cgroup.rmdir()
