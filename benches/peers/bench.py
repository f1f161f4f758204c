"""The comparisons and their targets. A time counts only if its side gave the right verdicts."""

from __future__ import annotations

import csv
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

import first_command
import games
import junit
import memory
from inputs import (
    JOBS,
    MILESTONES,
    PROGRAM,
    TOOLS,
    WRONG_PROGRAM,
    Inputs,
    change,
)
from measure import Command, Cost, Meter, alternate, one_core, require, run
from program_peers import Check50, Piped, Prysk
from pytest_peer import Pytest
from report import Line, faster, less_cpu
from submissions import Class

JUNIT = "javac and JUnit"

# What staff change in `wins.yaml` after marks have gone out, one after the other. Only the last
# needs any student's code. It gives a scenario other moves, and so another grid.
THIRD_CELL = "  - name: a row closed at its third cell\n"
CORRECTIONS = (
    ("a hint", "Count both ways", "Count in both directions"),
    ("a weight", "points: 1.5", "points: 2"),
    ("a `void`", THIRD_CELL, f"{THIRD_CELL}    void: the handout was unclear\n"),
)
OTHER_MOVES = (
    ("moves: 1 5 2 5 3 3 0", "moves: 1 6 2 6 3 3 0"),
    (
        ". . . B . B .\n            R R R R . B .",
        ". . . B . . B\n            R R R R . . B",
    ),
)


def require_failing(side: str, failing: set[str], least: set[str], of: Class) -> None:
    """A side must fail at least those submissions, and none that has no bug."""
    wrong = (least - failing) | (failing - of.faulty)
    require(not wrong, f"{side} misjudged {', '.join(sorted(wrong))} in {of.folder}")


def failed_by(passes: Callable[[Path], bool], students: Class) -> set[str]:
    folders = sorted(students.folder.iterdir())
    with ThreadPoolExecutor(JOBS) as pool:
        verdicts = zip(folders, pool.map(passes, folders))
        return {folder.name for folder, passed in verdicts if not passed}


@dataclass(frozen=True)
class Graded:
    cost: Cost
    megabytes: float
    failing: set[str]
    command: Command
    env: dict[str, str]


