"""Speaks referee's protocol for the class `Game` of a file, so that students need not.

Usage: python3 host.py game.py

`new` constructs the class, any other operation calls the method of its
name, and the state is the object's attributes. `IllegalMoveError` is the error `illegal_move`.
"""

import enum
import importlib
import json
import os
import re
import sys
import traceback
from typing import Any

# The state fields that game.yaml declares as grids.
GRIDS = {"board"}

DEEPEST = 6


def plain(value: Any, depth: int = 0) -> Any:
    """A value as JSON can carry it."""
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if isinstance(value, (list, tuple, set, frozenset)) and depth < DEEPEST:
        return [plain(item, depth + 1) for item in value]
    return f"<{type(value).__name__}>"


def describe(game: Any) -> dict[str, Any]:
    """The object's attributes and properties. Those that `GRIDS` names become rows."""
    state = {}
    for name in dir(game):
        if name.startswith("_"):
            continue
        try:
            value = getattr(game, name)
        except Exception:  # noqa: BLE001, S112 - a helper's fault must not hide the fields
            continue
        if not callable(value):
            state[name] = as_rows(plain(value)) if name in GRIDS else plain(value)
    return state


def as_rows(grid: Any) -> Any:
    """A list of lists of cells, in which None and a blank are empty."""
    if not isinstance(grid, list) or not all(isinstance(row, list) for row in grid):
        return grid
    return [
        " ".join("." if cell is None else str(cell).strip() or "." for cell in row)
        for row in grid
    ]


def kind_of(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return "unsupported_operation"
    name = re.sub(r"(?<=.)(Error|Exception)$", "", type(error).__name__)
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def main() -> None:
    # The student's own input() and print() must not touch the protocol.
    requests, replies = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = open(os.devnull), sys.stderr  # noqa: SIM115
    folder, file = os.path.split(os.path.abspath(sys.argv[1]))
    sys.path.insert(0, folder)
    module = importlib.import_module(file.removesuffix(".py"))
    game = None
    for line in requests:
        request = json.loads(line)
        op, args = request["op"], request["args"]
        reply = {"id": request["id"]}
        try:
            if op == "new":
                game = module.Game(*args)
                reply["ok"] = None
                reply["read_ahead"] = True
            elif op == "state":
                reply["ok"] = describe(game)
            elif hasattr(game, op):
                reply["ok"] = plain(getattr(game, op)(*args))
            else:
                raise NotImplementedError(f"Game has no method {op}")
        except Exception as error:  # noqa: BLE001 - every exception is an answer
            frames = traceback.extract_tb(error.__traceback__)[:0:-1]
            reply["error"], reply["message"] = kind_of(error), str(error)
            reply["trace"] = "".join(
                f"at {frame.name}({os.path.basename(frame.filename)}:{frame.lineno})\n"
                for frame in frames[:DEEPEST]
            )
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
