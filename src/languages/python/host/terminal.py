"""The student's standard streams. None of them touches the protocol."""

from __future__ import annotations

import io
import posix
import sys

from channel import write_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_PRINTED = 128 * 1024


class Device(io.BufferedIOBase):
    """A stream that outlives `close`, since the next call needs it too."""

    name = "<terminal>"

    def close(self) -> None:
        pass


class Keyboard(Device):
    def __init__(self) -> None:
        self.typed = io.BytesIO()

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def read(self, size: int | None = -1, /) -> bytes:
        return self.typed.read(size)

    def read1(self, size: int = -1, /) -> bytes:
        return self.typed.readline(size)


class Screen(Device):
    """Passes each line on at once, so that it is in the report even after a hang."""

    def __init__(self, room: int) -> None:
        self.descriptor = posix.dup(2)
        self.room = room
        self.kept = bytearray()
        self.is_muted = True
        self.is_shown = True

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any, /) -> int:
        if not self.is_muted:
            self.kept += data[: self.room - len(self.kept)]
            if self.is_shown:
                write_all(self.descriptor, data)
        return len(data)


def as_text(device: Any) -> io.TextIOWrapper:
    return io.TextIOWrapper(device, "utf-8", "replace", line_buffering=True)


class Terminal:
    def __init__(self) -> None:
        self.keyboard = Keyboard()
        self.out, self.err = Screen(MAX_PRINTED), Screen(0)
        self.has_input = False
        self.connect()
        self.mute()

    def connect(self) -> None:
        # These last from call to call, since a module may keep `sys.stdin.readline`.
        self.streams = [as_text(it) for it in (self.keyboard, self.out, self.err)]

    def open(self, lines: list[str], is_shown: bool = True) -> None:
        """Starts a call, undoing whatever the last one did to the streams."""
        if lines or self.has_input:
            self.drop_unread_input()
            self.keyboard.typed = io.BytesIO(
                "".join(f"{it}\n" for it in lines).encode()
            )
            self.has_input = bool(lines)
        sys.stdin, sys.stdout, sys.stderr = self.streams
        self.out.is_muted = self.err.is_muted = False
        self.out.is_shown = self.err.is_shown = is_shown

    def drop_unread_input(self) -> None:
        try:
            self.streams[0].read()
        except ValueError:
            self.connect()

    def mute(self) -> None:
        """Drops what is printed until the next call, such as during an import."""
        self.open([])
        self.out.is_muted = self.err.is_muted = True

    def flush(self) -> None:
        try:
            self.streams[1].flush()
            self.streams[2].flush()
        except ValueError:
            # The student's code has detached one.
            self.connect()

    def printed(self) -> str:
        self.flush()
        if not self.out.kept:
            return ""
        text = self.out.kept.decode(errors="replace")
        self.out.kept.clear()
        return text
