"""Follows imports from the main file, and stands in for libraries that are not here."""

from __future__ import annotations

import ast
import builtins
import sys
from importlib.machinery import PathFinder
from typing import Any

import syntax
from remarks import Remarks

# These need a screen. They are never loaded, so that marks are alike on all machines.
WINDOWS = {"tkinter", "turtle", "pygame", "pgzrun", "pyglet", "arcade", "kivy", "wx"}
WINDOWS |= {"PyQt5", "PyQt6", "PySide2", "PySide6", "customtkinter", "PySimpleGUI"}
# A student's file of such a name is not what `import` finds on their own machine.
BUILT_IN = {*sys.builtin_module_names, "math", "os", "io", "abc", "codecs", "stat"}
# The package of a main file that has relative imports, and none around it.
PACKAGE = "submission"


class Module:
    def __init__(self, path: str, text: str, is_own: bool) -> None:
        self.path, self.text, self.is_own = path, text, is_own
        self.is_package = not text and not path or path.endswith("__init__.py")
        self.tree = ast.Module([], [])
        # The names that stand in for libraries.
        self.absent: set[str] = set()


def name_of(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imported_by(node: ast.AST, package: str) -> list[str]:
    """The full names that a statement may import as modules."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if not isinstance(node, ast.ImportFrom):
        return []
    above = package.rsplit(".", node.level - 1)[0] if node.level else ""
    base = ".".join(filter(None, [above, node.module]))
    return [base, *(f"{base}.{alias.name}" for alias in node.names)]


class Work:
    def __init__(self, job: dict[str, Any]) -> None:
        self.known: dict[str, Module] = {}
        # The modules that the main one needs, by name.
        self.modules: dict[str, Module] = {}
        self.libraries: set[str] = set()
        self.supplied = [name_of(source["path"]) for source in job["supplied"]]
        for name, source in zip(self.supplied, job["supplied"]):
            self.add(name, Module(source["path"], source["text"], False))
        own = [Module(it["path"], it["text"], True) for it in job["sources"]]
        self.first, self.root, self.main = own[0], job["root"], name_of(job["file"])
        self.own = own

    def add(self, name: str, module: Module) -> None:
        if name.partition(".")[0] not in BUILT_IN:
            self.known.setdefault(name, module)

    def name_modules(self) -> None:
        """An editor may start Python in the main file's folder, or in any above it."""
        folder = self.first.path[: self.first.path.rfind("/") + 1]
        nodes = syntax.statements(self.first.tree)
        if "." not in self.main and any(getattr(it, "level", 0) for it in nodes):
            package = folder.rstrip("/").replace("/", ".") or PACKAGE
            self.main = f"{package}.{self.main}"
            for module in self.own if package == PACKAGE else []:
                self.add(name_of(f"{PACKAGE}/{module.path}"), module)
        if self.main in BUILT_IN:
            self.main = f"{PACKAGE}.{self.main}"
        self.known[self.main] = self.first
        above = [folder[: at + 1] for at, it in enumerate(folder) if it == "/"]
        for base in [self.root, *reversed(above), ""]:
            for module in self.own:
                if module.path.startswith(base) and module.path.endswith(".py"):
                    self.add(name_of(module.path.removeprefix(base)), module)
        # A folder without `__init__.py` is a package only if no library has its name.
        for name in list(self.known):
            top = name.partition(".")[0]
            if top not in self.known and name != self.main and is_installed(top):
                del self.known[name]
                continue
            while name := name.rpartition(".")[0]:
                self.known.setdefault(name, Module("", "", False))

    def follow_imports(self) -> None:
        self.first.tree = syntax.parse(self.first.path, self.first.text, True)
        self.name_modules()
        waiting = [*self.supplied, self.main]
        while waiting:
            name = waiting.pop()
            module = self.known.get(name)
            if module is None or name in self.modules:
                continue
            self.modules[name] = module
            if module is not self.first:
                module.tree = syntax.parse(module.path, module.text, module.is_own)
            parent = name.rpartition(".")[0]
            waiting.append(parent)
            for node in syntax.statements(module.tree):
                names = imported_by(node, name if module.is_package else parent)
                waiting += names
                if names and not getattr(node, "level", 0):
                    modules = names if isinstance(node, ast.Import) else names[:1]
                    is_needed = node in module.tree.body
                    self.libraries.update(
                        filter(self.is_library, modules if is_needed else [])
                    )

    def used(self) -> list[Module]:
        return list(dict.fromkeys(self.modules.values()))

    def has(self, name: str) -> bool:
        return name.partition(".")[0] in self.known

    def is_library(self, name: str) -> bool:
        top = name.partition(".")[0]
        return not self.has(top) and top not in WINDOWS and is_installed(top)


def is_installed(name: str) -> bool:
    return name in BUILT_IN or PathFinder.find_spec(name) is not None


def unbound_names(tree: ast.Module) -> list[str]:
    """The names that only an `import *` can have given."""
    read: set[str] = set()
    bound = {*vars(builtins), "exit", "quit", "__file__"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.alias)):
            bound.add(getattr(node, "asname", None) or node.name.partition(".")[0])
    return sorted(read - bound)


def replace_absent_libraries(module: Module, work: Work, remarks: Remarks) -> None:
    """An import inside `try` or a function is left to fail as it does in Python."""
    body: list[ast.stmt] = []
    told = set()
    stars = [it for it in module.tree.body if is_star_import(it)]
    sources = [getattr(it, "module", None) or "" for it in stars]
    others_give_names = any(work.has(it) or work.is_library(it) for it in sources)
    for node in module.tree.body:
        is_relative = isinstance(node, ast.ImportFrom) and node.level > 0
        if is_relative or not isinstance(node, (ast.Import, ast.ImportFrom)):
            body.append(node)
            continue
        present = []
        for alias, name in zip(node.names, syntax.bound_by(node)):
            library = (getattr(node, "module", None) or alias.name).partition(".")[0]
            if work.has(library) or work.is_library(library):
                present.append(alias)
                continue
            lack = "needs a screen" if library in WINDOWS else "is not installed here"
            names = unbound_names(module.tree) if name == "*" else [name]
            made = syntax.stand_ins(
                names, f"the code uses `{library}`, which {lack}", node
            )
            # Another `import *` may be what really gives a name, and must then win.
            at = after_futures(body) if name == "*" else len(body)
            body[at:at] = made
            if name != "*" or not others_give_names:
                module.absent.update(names)
            if library not in told:
                told.add(library)
                message = f"`{library}` {lack}, so the code was marked without it"
                remarks.note(module, node.lineno, message)
        if present:
            node.names = present
            body.append(node)
    module.tree.body = body


def is_star_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def after_futures(body: list[ast.stmt]) -> int:
    futures = [getattr(it, "module", "") == "__future__" for it in body]
    return max((at + 1 for at, is_future in enumerate(futures) if is_future), default=0)