@dataclass
class Bench:
    """A measurement that several rows need is taken once."""

    inputs: Inputs
    meter: Meter
    graded: dict[tuple[Path, Path, int], Graded] = field(default_factory=dict)

    def empty_cache(self, name: str = "cache") -> dict[str, str]:
        return {"XDG_CACHE_HOME": str(self.inputs.empty(name))}

    def play(self, program: Path = PROGRAM, jobs: int = JOBS) -> Cost:
        command = self.inputs.run(self.inputs.scenarios, program, jobs)
        cost, output = self.meter.time(partial(run, command, env=self.empty_cache()))
        summary = f"{len(self.inputs.python_games)} passed, 0 failed, 0 skipped"
        require(summary in output, f"referee did not pass every game:\n{output}")
        return cost

    def beside(
        self, baseline: Callable[[], Cost], runs: int = 5
    ) -> Iterator[tuple[str, tuple[Cost, Cost]]]:
        """The Python program as it is, and as one that never asks for requests ahead."""
        lock_step = partial(self.play, self.inputs.lock_step_program)
        theirs, *ours = alternate(baseline, self.play, lock_step, baseline_runs=runs)
        work = f"{len(self.inputs.python_games):,} scenarios, Python"
        yield work, (theirs, ours[0])
        yield f"{work}, without `read_ahead`", (theirs, ours[1])

    def passing(self, side: str, passes: Callable[[], bool]) -> Cost:
        cost, passed = self.meter.time(passes)
        require(passed, f"{side} failed a correct program")
        return cost

    def against(
        self, peer: type[Prysk | Check50], runs: int, times: int
    ) -> Iterator[Line]:
        name, played = peer.__name__.lower(), self.inputs.python_games
        sample, folder = games.generate(30), self.inputs.empty(f"{name}-wrong")
        caught = not peer(sample, WRONG_PROGRAM, folder).passes()
        require(caught, f"{name} passed a wrong program")
        (folder / "games.yaml").write_text(games.scenario_file(sample))
        wrong = self.inputs.run(folder / "games.yaml", WRONG_PROGRAM)
        run(wrong, exits=(1,), env=self.empty_cache())

        cases = peer(played, PROGRAM, self.inputs.empty(name))
        for work, costs in self.beside(partial(self.passing, name, cases.passes), runs):
            yield less_cpu(work, name, costs, times)

    def prysk(self) -> Iterator[Line]:
        return self.against(Prysk, runs=3, times=15)

    def check50(self) -> Iterator[Line]:
        return self.against(Check50, runs=1, times=40)

    def piped(self) -> Iterator[Line]:
        played = self.inputs.python_games
        piped = Piped(played, PROGRAM, self.inputs.empty("piped"))
        for work, (theirs, ours) in self.beside(lambda: self.meter.time(piped.run)[0]):
            yield Line(
                work,
                "requests from a file",
                (theirs, ours),
                "at most twice its CPU",
                ours.cpu <= 2 * theirs.cpu,
                f"{ours.cpu / theirs.cpu:.2f} times",
            )

    def grade(
        self, assignment: Path, students: Class, jobs: int, env: dict[str, str]
    ) -> Graded:
        command = self.inputs.grade(assignment, students, jobs)
        marks = self.inputs.marks(assignment, students, jobs)
        with memory.Peak(memory.own_peak) as peak:
            work = partial(run, command, env=env, started=peak.watch)
            cost, output = self.meter.time(work)
        count = len(students)
        require(f" {count} run, 0 unch" in output, f"not all were run:\n{output}")
        with (marks / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        is_final = [row["status"] for row in rows] == ["graded"] * count
        require(is_final, f"some marks are not final:\n{output}")
        failing = {row["id"] for row in rows if float(row["score"]) < float(row["max"])}
        return Graded(cost, peak.megabytes, failing, command, env)

    def first_run(self, assignment: Path, students: Class, jobs: int = JOBS) -> Graded:
        key = (assignment, students.folder, jobs)
        if key not in self.graded:
            env = self.empty_cache(f"cache{len(self.graded)}")
            graded = self.graded[key] = self.grade(assignment, students, jobs, env)
            require_failing("referee", graded.failing, students.faulty, students)
        return self.graded[key]

    def baseline(self, suite: junit.Suite | Pytest, students: Class) -> Cost:
        cost, failing = self.meter.time(partial(failed_by, suite.passes, students))
        require_failing(
            "the baseline", failing, students.caught_by_the_baseline, students
        )
        return cost

    def tuned_baseline(self, suite: junit.Suite, students: Class) -> Cost:
        return self.baseline(suite.tuned(students.first), students)

    @cached_property
    def connect_four_suite(self) -> junit.Suite:
        return junit.connect_four(self.inputs)

    @cached_property
    def strong_baseline(self) -> Cost:
        return self.baseline(self.connect_four_suite, self.inputs.strong_class)

    @property
    def assignments(self) -> dict[str, Path]:
        return {
            "100 scenarios": self.inputs.assignment,
            "whole assignment": self.inputs.whole_assignment,
        }

    def realistic(self) -> Iterator[Line]:
        students = self.inputs.realistic_class
        ours = self.first_run(self.inputs.whole_assignment, students).cost
        theirs = self.baseline(self.connect_four_suite, students)
        work = f"A realistic class of {len(students)}, whole assignment"
        yield less_cpu(work, JUNIT, (theirs, ours), 3)

    def strong(self, name: str) -> tuple[str, Cost]:
        students = self.inputs.strong_class
        cost = self.first_run(self.assignments[name], students).cost
        return f"A strong class of {len(students)}, {name}", cost

    def java(self) -> Iterator[Line]:
        work, ours = self.strong("100 scenarios")
        yield less_cpu(work, JUNIT, (self.strong_baseline, ours), 12)

    def whole(self) -> Iterator[Line]:
        work, ours = self.strong("whole assignment")
        yield less_cpu(work, JUNIT, (self.strong_baseline, ours), 6)

    def tuned(self) -> Iterator[Line]:
        students = self.inputs.realistic_class
        ours = self.first_run(self.inputs.whole_assignment, students).cost
        theirs = self.tuned_baseline(self.connect_four_suite, students)
        work = f"A realistic class of {len(students)}, whole assignment"
        yield Line(work, f"{JUNIT}, tuned", (theirs, ours))

    def jackaroo(self) -> Iterator[Line]:
        students, env = self.inputs.jackaroo_class, self.empty_cache()
        first, second = (self.grade(part, students, JOBS, env) for part in MILESTONES)
        failing = first.failing | second.failing
        require_failing("referee", failing, students.faulty, students)
        ours, suite = first.cost + second.cost, junit.jackaroo(self.inputs)
        work = f"A realistic class of {len(students)}, both Jackaroo milestones"
        yield less_cpu(work, JUNIT, (self.baseline(suite, students), ours), 3)

    def python(self) -> Iterator[Line]:
        students = self.inputs.mancala_class
        # referee then finds the interpreter that runs pytest.
        path = os.pathsep.join([str(TOOLS), *os.get_exec_path()])
        env = self.empty_cache() | {"PATH": path}
        ours = self.grade(self.inputs.mancala_assignment, students, JOBS, env)
        require_failing("referee", ours.failing, students.faulty, students)
        theirs = self.baseline(Pytest(self.inputs), students)
        work = f"{len(students)} Mancala submissions in Python, 100 scenarios"
        yield less_cpu(work, "pytest", (theirs, ours.cost), 3)

    def check(self, assignment: Path, cache: dict[str, str] | None = None) -> Cost:
        command = self.inputs.check(assignment, self.inputs.strong_class.first)
        env = cache or self.empty_cache()
        return self.meter.time(partial(run, command, env=env))[0]

    def cold(self) -> Iterator[Line]:
        passes = partial(self.connect_four_suite.passes, self.inputs.strong_class.first)
        whole, kept = self.inputs.whole_assignment, self.empty_cache("kept")
        self.check(whole, kept)
        theirs, ours, cached = alternate(
            partial(self.passing, "JUnit", passes),
            partial(self.check, whole),
            partial(self.check, whole, kept),
        )
        work = "One submission from cold, whole assignment"
        yield faster(work, JUNIT, (theirs, ours), 1)
        yield Line("The same, with referee's cache kept", JUNIT, (theirs, cached))

    def hang(self) -> Iterator[Line]:
        students = self.inputs.hanging_class
        wall = self.first_run(self.inputs.whole_assignment, students).cost.wall
        work = "A program that hangs in every drop"
        yield Line(work, target="under 30 s", met=wall < 30, figure=f"{wall:.1f} s")

    def fuzz(self) -> Iterator[Line]:
        def fuzzing(program: Path, status: int) -> Cost:
            command, env = self.inputs.fuzz(program), self.empty_cache()
            return self.meter.time(partial(run, command, exits=(status,), env=env))[0]

        wrong = self.inputs.program_without_draws
        right, ours = alternate(
            partial(fuzzing, PROGRAM, 0), partial(fuzzing, wrong, 1)
        )
        yield Line(
            "`fuzz` on a Python program that misses the draw",
            "a correct program",
            (right, ours),
            "at most 3 times its CPU",
            ours.cpu <= 3 * right.cpu,
            f"{ours.cpu / right.cpu:.2f} times",
        )

    def regrade(self) -> Iterator[Line]:
        students, assignment = self.inputs.realistic_class, self.inputs.whole_assignment
        first, wins = self.first_run(assignment, students), assignment / "wins.yaml"
        again, original = partial(run, first.command, env=first.env), wins.read_text()
        for what, old, new in (("nothing", "", ""), *CORRECTIONS):
            change(wins, old, new)
            cost, output = self.meter.time(again)
            yield Line(
                f"A regrade after {what} changes",
                "the first run",
                (first.cost, cost),
                "runs no student code",
                f" 0 run, {len(students)} unchanged" in output,
            )
        for old, new in OTHER_MOVES:
            change(wins, old, new)
        costs = (first.cost, self.meter.time(again)[0])
        wins.write_text(original)
        yield less_cpu("A regrade after a scenario changes", "the first run", costs, 3)

    def build(self) -> Iterator[Line]:
        theirs, ours = (
            first_command.cost_at(commit, self.inputs.empty("clone"), self.meter)
            for commit in (first_command.FIRST_RELEASE, "HEAD")
        )
        work = "The README's first command, on a fresh clone"
        yield less_cpu(work, "the first release's", (theirs, ours), 2)

    def scale(self) -> Iterator[Line]:
        few, many = self.inputs.strong_class, self.inputs.large_class
        small = self.first_run(self.inputs.assignment, few)
        large = self.first_run(self.inputs.assignment, many)
        work, baseline = f"{len(many):,} submissions", f"{len(few)} submissions"
        cpu, wall = large.cost.cpu / small.cost.cpu, large.cost.wall / small.cost.wall
        yield Line(
            work,
            baseline,
            (small.cost, large.cost),
            "at most 11 times the time",
            max(cpu, wall) <= 11,
            f"{cpu:.2f} times the CPU, {wall:.2f} times the wall",
        )
        growth = large.megabytes / small.megabytes
        yield Line(
            f"{work}, referee's own memory",
            baseline,
            target="at most 1.5 times",
            met=growth <= 1.5,
            figure=f"{large.megabytes:.1f} MB is {growth:.2f} times {small.megabytes:.1f} MB",
        )

    def jobs(self) -> Iterator[Line]:
        one, two = alternate(partial(self.play, jobs=1), self.play)
        yield faster("Two jobs, Python scenarios", "one job", (one, two), 1.7)

        def fresh(jobs: int) -> Cost:
            work = (self.inputs.assignment, self.inputs.strong_class, jobs)
            self.inputs.empty(self.inputs.marks(*work).name)
            return self.grade(*work, self.empty_cache()).cost

        # Two jobs run between the others, since a shared machine's speed drifts.
        one, two = fresh(1), fresh(JOBS)
        yield faster("Two jobs, Java class", "one job", (one, two), 1.7)
        with one_core():
            confined = fresh(1)
        yield Line("Two jobs, Java class", "one job held to one core", (confined, two))

    def memory(self) -> Iterator[Line]:
        inputs = self.inputs
        for name, assignment, students in (
            ("Connect Four", inputs.whole_assignment, inputs.realistic_class),
            ("Jackaroo milestone 2", MILESTONES[1], inputs.jackaroo_class),
        ):
            # Finding the lines of a bug takes the most.
            command, peaks = inputs.check(assignment, students.first_with_bugs), []
            for _ in range(3):
                with memory.Peak(memory.tree_resident) as peak:
                    run(command, exits=(1,), env=self.empty_cache(), started=peak.watch)
                peaks.append(peak.megabytes)
            yield Line(
                f"Memory of one `check`, {name}",
                target="at most 768 MB",
                met=max(peaks) <= 768,
                figure=f"{max(peaks):.0f} MB",
            )
