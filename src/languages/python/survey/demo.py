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
from statement import (
    BUILDERS,
    DEFINITIONS,
    IMPORTS,
    Statement,
    always_stays,
    is_literal,
)
from syntax import stand_ins

ALWAYS_BOUND = {*vars(builtins), "exit", "quit", "__file__", "__absent__"}
ADVICE = (
    'code that plays or tries out a game belongs under `if __name__ == "__main__":`'
)


class Needs:
    """The global variables that the definitions need, however indirectly."""

    def __init__(
        self, modules: list[Module], operations: set[str], names: list[str]
    ) -> None:
        nodes = [node for module in modules for node in module.tree.body]
        code = Definitions(module.tree for module in modules)
        self.statements = {
            it: Statement(it, code, operations) for it in nodes if not always_stays(it)
        }
        self.imported = Effects(it for it in nodes if isinstance(it, IMPORTS)).binds
        self.not_data = code.top_level | self.imported | ALWAYS_BOUND
        self.names = {*names, *code.top_level}
        for node in nodes:
            if isinstance(node, ast.ImportFrom):
                self.names.update(alias.name for alias in node.names)
        self.add(code.all)
        count = 0
        while count != len(self.names):
            count = len(self.names)
            for it in filter(self.gives_a_value, self.statements.values()):
                self.add(it.own)

    def add(self, effects: Effects) -> None:
        self.names |= effects.reads
        self.names |= {name for root, name in effects.members if root in self.imported}

    def gives_a_value(self, it: Statement) -> bool:
        sets_up = self.changed_by_calls(it) and not it.plays
        is_run = not it.waits and not it.loses_a_function
        return it.defines or (is_run and bool(it.writes & self.names or sets_up))

    def changed_by_calls(self, it: Statement) -> set[str]:
        """The needed variables that the functions which it calls plainly change."""
        handed = it.own.passes - self.not_data if it.called.mutates else set()
        return (it.called.binds | it.called.changes | handed) & self.names


class Pruner:
    """Goes through one module from the top, as Python would."""

    def __init__(self, module: Module, needs: Needs, remarks: Remarks) -> None:
        self.module, self.needs, self.remarks = module, needs, remarks
        self.has_star = any(map(is_star_import, module.tree.body))
        # The variables that are set so far, and those that only a demo has set.
        self.bound = set(ALWAYS_BOUND)
        self.lost: set[str] = set()
        # The needed variables whose values may be changed in place.
        self.tables: set[str] = set()
        self.body: list[ast.stmt] = []
        self.lines_left_out: list[int] = []

    def prune(self, keeps_assignments: bool) -> None:
        for node in self.module.tree.body:
            it = self.needs.statements.get(node)
            if it is None:
                self.body.append(node)
                names = {node.name} if isinstance(node, DEFINITIONS) else None
                self.bound |= names or Effects([node]).binds
            elif self.stays(it, keeps_assignments):
                self.keep(it)
            else:
                self.leave_out(it)
        self.module.tree.body = self.body
        if self.lines_left_out:
            first, *rest = self.lines_left_out
            more = f", with {len(rest)} more up to line {rest[-1]}" if rest else ""
            message = f"this statement was left out{more}: {ADVICE}"
            self.remarks.note(self.module, first, message)

    def has_its_inputs(self, it: Statement) -> bool:
        inputs = it.own.binds if isinstance(it.node, ast.Delete) else it.own.reads
        is_unbound = it.own.reads - self.bound - it.own.binds and not self.has_star
        return not is_unbound and not inputs & self.lost

    def may_fill_a_table(self, it: Statement) -> bool:
        """A function can change a table through another name for it."""
        return it.called.mutates and bool(it.reads & self.tables)

    def stays(self, it: Statement, keeps_assignments: bool) -> bool:
        needed = self.needs.names
        if it.defines:
            return True
        if it.waits or it.loses_a_function or it.reads & self.module.absent:
            return False
        if (it.writes | it.called.binds) & needed - self.bound:
            return True
        if not self.has_its_inputs(it):
            return False
        if self.needs.changed_by_calls(it):
            return not it.plays
        if it.writes & needed:
            return True
        if not it.runs:
            is_idle = (
                isinstance(it.node, ast.While) or ("sys", "argv") in it.own.members
            )
            return not is_idle and not it.plays
        if it.is_assignment:
            return keeps_assignments and not it.plays
        return self.may_fill_a_table(it) and not it.plays

    def keep(self, it: Statement) -> None:
        self.body.append(it.node)
        is_move = (it.operations or it.prints) and self.needs.changed_by_calls(it)
        follows_a_demo = self.lines_left_out and it.own.changes & self.tables
        sets_something_new = it.called.binds - self.bound
        if (is_move and not sets_something_new) or follows_a_demo:
            message = "was run before each scenario, but may be part of a demo"
            self.remarks.guess(self.module, it.node.lineno, message)
        self.bound |= it.own.binds | it.called.binds
        self.lost -= it.own.binds
        if not it.is_constant:
            self.tables |= it.own.binds & self.needs.names

    def leave_out(self, it: Statement) -> None:
        line, absent = it.node.lineno, self.module.absent
        self.lines_left_out.append(line)
        unset = (it.own.binds | it.called.binds) - self.bound
        self.lost |= unset
        reason = "waits for a person"
        if it.reads & absent:
            reason = "needs a library that is not here"
            absent |= unset
        why = f"the code needs a value from {self.module.path}:{line}, which {reason}"
        self.body += stand_ins(sorted(unset & self.needs.names), why, it.node)

        changed = self.needs.changed_by_calls(it) | it.writes & self.needs.names
        if self.may_fill_a_table(it) and not it.operations:
            changed |= it.reads & self.tables
        # The host tells of any use of a missing library, so that is no guess.
        changed -= absent
        if changed:
            message = (
                f"was left out as a demo, but it changes `{min(changed)}`, "
                "which the marked code may need"
            )
            self.remarks.guess(self.module, line, message)


def leave_out_demos(
    modules: list[Module],
    operations: list[str] | None,
    names: list[str],
    remarks: Remarks,
) -> None:
    """`names` are what the host looks up in the main module.

    A reference's `operations` are not known, so any of its assignments may make one.
    """
    nodes = [node for module in modules for node in module.tree.body]
    builders = BUILDERS - {getattr(node, "name", "") for node in nodes}
    if all(always_stays(node) or is_literal(node, builders) for node in nodes):
        return
    needs = Needs(modules, set(operations or []), names)
    for module in modules:
        Pruner(module, needs, remarks).prune(operations is None)
