"""Writes a failure as Python that a student can run. docs/hosts.md has the request."""

from __future__ import annotations

import builtins

from calls import Calls
from members import Missing, find_field, spellings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# With fewer calls of one function in a row, a loop would be no shorter.
SHORTEST_LOOP = 3


class Example:
    def __init__(self, calls: Calls) -> None:
        self.calls = calls
        self.module = calls.loader.main_name
        self.game = "the_game" if self.module == "game" else "game"
        self.imports = {self.module}
        self.lines: list[str] = []

    def write(self, request: dict[str, Any]) -> str:
        *earlier, last = request["calls"]
        while earlier:
            run = earlier[:1]
            for later in earlier[1:]:
                if not self.can_share_a_loop(run[0], later):
                    break
                run.append(later)
            run = run if len(run) >= SHORTEST_LOOP else run[:1]
            self.make(run)
            earlier = earlier[len(run) :]
        self.check(last, request["check"])
        return "\n".join([f"import {', '.join(sorted(self.imports))}", *self.lines])

    def can_share_a_loop(self, first: dict[str, Any], later: dict[str, Any]) -> bool:
        is_plain = all(not it["refused"] and not it["input"] for it in (first, later))
        return is_plain and first["op"] == later["op"] != "new"

    def make(self, run: list[dict[str, Any]]) -> None:
        """Adds one call that leads up to the failure, or a loop of several."""
        first = run[0]
        if len(run) > 1:
            each = ", ".join(self.tuple_of(it["args"]) for it in run)
            self.lines += [
                f"for args in [{each}]:",
                f"    {self.function(first)}(*args)",
            ]
        elif first["refused"]:
            self.imports.add("contextlib")
            call = self.call(first)
            self.lines.append(f"with contextlib.suppress(Exception): {call}")
        elif call := self.call(first):
            self.lines.append(call)

    def function(self, step: dict[str, Any]) -> str:
        about = self.calls.operations.get(step["op"], {})
        if step["op"] == "new" and "method" not in about:
            name = self.calls.class_name
            return f"{self.module}.{name}" if name else ""
        name = about.get("method", step["op"])
        owner = self.calls.owners()[0]
        name = next(it for it in spellings(name) if hasattr(owner, it))
        if self.calls.class_name is None:
            return f"{self.module}.{name}"
        if step["op"] == "new":
            return f"{self.module}.{self.calls.class_name}.{name}"
        return f"{self.game}.{name}"

    def call(self, step: dict[str, Any], args: list[str] | None = None) -> str:
        """The call as a statement. It is empty for the `new` of a module of functions."""
        if step["input"]:
            self.imports |= {"io", "sys"}
            typed = "".join(line + "\n" for line in step["input"])
            self.lines.append(f"sys.stdin = io.StringIO({typed!r})")
        function = self.function(step)
        call = f"{function}({', '.join(args or map(self.value, step['args']))})"
        if step["op"] != "new":
            return call
        if not step["refused"] and not step.get("is_wrong"):
            # Only an object can say what its fields are called.
            self.calls.answer("new", [self.calls.build(it) for it in step["args"]])
        return f"{self.game} = {call}" if function else ""

    def check(self, step: dict[str, Any], check: dict[str, Any]) -> None:
        """Adds the last call, and what fails unless that goes as it should."""
        step["is_wrong"] = "field" not in check
        if "throws" in check:
            self.expect_exception(self.call(step), check["throws"])
        elif "prints" in check:
            self.imports |= {"contextlib", "io"}
            call, holds = self.call(step), "in" if check["is_there"] else "not in"
            self.lines += [
                f"with contextlib.redirect_stdout(io.StringIO()) as printed: {call}",
                f"assert {check['prints']!r} {holds} printed.getvalue()",
            ]
        elif "keeps" in check:
            args = [self.value(it) for it in step["args"]]
            before, args[check["keeps"]] = args[check["keeps"]], "given"
            self.lines.append(f"given = {before}")
            self.lines += [self.call(step, args), f"assert given == {before}"]
        elif "field" in check:
            self.make([step])
            name, _ = find_field(self.calls.owners()[0], check["field"])
            owner = self.game if self.calls.class_name else self.module
            path = "".join(f"[{at}]" for at in check["path"])
            self.compare(f"{owner}.{name}{path}", check)
        elif "is" in check or "is_not" in check:
            self.compare(self.call(step), check)
        else:
            self.lines.append(self.call(step))

    def expect_exception(self, call: str, names: list[str]) -> None:
        found = [self.exception(name) for name in names] or ["Exception"]
        caught = found[0] if len(found) == 1 else f"({', '.join(found)})"
        what = " or ".join(names) or "an exception"
        self.lines += [
            f"try: {call}",
            f"except {caught}: pass",
            f"else: raise AssertionError({'should raise ' + what!r})",
        ]

    def exception(self, name: str) -> str:
        if hasattr(self.calls.loader.main, name):
            return f"{self.module}.{name}"
        if not hasattr(builtins, name):
            raise Missing(name)
        return name

    def compare(self, found: str, check: dict[str, Any]) -> None:
        values = [self.value(it) for it in check.get("is") or check["is_not"]]
        if check.get("is_unordered"):
            found, values = f"sorted({found})", [f"sorted({it})" for it in values]
        if len(values) > 1:
            self.lines.append(f"assert {found} in [{', '.join(values)}]")
        else:
            signs = ("is", "is not") if values == ["None"] else ("==", "!=")
            self.lines.append(f"assert {found} {signs['is_not' in check]} {values[0]}")

    def tuple_of(self, items: list[Any]) -> str:
        return f"({', '.join(map(self.value, items))}{',' * (len(items) == 1)})"

    def value(self, value: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(self.value, value))}]"
        if not isinstance(value, dict):
            return repr(value)
        tag = value.get("@")
        if tag == "set":
            return f"{{{', '.join(map(self.value, value['items']))}}}".replace(
                "{}", "set()"
            )
        if tag == "tuple" and "class" not in value:
            return self.tuple_of(value["items"])
        if tag in ("enum", "tuple"):
            kind = self.calls.any_class(value["class"])
            self.imports.add(kind.__module__)
            name = f"{kind.__module__}.{kind.__name__}"
            if tag == "tuple":
                return f"{name}({', '.join(map(self.value, value['items']))})"
            word = value["name"]
            return f"{name}.{word if hasattr(kind, word) else word.upper()}"
        pairs = value["items"] if tag == "map" else value.items()
        return f"{{{', '.join(f'{self.value(k)}: {self.value(v)}' for k, v in pairs)}}}"
