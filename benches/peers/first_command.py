"""The README's first command on a fresh clone, beside the first release's."""

from __future__ import annotations

import re
import shlex
from functools import partial
from pathlib import Path

from inputs import ROOT
from measure import Cost, Meter, require, run

FIRST_RELEASE = "6503094"


def cost_at(commit: str, clone: Path, meter: Meter) -> Cost:
    """The crates are downloaded beforehand, and nothing is built."""
    run(["git", "clone", "--quiet", ROOT, clone])
    run(["git", "checkout", "--quiet", commit], cwd=clone)
    run(["cargo", "fetch", "--locked"], cwd=clone)
    readme = (clone / "README.md").read_text()
    commands = re.findall(r"^cargo run .*", readme, re.MULTILINE)
    require(commands, f"the README at {commit} has no `cargo run`")
    words = shlex.split(commands[0], comments=True)
    cost, output = meter.time(partial(run, [*words], cwd=clone))
    require(" passed, 0 failed" in output, f"the first command failed:\n{output}")
    return cost
