"""Runs a student's modules as a protocol program.

A process is started for each submission, so the host imports nothing that is slow
to load. `json`, `re`, `os` and `typing` together would triple the cost of a start.
"""

from __future__ import annotations

import gc
import posix
import sys

import faults
from absent import Absent
from calls import Calls
from channel import Channel, quote
from example import Example
from loader import Loader
from ran import Ran
from terminal import Terminal
from values import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOTHING = '"ok":null'
# The printed text and the result together stay below the longest reply.
MAX_PRINTED_JSON = 300_000


class Host:
    def __init__(self, hello: dict[str, Any]) -> None:
        self.terminal = Terminal()
        self.loader = Loader(hello["code"], hello["path"])
        self.calls = Calls(self.loader, hello)
        self.errors: list[str] = hello["errors"]
        operations = self.calls.operations.items()
        self.keeps = {op: it["keeps"] for op, it in operations if "keeps" in it}
        # After a fatal error, what was sent ahead is not carried out.
        self.is_over = False
        self.ran = Ran()

    def begin(self) -> None:
        self.terminal.mute()
        self.calls.game = None
        self.loader.forget()
        self.is_over = False
        self.ran.begin_scenario()

    def example(self, request: dict[str, Any]) -> str:
        """The code as JSON, which is null if it cannot be written."""
        try:
            self.begin()
            self.loader.load()
            return quote(Example(self.calls).write(request))
        except BaseException:  # noqa: BLE001 - the student's code may raise anything
            return "null"

    def play(self, op: str, args: list[Any], lines: list[str]) -> str:
        """Makes one call, and gives the reply's keys as JSON."""
        kept: dict[int, str] = {}
        if not self.ran.begin_call(reads_state=op[0] == "?" or op == "state"):
            return NOTHING
        try:
            if self.loader.main is None:
                self.terminal.mute()
                self.loader.load()
                self.terminal.flush()
            self.terminal.open(lines, is_shown=op[0] != "?")
            op = op.removeprefix("?")
            for at, arg in enumerate(args):
                if type(arg) is not int:
                    args[at] = self.calls.build(arg)
            if op in self.keeps:
                kept = {at: fingerprint(args[at]) for at in self.keeps[op]}
            reply = '"ok":' + self.calls.answer(op, args)
            if Absent.first_use is not None:
                raise Absent.first_use
        except BaseException as error:  # noqa: BLE001 - every exception is an answer
            reply = self.refuse(error)
        if kept:
            changed = [at for at in kept if fingerprint(args[at]) != kept[at]]
            reply += f',"changed":{changed}' if changed else ""
        printed = self.terminal.printed()
        if printed:
            text = quote(printed)
            if len(text) > MAX_PRINTED_JSON:
                text = quote(printed[: MAX_PRINTED_JSON // 12])
            reply += ',"printed":' + text
        return reply

    def refuse(self, error: BaseException) -> str:
        if isinstance(error, MemoryError):
            # What filled the memory must go before there is room to say so.
            error.__traceback__ = None
            self.begin()
        keys = faults.describe(error, self.errors, self.loader)
        self.is_over = keys["error"] in faults.FATAL
        pairs = ",".join(f'"{key}":{quote(text)}' for key, text in keys.items())
        return pairs + (',"lacked_input":true' if isinstance(error, EOFError) else "")


def hide_own_modules() -> None:
    """Frees the names of the host's modules, which a student may use too."""
    folder = sys.path.pop(0)
    for name, module in list(sys.modules.items()):
        if name != "__main__" and str(getattr(module, "__file__", "")).startswith(
            folder
        ):
            del sys.modules[name]


def main() -> None:
    hide_own_modules()
    channel = Channel()
    requests = channel.requests()
    for hello in requests:
        host = Host(hello["args"][0])
        channel.reply(hello["id"], NOTHING + ',"read_ahead":true')
        break
    # The host and the libraries stay to the end, so no collection need look at them.
    gc.freeze()
    for request in requests:
        reply = NOTHING
        if request["op"] == "@begin":
            host.begin()
        elif request["op"] == "@ran":
            reply = '"ok":' + host.ran.take()
        elif request["op"] == "@try":
            host.ran.choose(request["args"][0])
        elif request["op"] == "@example":
            reply = '"ok":' + host.example(request["args"][0])
        elif not host.is_over:
            reply = host.play(request["op"], request["args"], request.get("input", []))
        channel.reply(request["id"], reply)
    # A student's threads and exit handlers must not keep the process alive.
    posix._exit(0)
