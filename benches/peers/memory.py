"""Samples the memory of a running command from /proc."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

INTERVAL = 0.01


def status_bytes(pid: int, field: str) -> int:
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith(f"{field}:"):
                return int(line.split()[1]) * 1024
    return 0


def own_peak(pid: int) -> int:
    return status_bytes(pid, "VmHWM")


def tree_resident(root: int) -> int:
    """A page that several processes share counts for each."""
    children: dict[int, list[int]] = {}
    for entry in Path("/proc").iterdir():
        if entry.name.isdigit():
            with suppress(OSError):
                after_name = (entry / "stat").read_bytes().rpartition(b")")[2]
                parent = int(after_name.split()[1])
                children.setdefault(parent, []).append(int(entry.name))
    tree = [root]
    for pid in tree:
        tree.extend(children.pop(pid, []))
    return sum(status_bytes(pid, "VmRSS") for pid in tree)


class Peak:
    """The highest reading from `watch` to the end of the `with` block."""

    def __init__(self, read: Callable[[int], int]) -> None:
        self.megabytes = 0.0
        self._read = read
        self._done = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def watch(self, pid: int) -> None:
        threading.Thread(target=self._sample, args=(pid,)).start()

    def _sample(self, pid: int) -> None:
        while not self._done.wait(INTERVAL):
            self.megabytes = max(self.megabytes, self._read(pid) / 1e6)
