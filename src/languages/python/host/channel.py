"""Requests and replies, on descriptors that a student's code does not know."""

from __future__ import annotations

import _json
import posix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

REQUESTS, REPLIES = 100, 101


class Dialect:
    """The settings that the scanner behind `json` asks for."""

    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


def quote(text: str) -> str:
    """A string as JSON. Half of a surrogate pair, which referee cannot read, is `?`."""
    if not text.isascii():
        text = text.encode(errors="replace").decode()
    return _json.encode_basestring_ascii(text)


def write_all(descriptor: int, data: bytes) -> None:
    while (written := posix.write(descriptor, data)) < len(data):
        data = data[written:]


class Channel:
    def __init__(self) -> None:
        posix.dup2(0, REQUESTS, inheritable=False)
        posix.dup2(1, REPLIES, inheritable=False)
        empty, its_other_end = posix.pipe()
        posix.dup2(empty, 0)
        posix.dup2(2, 1)
        posix.close(empty)
        posix.close(its_other_end)

    def requests(self) -> Iterator[dict[str, Any]]:
        dialect: Any = Dialect
        scan = _json.make_scanner(dialect)
        with open(REQUESTS, "rb") as lines:
            for line in lines:
                yield scan(line.decode(), 0)[0]

    def reply(self, number: int, keys: str) -> None:
        write_all(REPLIES, f'{{"id":{number},{keys}}}\n'.encode())
