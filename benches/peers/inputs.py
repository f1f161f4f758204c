"""The work that both sides are given, and referee's commands for it."""

from __future__ import annotations

import shutil
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import faults
import games
import mancala_games
import submissions
from measure import Command, require
from submissions import Class

ROOT = Path(__file__).resolve().parents[2]
# The system's interpreter: a version manager's shim would slow every start of the program.
PYTHON = "/usr/bin/python3"
# The peers' commands, and the `python3` that runs them.
TOOLS = Path(sys.executable).parent
PROGRAM = ROOT / "fixtures/connect4/python/game.py"
WRONG_PROGRAM = PROGRAM.with_name("wrong.py")
CONNECT_FOUR = ROOT / "specs/connect4"
JACKAROO = ROOT / "specs/jackaroo"
MILESTONES = (JACKAROO / "milestone1", JACKAROO / "milestone2")
MANCALA = ROOT / "specs/mancala"
JOBS = 2

ASSIGNMENT = """\
name: Connect Four
game: connect4
submission:
  java:
    class: cs1302.game.ConnectFour
    release: 17
    support: support
    adapter: adapter/ConnectFourAdapter.java
limits: {step: 2s, memory: 256MiB}
checks:
  - {name: Games, points: 100, scenarios: games.yaml}
"""
MANCALA_ASSIGNMENT = """\
name: Mancala
game: game.yaml
submission:
  python: {file: Mancala.py, class: Mancala}
checks:
  - {name: Games, points: 100, scenarios: games.yaml}
"""


def change(path: Path, old: str, new: str) -> None:
    text = path.read_text()
    require(old in text, f"{path} lacks {old!r}")
    path.write_text(text.replace(old, new, 1))


@dataclass
class Inputs:
    """Each input is written when it is first asked for."""

    folder: Path
    referee: Path
    scale: float

    def size(self, full: int) -> int:
        return max(JOBS, round(full * self.scale))

    def empty(self, name: str) -> Path:
        path = self.folder / name
        if path.exists():
            shutil.rmtree(path)
        path.mkdir(parents=True)
        return path

    @cached_property
    def python_games(self) -> list[games.Game]:
        return games.generate(self.size(1000))

    @cached_property
    def java_games(self) -> list[games.Game]:
        return games.generate(100)

    @cached_property
    def scenarios(self) -> Path:
        path = self.empty("python") / "games.yaml"
        path.write_text(games.scenario_file(self.python_games))
        return path

    def changed_program(self, name: str, old: str, new: str) -> Path:
        path = Path(shutil.copy(PROGRAM, self.empty(name)))
        change(path, old, new)
        return path

    @cached_property
    def lock_step_program(self) -> Path:
        """The same program without the line by which it asks for requests ahead."""
        return self.changed_program("lock-step", 'reply["read_ahead"] = True', "pass")

    @cached_property
    def program_without_draws(self) -> Path:
        full = " or self.num_dropped == self.rows * self.cols"
        return self.changed_program("no-draws", full, "")

    @cached_property
    def whole_assignment(self) -> Path:
        """A copy, since the regrades change it."""
        return Path(shutil.copytree(CONNECT_FOUR, self.folder / "whole"))

    @cached_property
    def assignment(self) -> Path:
        folder = self.empty("assignment")
        for part in ("support", "adapter"):
            shutil.copytree(CONNECT_FOUR / part, folder / part)
        (folder / "assignment.yaml").write_text(ASSIGNMENT)
        (folder / "games.yaml").write_text(games.scenario_file(self.java_games))
        return folder

    @cached_property
    def mancala_cases(self) -> list[mancala_games.Game]:
        return mancala_games.generate(100)

    @cached_property
    def mancala_assignment(self) -> Path:
        folder = self.empty("mancala-assignment")
        shutil.copytree(MANCALA / "solution", folder / "solution")
        shutil.copy(MANCALA / "game.yaml", folder)
        (folder / "assignment.yaml").write_text(MANCALA_ASSIGNMENT)
        scenarios = mancala_games.scenario_file(self.mancala_cases)
        (folder / "games.yaml").write_text(scenarios)
        return folder

    def write_class(
        self, name: str, solution: faults.Solution, mix: faults.Mix, size: int
    ) -> Class:
        return submissions.write_class(ROOT, solution, mix, size, self.empty(name))

    @cached_property
    def realistic_class(self) -> Class:
        solution, size = faults.CONNECT_FOUR, self.size(300)
        return self.write_class("realistic", solution, faults.realistic, size)

    @cached_property
    def strong_class(self) -> Class:
        solution, size = faults.CONNECT_FOUR, self.size(300)
        return self.write_class("strong", solution, faults.mostly_right, size)

    @cached_property
    def large_class(self) -> Class:
        solution, size = faults.CONNECT_FOUR, 10 * self.size(300)
        return self.write_class("large", solution, faults.mostly_right, size)

    @cached_property
    def hanging_class(self) -> Class:
        """One submission, which hangs in every drop."""
        solution = faults.CONNECT_FOUR
        return self.write_class("hanging", solution, faults.always_hanging, 1)

    @cached_property
    def jackaroo_class(self) -> Class:
        solution, size = faults.JACKAROO, self.size(30)
        return self.write_class("jackaroo", solution, faults.realistic, size)

    @cached_property
    def mancala_class(self) -> Class:
        solution, size = faults.MANCALA, self.size(300)
        return self.write_class("mancala", solution, faults.mostly_right, size)

    def run(self, scenarios: Path, program: Path, jobs: int = JOBS) -> Command:
        flags = ["--isolate", f"--jobs={jobs}"]
        return [self.referee, "run", scenarios, *flags, "--", PYTHON, program]

    def fuzz(self, program: Path) -> Command:
        flags = ["--isolate", f"--jobs={JOBS}"]
        return [self.referee, "fuzz", "connect4", *flags, "--", PYTHON, program]

    def check(self, assignment: Path, submission: Path) -> Command:
        return [self.referee, "check", assignment, submission, f"--jobs={JOBS}"]

    def marks(self, assignment: Path, students: Class, jobs: int) -> Path:
        return self.folder / f"marks-{assignment.name}-{students.folder.name}-{jobs}"

    def grade(self, assignment: Path, students: Class, jobs: int = JOBS) -> Command:
        flags = [f"--out={self.marks(assignment, students, jobs)}", f"--jobs={jobs}"]
        return [self.referee, "grade", assignment, students.folder, *flags]
