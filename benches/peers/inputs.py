"""The work that both sides are given, and referee's commands for it."""

from __future__ import annotations

import shutil
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import games
import mancala_games
import submissions
from measure import Command, require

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

    @cached_property
    def lock_step_program(self) -> Path:
        """The same program without the line by which it asks for requests ahead."""
        path = self.empty("lock-step") / PROGRAM.name
        source, asking = PROGRAM.read_text(), 'reply["read_ahead"] = True'
        require(asking in source, f"{PROGRAM} does not ask for requests ahead")
        path.write_text(source.replace(asking, "pass"))
        return path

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

    def write_class(self, name: str, solution: submissions.Solution, size: int) -> Path:
        folder = self.empty(name)
        submissions.write_class(ROOT, solution, size, folder)
        return folder

    @cached_property
    def connect_four_class(self) -> Path:
        return self.write_class("connect4", submissions.CONNECT_FOUR, self.size(300))

    @cached_property
    def large_class(self) -> Path:
        size = 10 * self.size(300)
        return self.write_class("connect4-large", submissions.CONNECT_FOUR, size)

    @cached_property
    def jackaroo_class(self) -> Path:
        return self.write_class("jackaroo", submissions.JACKAROO, self.size(30))

    @cached_property
    def mancala_class(self) -> Path:
        return self.write_class("mancala", submissions.MANCALA, self.size(300))

    def run(self, scenarios: Path, program: Path, jobs: int = JOBS) -> Command:
        flags = ["--isolate", f"--jobs={jobs}"]
        return [self.referee, "run", scenarios, *flags, "--", PYTHON, program]

    def check(self, assignment: Path, students: Path) -> Command:
        submission = submissions.first(students)
        return [self.referee, "check", assignment, submission, f"--jobs={JOBS}"]

    def marks(self, assignment: Path, students: Path, jobs: int) -> Path:
        return self.folder / f"marks-{assignment.name}-{students.name}-{jobs}"

    def grade(self, assignment: Path, students: Path, jobs: int = JOBS) -> Command:
        flags = [f"--out={self.marks(assignment, students, jobs)}", f"--jobs={jobs}"]
        return [self.referee, "grade", assignment, students, *flags]
