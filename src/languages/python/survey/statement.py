"""A top-level statement, with the effects of the functions that it calls."""

from __future__ import annotations

import ast

from effects import Definitions, Effects

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
# Built-in functions that only make a value, unless the student has redefined them.
BUILDERS = {"range", "list", "tuple", "set", "frozenset", "dict", "len", "float", "int"}


def always_stays(node: ast.stmt) -> bool:
    """Whether it is a definition, an import or a main guard."""
    tested = ast.walk(node.test) if isinstance(node, ast.If) else []
    is_guard = any(getattr(it, "id", None) == "__name__" for it in tested)
    return is_guard or isinstance(node, (*DEFINITIONS, *IMPORTS, ast.Pass))


def is_literal(node: ast.stmt, builders: set[str]) -> bool:
    """Whether it is a docstring, or sets variables to what is written out or built."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)

    def is_active(it: ast.AST) -> bool:
        if isinstance(it, ast.Call):
            return getattr(it.func, "id", None) not in builders
        return isinstance(it, (ast.Attribute, ast.Subscript))

    return isinstance(node, ASSIGNMENTS) and not any(map(is_active, ast.walk(node)))


class Statement:
    def __init__(self, node: ast.stmt, code: Definitions, operations: set[str]) -> None:
        self.node, self.own = node, Effects([node])
        self.is_assignment = isinstance(node, ASSIGNMENTS)
        value = getattr(node, "value", None)
        self.is_constant = isinstance(value, ast.Constant)
        # A function that is handed on, as to `map` or `timeit`, is called too.
        handed = set() if self.is_assignment else self.own.passes & code.top_level
        self.runs = code.reached_by(self.own.calls | handed)
        self.called = code.of_calling(self.runs)
        self.reads = self.own.reads | self.called.reads
        self.writes = self.own.binds | self.own.changes
        self.prints = self.own.prints or self.called.prints

        inner = node.body if isinstance(node, (ast.Try, ast.If)) else []
        kinds = DEFINITIONS if self.runs else DEFINITIONS + IMPORTS
        # `best = memo(best)` defines a function, and `best = best(board)` loses one.
        rebound = self.own.binds & code.top_level
        self.loses_a_function = bool(rebound & self.own.calls)
        self.defines = (
            isinstance(value, ast.Lambda)
            or any(isinstance(it, kinds) for it in inner)
            or (self.is_assignment and bool(rebound & self.own.passes - self.own.calls))
        )

        waits = code.waits(self.own) or code.waits(self.called)
        # `input = sys.stdin.readline` reads nothing yet.
        is_alias = isinstance(value, ast.Attribute) and not self.own.calls
        self.waits = isinstance(node, ast.Raise) or (waits and not is_alias)

        # `reset()` may be an operation, and still be how the module gets ready.
        is_bare = isinstance(value, ast.Call) and not value.args and not value.keywords
        self.operations = self.runs & operations
        moves = code.of_calling(
            self.operations - (self.own.calls if is_bare else set())
        )
        self.makes_moves = moves.mutates or bool(moves.binds)
        # A function that starts a game may well greet the player too.
        may_start = is_bare and bool(self.called.binds) and not self.own.prints
        is_shown = (self.prints and not may_start) or isinstance(node, ast.Assert)
        self.plays = self.makes_moves or is_shown
