"""Compiles one submission after another for the host. It runs none of their code."""

from __future__ import annotations

import ast
import json
import marshal
import sys
import warnings
from typing import Any

import syntax
from demo import leave_out_demos
from imports import Work, replace_absent_libraries
from remarks import Remarks
from traces import leaves_no_trace

# The file, in the work folder, from which referee takes the result.
CODE = "code"


def survey(job: dict[str, Any]) -> dict[str, Any]:
    sys.path[:] = job["path"]
    remarks, work = Remarks(), Work(job)
    try:
        work.follow_imports()
    except syntax.Broken as broken:
        return broken.report()
    own = [module for module in work.used() if module.is_own]
    forgets = leaves_no_trace([it.tree for it in work.used()], work)
    for module in own:
        replace_absent_libraries(module, work, remarks)
    leave_out_demos(own, job["operations"], job["names"], remarks)

    def code(tree: ast.Module, path: str) -> object:
        return compile(tree, path, "exec", dont_inherit=True)

    compiled = {
        "main": work.main,
        "own_files": {module.path for module in own},
        "libraries": sorted(work.libraries),
        "modules": {
            name: (
                it.path.removeprefix(job["root"]),
                code(it.tree, it.path),
                it.is_package,
            )
            for name, it in work.modules.items()
        },
    }
    with open(CODE, "wb") as file:
        marshal.dump(compiled, file)
    used = [module.path for module in own]
    return {
        "used": used,
        "forgets": forgets,
        "notes": remarks.notes,
        "guesses": remarks.guesses,
    }


def main() -> None:
    warnings.simplefilter("ignore")
    # A long chain of `elif` is a deep tree.
    sys.setrecursionlimit(5000)
    for line in sys.stdin:
        request = json.loads(line)
        reply: dict[str, object]
        try:
            reply = {"ok": survey(*request["args"]) if request["args"] else None}
        except OSError as error:
            # A full disk is the machine's fault. Any other failure ends this process.
            reply = {"error": "failed", "message": str(error)}
        print(json.dumps({"id": request["id"], **reply}), flush=True)
