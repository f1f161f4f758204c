"""What the survey tells a student and staff, in the shape of referee's `Remark`."""

from __future__ import annotations

from typing import Protocol

MAX_QUOTE = 200
MAX_REMARKS = 20


class Source(Protocol):
    path: str
    text: str


def remark(path: str, text: str, line: int | None, message: str) -> dict[str, object]:
    lines = text.split("\n")
    quote = lines[line - 1].strip() if line and line <= len(lines) else ""
    return {"file": path, "line": line, "message": message, "quote": quote[:MAX_QUOTE]}


class Remarks:
    def __init__(self) -> None:
        self.notes: list[dict[str, object]] = []
        # What a person should confirm if the work then fails.
        self.guesses: list[dict[str, object]] = []

    def note(self, source: Source, line: int, message: str) -> None:
        if len(self.notes) < MAX_REMARKS:
            self.notes.append(remark(source.path, source.text, line, message))

    def guess(self, source: Source, line: int, message: str) -> None:
        if all(it["file"] != source.path for it in self.guesses):
            self.guesses.append(remark(source.path, source.text, line, message))
