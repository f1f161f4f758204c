"""Turns an operation and its arguments into a call of the student's code."""

from __future__ import annotations

import sys

from absent import Unavailable
from channel import quote
from loader import Loader
from members import NONE, Missing, call, field, find, title
from values import Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Calls:
    def __init__(self, loader: Loader, hello: dict[str, Any]) -> None:
        self.loader = loader
        self.class_name: str | None = hello["class"]
        self.fields: dict[str, bool] = hello["fields"]
        self.operations: dict[str, dict[str, Any]] = hello.get("operations", {})
        self.routes: dict[str, tuple[str, list[str], bool]] = {}
        self.game: object = None

    def answer(self, op: str, args: list[Any]) -> str:
        """The result as JSON."""
        if op == "state":
            return self.state()
        if op == "new":
            self.start(self.operations.get(op, {}).get("method"), args)
            return "null"
        name, further, is_helper = self.routes.get(op) or self.route(op)
        owners = self.owners()
        result = self.invoke(owners if is_helper else owners[:1], name, args)
        for name in further:
            result = None if result is None else field(result, name)
        return "null" if result is None else Writer().whole(result)

    def route(self, op: str) -> tuple[str, list[str], bool]:
        """The function to call, the members to read after it, and whether it is a helper."""
        first, *further = op.split(".")
        about = self.operations.get(first, {})
        self.routes[op] = about.get("method", first), further, "helper" in about
        return self.routes[op]

    def owners(self) -> list[object]:
        """Where a name may be found, from the game outwards."""
        if self.class_name is None:
            return [self.loader.main]
        if self.game is None:
            return [self.main_class(self.class_name), self.loader.main]
        return [self.game, self.loader.main]

    def main_class(self, name: str) -> object:
        found = getattr(self.loader.main, name, None)
        if not callable(found):
            raise Unavailable(f"{title(self.loader.main)} has no class `{name}`")
        return found

    def start(self, factory: str | None, args: list[Any]) -> None:
        self.game = None
        if factory is not None:
            self.game = self.invoke(self.owners(), factory, args)
        elif self.class_name is not None:
            self.game = call(self.main_class(self.class_name), self.class_name, args)

    def invoke(self, owners: list[object], name: str, args: list[Any]) -> object:
        for owner in owners:
            member = find(owner, name)
            if callable(member):
                return call(member, name, args)
            if member is not NONE:
                if not args and isinstance(getattr(type(owner), name, None), property):
                    return member
                what = f"a value of type {type(member).__name__}"
                raise Missing(f"`{name}` of {title(owner)} is {what}, not a function")
        kind = "function" if self.class_name is None else "method"
        raise Missing(f"{title(owners[0])} has no {kind} `{name}`")

    def state(self) -> str:
        owner, writer, pairs = self.owners()[0], Writer(uses_up=False), []
        for name, is_grid in self.fields.items():
            try:
                value = field(owner, name)
            except Missing:
                # referee names the field if a scenario asks for it.
                continue
            text = writer.grid(value) if is_grid else writer.whole(value)
            pairs.append(f"{quote(name)}:{text}")
        return "{" + ",".join(pairs) + "}"

    def build(self, value: Any, is_key: bool = False) -> Any:
        """An argument as Python has it. A key, or a set's item, must be hashable."""
        if isinstance(value, str):
            # Students write `cell is X`, which holds for the literals of their own tests.
            return sys.intern(value)
        if isinstance(value, list):
            items = [self.build(item, is_key) for item in value]
            return tuple(items) if is_key else items
        if not isinstance(value, dict):
            return value
        tag = value.get("@")
        if tag == "enum":
            return self.constant(value["class"], value["name"])
        if tag == "set":
            items = self.build(value["items"], True)
            return frozenset(items) if is_key else set(items)
        if tag == "tuple":
            items = self.build(value["items"], is_key)
            name = value.get("class")
            return call(self.any_class(name), name, items) if name else tuple(items)
        pairs = value["items"] if tag == "map" else value.items()
        return {self.build(key, True): self.build(item) for key, item in pairs}

    def any_class(self, name: str) -> Any:
        """A class that an argument names, in any module of the work."""
        module, _, simple = name.rpartition(".")
        modules = [module] if module in self.loader.modules else []
        owners = [
            *map(self.loader.module, modules),
            *self.owners(),
            *self.loader.loaded,
        ]
        for owner in owners:
            found = getattr(owner, simple, None)
            if callable(found):
                return found
        for other, (_, code, _) in self.loader.modules.items():
            if simple in code.co_names and hasattr(self.loader.module(other), simple):
                return getattr(self.loader.module(other), simple)
        raise Missing(f"{title(self.loader.main)} has no class `{name}`")

    def constant(self, class_name: str, word: str) -> object:
        for spelling in (word, word.upper()):
            found = getattr(self.any_class(class_name), spelling, NONE)
            if found is not NONE:
                return found
        raise Missing(f"{class_name} has no constant `{word}`")
