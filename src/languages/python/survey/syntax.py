"""Parses a source, and tells a slip in it from syntax that a newer Python takes."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator

from remarks import remark

# The first version that takes a line which matches.
NEWER_SYNTAX = [
    ((3, 10), r"^\s*(match|case)\b.*(:|[(\[,])\s*(#.*)?$|^\s*with\s*\(|\[.*:="),
    ((3, 11), r"^\s*except\s*\*|\w\[\s*\*|:\s*\*\w"),
    ((3, 12), r"^\s*(type\s+\w+\s*[=\[]|(async\s+)?(def|class)\s+\w+\s*\[)"),
    # A field of an f-string that holds the string's own quote, a backslash or a line end.
    ((3, 12), r"""(?i)\b(f|rf|fr)(["'])(?:(?!\2).)*\{(?:(?!\2)[^}])*(\2|\\|$)"""),
    ((3, 14), r"""(?i)\b(t|rt|tr)["'].*\{|^\s*except\s+[\w.]+\s*,\s*[\w.]*[A-Z]"""),
]


class Broken(Exception):
    """A source does not compile."""

    def __init__(self, path: str, text: str, is_own: bool, error: Exception) -> None:
        self.is_own = is_own
        is_syntax = isinstance(error, SyntaxError)
        self.line: int | None = getattr(error, "lineno", None)
        self.message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"[:300]
        self.remark = remark(path, text, self.line, self.message)
        self.is_placed = is_syntax and self.line is not None

    def excuse(self) -> str | None:
        """Why it may compile on the student's machine."""
        if not self.is_placed:
            return "could not be read as Python, and no line is plainly at fault"
        line = str(self.remark["quote"])
        is_newer = any(
            sys.version_info < version and re.search(pattern, line)
            for version, pattern in NEWER_SYNTAX
        )
        if is_newer or (sys.version_info < (3, 12) and "f-string" in self.message):
            return "does not compile, but may with a newer Python than the one that marked it"
        return None

    def report(self) -> dict[str, object]:
        return {
            "error": self.remark,
            "excuse": self.excuse(),
            "is_supplied": not self.is_own,
        }


def parse(path: str, text: str, is_own: bool) -> ast.Module:
    try:
        tree = ast.parse(text, path)
        # Some errors, such as a `return` outside a function, are found only now.
        compile(tree, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Broken(path, text, is_own, error) from None
    return tree


def statements(node: ast.AST) -> Iterator[ast.AST]:
    """Every statement below a node. It is far quicker than visiting expressions too."""
    for part in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, part, ()):
            yield child
            yield from statements(child)


def root_of(node: ast.AST) -> str | None:
    """The variable at the start of `a.b[c].d`."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def bound_by(node: ast.Import | ast.ImportFrom) -> list[str]:
    return [alias.asname or alias.name.partition(".")[0] for alias in node.names]


def stand_ins(names: list[str], why: str, place: ast.stmt) -> list[ast.stmt]:
    """Statements that give each name the host's stand-in, which says `why` if used."""
    made = ast.parse("".join(f"{name} = __absent__({why!r})\n" for name in names))
    for node in ast.walk(made):
        ast.copy_location(node, place)
    return made.body
