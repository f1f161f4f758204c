"""What a statement or a function reads, changes and does, as far as its text shows."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from syntax import bound_by, root_of

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
MUTATORS = {"append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse"}
MUTATORS |= {"add", "discard", "update", "setdefault", "popitem", "appendleft"}
MUTATORS |= {"popleft", "shuffle"}
# Calls that wait for a person or end the program.
WAITING = {
    "input",
    "raw_input",
    "exit",
    "quit",
    "_exit",
    "sleep",
    "mainloop",
    "getpass",
}
WAITING |= {"parse_args", "testmod", "breakpoint"}


class Effects:
    def __init__(self, nodes: Iterable[ast.AST] = ()) -> None:
        # Global variables that are read, given a value, and changed in place.
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        self.changes: set[str] = set()
        # Names after a dot, each with the variable at the start of its chain.
        self.members: set[tuple[str | None, str]] = set()
        # The names of what is called, and the variables that are handed to a call.
        self.calls: set[str] = set()
        self.passes: set[str] = set()
        self.mutates = self.waits = False
        for node in nodes:
            self.visit(node, set())

    @property
    def prints(self) -> bool:
        return bool(self.calls & {"print", "pprint"})

    def absorb(self, other: Effects) -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) | value)

    def change(self, target: ast.AST, local: set[str]) -> None:
        self.mutates = True
        name = root_of(target)
        if name == "cls" or (name and name not in local):
            self.changes.add(name)

    def visit(self, node: ast.AST, local: set[str]) -> None:
        if isinstance(node, ast.Name):
            if node.id not in local:
                is_read = isinstance(node.ctx, ast.Load)
                (self.reads if is_read else self.binds).add(node.id)
            return
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            self.binds |= {node.name} - local
        if isinstance(node, FUNCTIONS):
            # Defaults and decorators are worked out in the scope around the function.
            outer = [*node.args.defaults, *node.args.kw_defaults]
            for part in filter(None, outer + getattr(node, "decorator_list", [])):
                self.visit(part, local)
            local = local | locals_of(node)
        elif isinstance(node, COMPREHENSIONS):
            self.visit(node.generators[0].iter, local)
            targets = (it for loop in node.generators for it in ast.walk(loop.target))
            local = local | {it.id for it in targets if isinstance(it, ast.Name)}
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            self.binds |= set(bound_by(node)) - local
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            self.reads |= {node.target.id} - local
        elif isinstance(node, ast.ExceptHandler) and node.name:
            local = local | {node.name}
        elif isinstance(node, (ast.Attribute, ast.Subscript)):
            if not isinstance(node.ctx, ast.Load):
                self.change(node, local)
            if isinstance(node, ast.Attribute):
                self.members.add((root_of(node), node.attr))
                self.waits |= node.attr == "stdin"
        elif isinstance(node, ast.Call):
            self.visit_call(node, local)
        for child in ast.iter_child_nodes(node):
            self.visit(child, local)

    def visit_call(self, node: ast.Call, local: set[str]) -> None:
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        self.calls.add(name)
        self.waits |= name == "main" and root_of(node.func) in ("unittest", "pytest")
        handed = {root_of(it) for it in [node.func, *node.args]}
        self.passes |= {it for it in handed if it and it not in local}
        if name in MUTATORS and isinstance(node.func, ast.Attribute):
            self.change(node.func, local)


def locals_of(function: ast.AST) -> set[str]:
    """The function's parameters, and the variables that it sets for itself."""
    names, shared = set(), set()
    waiting = list(ast.iter_child_nodes(function))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.Global):
            shared.update(node.names)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            names.update(bound_by(node))
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            names.add(node.name)
        elif not isinstance(node, (ast.Lambda, *COMPREHENSIONS)):
            waiting += ast.iter_child_nodes(node)
    return names - shared


class Definitions:
    """The effects of calling each name. All functions of one name count as one."""

    def __init__(self, trees: Iterable[ast.Module]) -> None:
        self.of: dict[str, Effects] = {}
        # The effects of all definitions together, with what runs as they are made.
        self.all = Effects()
        # The names of the functions and classes that are no members of a class.
        self.top_level: set[str] = set()
        for tree in trees:
            self.add(tree.body, None)

    def add(self, body: list[ast.stmt], owner: str | None) -> None:
        for node in body:
            if owner is None and hasattr(node, "name"):
                self.top_level.add(node.name)
            if isinstance(node, ast.ClassDef):
                self.of.setdefault(node.name, Effects())
                header = Effects([*node.bases, *node.keywords, *node.decorator_list])
                self.of[node.name].reads |= header.reads
                self.of[node.name].calls |= header.reads
                self.all.absorb(header)
                self.add(node.body, node.name)
            elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                effects = Effects([node])
                effects.binds.discard(node.name)
                if owner and "cls" in effects.changes:
                    effects.changes.add(owner)
                is_special = owner and node.name in (
                    "__init__",
                    "__new__",
                    "__post_init__",
                )
                name = owner if owner and is_special else node.name
                self.of.setdefault(name, Effects()).absorb(effects)
                self.all.absorb(effects)
            elif owner:
                self.all.absorb(Effects([node]))

    def reached_by(self, calls: Iterable[str]) -> set[str]:
        reached: set[str] = set()
        waiting = list(calls)
        while waiting:
            name = waiting.pop()
            if name in self.of and name not in reached:
                reached.add(name)
                waiting += self.of[name].calls
        return reached

    def of_calling(self, calls: Iterable[str]) -> Effects:
        effects = Effects()
        for name in self.reached_by(calls):
            effects.absorb(self.of[name])
        return effects

    def waits(self, effects: Effects) -> bool:
        return effects.waits or any(it not in self.of for it in effects.calls & WAITING)
