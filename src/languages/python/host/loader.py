"""Imports the student's modules anew for each scenario, from the survey's code."""

from __future__ import annotations

import builtins
import marshal
import posix
import sys
from _frozen_importlib import ModuleSpec

from absent import Absent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

# Python's usual 1000, and room for the host's own frames.
RECURSION_LIMIT = 1020


class Loader:
    """A finder and a loader, as `sys.meta_path` takes them."""

    def __init__(self, code_file: str, path: list[str]) -> None:
        with open(code_file, "rb") as file:
            work = marshal.loads(file.read())
        # For each name: the path of its file, its code, and whether it is a package.
        self.modules: dict[str, tuple[str, CodeType, bool]] = work["modules"]
        self.main_name: str = work["main"]
        self.own_files: set[str] = work["own_files"]
        self.main: ModuleType | None = None
        self.loaded: list[ModuleType] = []
        self.folder = posix.getcwd()

        sys.path[:] = path
        sys.argv[:] = [self.modules[self.main_name][0]]
        # `site` would add the first two, but is too slow to run.
        vars(builtins).update(exit=sys.exit, quit=sys.exit, __absent__=Absent)
        # A large library takes longer to load than one call may.
        for library in work["libraries"]:
            try:
                __import__(library)
            except BaseException:  # noqa: BLE001, S112 - the student's import says why
                continue
        finder: Any = self
        sys.meta_path.insert(0, finder)
        self.forget()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=self.modules[name][2])

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path, code, _ = self.modules[module.__name__]
        module.__file__ = f"{self.folder}/{path}"
        self.loaded.append(module)
        exec(code, vars(module))  # noqa: S102 - running it is the job

    def module(self, name: str) -> ModuleType:
        __import__(name)
        return sys.modules[name]

    def load(self) -> None:
        Absent.is_loading = True
        try:
            self.main = self.module(self.main_name)
        finally:
            Absent.is_loading = False

    def forget(self) -> None:
        self.main = Absent.first_use = None
        for name in self.modules:
            sys.modules.pop(name, None)
        # A module is a cycle, and its tables would wait for the garbage collector.
        while self.loaded:
            vars(self.loaded.pop()).clear()
        sys.setrecursionlimit(RECURSION_LIMIT)
        if "random" in sys.modules:
            sys.modules["random"].seed(int.from_bytes(posix.urandom(8), "big"))
