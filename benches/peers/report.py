"""The machine's description, and the lines of the Markdown table."""

from __future__ import annotations

import os
import platform
import re
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from inputs import PYTHON, Inputs
from junit import tool
from measure import Cost, Meter, run

HEADER = """\
| Work | Baseline | Its CPU | Its wall | referee's CPU | referee's wall \
| CPU ratio | Wall ratio | Target | Result |
|---|---|--:|--:|--:|--:|--:|--:|---|---|"""


@dataclass(frozen=True)
class Line:
    work: str
    baseline: str = ""
    costs: tuple[Cost, Cost] | None = None
    target: str = ""
    met: bool | None = None
    figure: str = ""

    def __str__(self) -> str:
        numbers = [""] * 6
        if self.costs:
            theirs, ours = self.costs
            times = (theirs.cpu, theirs.wall, ours.cpu, ours.wall)
            ratios = (theirs.cpu / ours.cpu, theirs.wall / ours.wall)
            numbers = [f"{time:.2f} s" for time in times]
            numbers += [f"{ratio:.{2 if ratio >= 0.5 else 3}f}" for ratio in ratios]
        verdict = {True: "met", False: "missed", None: ""}[self.met]
        result = f"{verdict}: {self.figure}" if self.figure else verdict
        cells = [self.work, self.baseline, *numbers, self.target, result]
        return f"| {' | '.join(cells)} |"


def less_cpu(work: str, baseline: str, costs: tuple[Cost, Cost], times: int) -> Line:
    met = costs[0].cpu >= times * costs[1].cpu
    return Line(work, baseline, costs, f"{times} times less CPU", met)


def faster(work: str, baseline: str, costs: tuple[Cost, Cost], times: float) -> Line:
    target = "no slower" if times == 1 else f"{times} times faster"
    return Line(work, baseline, costs, target, costs[0].wall >= times * costs[1].wall)


def preamble(inputs: Inputs, meter: Meter) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    machine = [
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}",
        f"{memory / 1e9:.1f} GB",
        platform.freedesktop_os_release()["PRETTY_NAME"],
        f"Linux {platform.release()}",
    ]
    programs = (inputs.referee, PYTHON, tool("javac"), "checkstyle")
    versions = [run([program, "--version"]).strip() for program in programs]
    versions += [jar.stem for jar in Path("/usr/share/java").glob("junit-jupiter-5*")]
    versions += [f"{peer} {version(peer)}" for peer in ("prysk", "check50", "pytest")]
    source = "a cgroup" if meter.cgroup else "wait4, as no cgroup could be made"
    lines = [
        f"Machine: {', '.join(machine)}",
        f"Versions: {', '.join(versions)}",
        f"CPU time is that of the whole process tree, from {source}.",
        "A ratio is the baseline's time over referee's.",
    ]
    if inputs.scale != 1:
        lines.append(f"TRIAL at {inputs.scale} of the sizes. The targets are for 1.")
    return "\n".join([*lines, "", HEADER])
