"""Tells whether code can leave anything behind in the interpreter or in its folder.

The host gives each scenario new modules. It cannot take back a file, a thread or a
change to a library. Code that uses only what is listed here can touch none of those.
"""

from __future__ import annotations

import ast

import syntax
from imports import Work

HARMLESS = {"__future__", "abc", "array", "bisect", "cmath", "collections", "copy"}
HARMLESS |= {"dataclasses", "datetime", "enum", "fractions", "functools", "heapq"}
HARMLESS |= {"itertools", "json", "math", "numbers", "operator", "pprint", "queue"}
HARMLESS |= {"random", "re", "statistics", "string", "textwrap", "time", "typing"}
HARMLESS_IN_SYS = {"exit", "maxsize", "float_info", "setrecursionlimit"}
HARMLESS_IN_SYS |= {"stdin", "stdout", "stderr"}
LASTING = {"open", "exec", "eval", "setattr", "delattr", "__import__", "__builtins__"}


def leaves_no_trace(trees: list[ast.Module], work: Work) -> bool:
    libraries, changed = set(), set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Name):
            if node.id in LASTING:
                return False
        elif isinstance(node, (ast.Attribute, ast.Subscript)):
            if not isinstance(node.ctx, ast.Load):
                changed.add(syntax.root_of(node))
            is_of_sys = getattr(node.value, "id", None) == "sys"
            if is_of_sys and getattr(node, "attr", None) not in HARMLESS_IN_SYS:
                return False
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias, name in zip(node.names, syntax.bound_by(node)):
                source = getattr(node, "module", None) or alias.name
                if getattr(node, "level", 0) or not work.is_library(source):
                    continue
                libraries.add(name)
                is_safe_sys = source == "sys" and name in {"sys", *HARMLESS_IN_SYS}
                if source.partition(".")[0] not in HARMLESS and not is_safe_sys:
                    return False
    return not libraries & changed
