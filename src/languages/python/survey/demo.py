"""Leaves out the top-level code that plays a game or tries one out.

Definitions stay, with every statement that makes a value which they need. The rest
would cost time in each scenario, wait for input, or leave a game half played.
"""

from __future__ import annotations

import ast
import builtins

from effects import Definitions, Effects
from imports import Module, is_star_import
from remarks import Remarks
from syntax import stand_ins

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
ALWAYS_BOUND = {*vars(builtins), "exit", "quit", "__file__", "__absent__"}
GUARD = '`if __name__ == "__main__":`'


def is_guard(node: ast.stmt) -> bool:
    tested = ast.walk(node.test) if isinstance(node, ast.If) else []
    return any(getattr(it, "id", None) == "__name__" for it in tested)


def is_literal(node: ast.stmt) -> bool:
    """Whether a statement is a docstring, or sets variables to what is written out."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    active = (ast.Call, ast.Attribute, ast.Subscript)
    is_plain = isinstance(node, ASSIGNMENTS)
    return is_plain and not any(isinstance(it, active) for it in ast.walk(node))


def always_stays(node: ast.stmt) -> bool:
    return isinstance(node, (*DEFINITIONS, *IMPORTS, ast.Pass)) or is_guard(node)


class Statement:
    """A top-level statement: its own effects, and those of the functions it calls."""

    def __init__(
        self, node: ast.stmt, module: Module, definitions: Definitions
    ) -> None:
        self.node, self.own = node, Effects([node])
        is_lambda = isinstance(getattr(node, "value", None), ast.Lambda)
        inner = node.body if isinstance(node, (ast.Try, ast.If)) else []
        self.defines = is_lambda or any(isinstance(it, DEFINITIONS) for it in inner)
        # A function that is handed on, as to `map` or `timeit`, is called too.
        handed = self.own.passes if self.own.calls else set()
        self.runs = definitions.reached_by(self.own.calls)
        self.mentions_code = bool(self.runs or handed & definitions.of.keys())
        self.called = definitions.of_calling(self.runs)
        self.defines |= not self.runs and any(isinstance(it, IMPORTS) for it in inner)
        self.writes = self.own.binds | self.own.changes
        self.waits = definitions.waits(self.own) or definitions.waits(self.called)
        self.waits |= isinstance(node, ast.Raise)
        self.uses_absent = bool((self.own.reads | self.called.reads) & module.absent)


class Pruner:
    """`operations` are the game's, if known. `names` are others that the host looks up."""

    def __init__(
        self,
        modules: list[Module],
        operations: list[str] | None,
        names: list[str],
        prelude: ast.Module,
        remarks: Remarks,
    ) -> None:
        self.modules, self.remarks, self.prelude = modules, remarks, prelude
        self.operations = operations
        self.needed = {*(operations or []), *names}

    def prune(self) -> None:
        nodes = [node for module in self.modules for node in module.tree.body]
        if all(always_stays(node) or is_literal(node) for node in nodes):
            return
        self.definitions = Definitions(module.tree for module in self.modules)
        self.statements = {
            node: Statement(node, module, self.definitions)
            for module in self.modules
            for node in module.tree.body
            if not always_stays(node)
        }
        self.imported = Effects(it for it in nodes if isinstance(it, IMPORTS)).binds
        for node in nodes:
            if isinstance(node, ast.ImportFrom):
                self.needed.update(alias.name for alias in node.names)
        self.find_needed()
        for module in self.modules:
            self.prune_module(module)

    def need(self, effects: Effects) -> None:
        self.needed |= effects.reads
        self.needed |= {name for root, name in effects.members if root in self.imported}

    def find_needed(self) -> None:
        self.need(self.definitions.all)
        self.needed |= self.definitions.of.keys()
        count = 0
        while count != len(self.needed):
            count = len(self.needed)
            for it in self.statements.values():
                gives_a_value = bool(it.writes & self.needed) and not it.waits
                if it.defines or gives_a_value or self.sets_up(it):
                    self.need(it.own)

    def shared_changes(self, it: Statement) -> set[str]:
        """The needed variables that the functions which it calls plainly change."""
        handed = (
            it.own.passes - self.definitions.of.keys() - self.imported - ALWAYS_BOUND
        )
        changed = it.called.binds | it.called.changes
        return (changed | (handed if it.called.mutates else set())) & self.needed

    def plays(self, it: Statement) -> bool:
        """Whether it prints, or makes moves as a scenario would."""
        call = getattr(it.node, "value", None)
        # `reset()` may be an operation, and still be how the module gets ready.
        is_bare = isinstance(call, ast.Call) and not call.args and not call.keywords
        moves = it.runs & set(self.operations or []) - (
            it.own.calls if is_bare else set()
        )
        effects = self.definitions.of_calling(moves)
        changes = effects.mutates or bool(effects.binds)
        return (
            changes
            or it.own.prints
            or it.called.prints
            or isinstance(it.node, ast.Assert)
        )

    def sets_up(self, it: Statement) -> bool:
        return bool(self.shared_changes(it)) and not it.waits and not self.plays(it)

    def stays(self, it: Statement, bound: set[str], has_its_inputs: bool) -> bool:
        if it.defines:
            return True
        if it.waits or it.uses_absent:
            return False
        if (it.writes | it.called.binds) & self.needed - bound:
            return True
        if not has_its_inputs:
            return False
        if not it.mentions_code:
            is_idle = it.own.prints or isinstance(it.node, (ast.While, ast.Assert))
            return bool(it.writes & self.needed) or not is_idle
        if self.shared_changes(it):
            return not self.plays(it)
        if it.writes & self.needed:
            return True
        if isinstance(it.node, ASSIGNMENTS):
            # A reference's operations are not known here, and this may make one.
            return self.operations is None and not self.plays(it)
        # It may still fill a table through another name for it.
        tables = (it.own.reads | it.called.reads) & self.tables
        is_library_call = not it.runs and bool(
            it.own.calls - ALWAYS_BOUND or "setattr" in it.own.calls
        )
        return (
            is_library_call or bool(tables) and it.called.mutates
        ) and not self.plays(it)

    def prune_module(self, module: Module) -> None:
        bound = ALWAYS_BOUND | Effects(self.prelude.body).binds
        has_star = any(map(is_star_import, module.tree.body + self.prelude.body))
        self.tables: set[str] = set()
        lost: set[str] = set()
        body: list[ast.stmt] = []
        left_out: list[Statement] = []
        for node in module.tree.body:
            it = self.statements.get(node)
            if it is None:
                body.append(node)
                bound |= (
                    {node.name}
                    if isinstance(node, DEFINITIONS)
                    else Effects([node]).binds
                )
                continue
            unbound = it.own.reads - bound - it.own.binds
            has_its_inputs = not (it.own.reads & lost or (unbound and not has_star))
            it.uses_absent |= bool(it.own.reads & module.absent)
            if self.stays(it, bound, has_its_inputs):
                body.append(node)
                bound |= it.own.binds | it.called.binds
                lost -= it.own.binds
                if not isinstance(getattr(node, "value", None), ast.Constant):
                    self.tables |= it.own.binds & self.needed
                self.doubt_what_stays(module, it, bool(left_out))
                continue
            left_out.append(it)
            unset = (it.own.binds | it.called.binds) - bound
            lost |= unset
            if it.uses_absent:
                module.absent |= it.own.binds - bound
            why = f"the code needs a value from {module.path}:{node.lineno}, which was left out"
            because = (
                "needs a library that is not here"
                if it.uses_absent
                else "waits for a person"
            )
            body += stand_ins(
                sorted(unset & self.needed), f"{why} since it {because}", node
            )
            self.doubt_what_goes(module, it)
        module.tree.body = body
        if left_out:
            first, more = left_out[0].node.lineno, len(left_out) - 1
            others = (
                f", with {more} more up to line {left_out[-1].node.lineno}"
                if more
                else ""
            )
            message = f"this statement was left out{others}: code that plays or tries out a game belongs under {GUARD}"
            self.remarks.note(module.path, module.text, first, message)

    def doubt_what_stays(
        self, module: Module, it: Statement, follows_a_demo: bool
    ) -> None:
        is_move = bool(it.runs & set(self.operations or []) and self.shared_changes(it))
        if is_move or (follows_a_demo and it.own.changes & self.needed):
            message = "was run before each scenario, but may be part of a demo"
            self.remarks.guess(module.path, module.text, it.node.lineno, message)

    def doubt_what_goes(self, module: Module, it: Statement) -> None:
        changed = (self.shared_changes(it) | it.writes & self.needed) - module.absent
        if changed:
            message = f"was left out as a demo, but it changes `{min(changed)}`, which the marked code may need"
            self.remarks.guess(module.path, module.text, it.node.lineno, message)
