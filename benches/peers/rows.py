"""The comparisons and their targets. A time counts only if its side gave the right verdicts."""

from __future__ import annotations

import csv
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

import games
import junit
import memory
import submissions
from inputs import (
    CONNECT_FOUR,
    JOBS,
    MILESTONES,
    PROGRAM,
    TOOLS,
    WRONG_PROGRAM,
    Inputs,
)
from measure import Command, Cost, Meter, alternate, median, one_core, require, run
from program_peers import Check50, Piped, Prysk
from pytest_peer import Pytest
from report import Line, faster, less_cpu

JUNIT = "javac and JUnit"
TUNED = "the same, tuned"


def require_seeded_bugs(side: str, failing: set[str], students: Path) -> None:
    """Both sides must fail exactly the submissions with a bug, and so they agree."""
    numbers = filter(submissions.has_bug, range(size(students)))
    wrong = failing ^ set(map(submissions.student_id, numbers))
    require(not wrong, f"{side} misjudged {', '.join(sorted(wrong))} in {students}")


def size(students: Path) -> int:
    return len(list(students.iterdir()))


def failed_by(passes: Callable[[Path], bool], students: Path) -> set[str]:
    folders = sorted(students.iterdir())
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
        self, assignment: Path, students: Path, jobs: int, env: dict[str, str]
    ) -> Graded:
        command = self.inputs.grade(assignment, students, jobs)
        marks = self.inputs.marks(assignment, students, jobs)
        with memory.Peak(memory.own_peak) as peak:
            work = partial(run, command, env=env, started=peak.watch)
            cost, output = self.meter.time(work)
        count = size(students)
        require(f" {count} run, 0 unch" in output, f"not all were run:\n{output}")
        with (marks / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        is_final = [row["status"] for row in rows] == ["graded"] * count
        require(is_final, f"some marks are not final:\n{output}")
        failing = {row["id"] for row in rows if float(row["score"]) < float(row["max"])}
        return Graded(cost, peak.megabytes, failing, command, env)

    def first_run(self, assignment: Path, students: Path, jobs: int = JOBS) -> Graded:
        key = (assignment, students, jobs)
        if key not in self.graded:
            env = self.empty_cache(f"cache{len(self.graded)}")
            self.graded[key] = self.grade(*key, env)
            require_seeded_bugs("referee", self.graded[key].failing, students)
        return self.graded[key]

    def baseline(self, suite: junit.Suite | Pytest, students: Path) -> Cost:
        cost, failing = self.meter.time(partial(failed_by, suite.passes, students))
        require_seeded_bugs("the baseline", failing, students)
        return cost

    def tuned_baseline(self, suite: junit.Suite, students: Path) -> Cost:
        return self.baseline(suite.tuned(submissions.first(students)), students)

    @cached_property
    def connect_four_suite(self) -> junit.Suite:
        return junit.connect_four(self.inputs)

    @cached_property
    def connect_four_baseline(self) -> Cost:
        return self.baseline(self.connect_four_suite, self.inputs.connect_four_class)

    @property
    def assignments(self) -> dict[str, Path]:
        return {
            "100 scenarios": self.inputs.assignment,
            "whole assignment": CONNECT_FOUR,
        }

    def connect_four(self, name: str) -> tuple[str, Cost]:
        students = self.inputs.connect_four_class
        cost = self.first_run(self.assignments[name], students).cost
        return f"{size(students)} Connect Four submissions, {name}", cost

    def java(self) -> Iterator[Line]:
        work, ours = self.connect_four("100 scenarios")
        yield less_cpu(work, JUNIT, (self.connect_four_baseline, ours), 10)

    def whole(self) -> Iterator[Line]:
        work, ours = self.connect_four("whole assignment")
        yield less_cpu(work, JUNIT, (self.connect_four_baseline, ours), 4)

    def tuned(self) -> Iterator[Line]:
        students = self.inputs.connect_four_class
        theirs = self.tuned_baseline(self.connect_four_suite, students)
        for name in self.assignments:
            work, ours = self.connect_four(name)
            yield Line(work, TUNED, (theirs, ours))

    def jackaroo(self) -> Iterator[Line]:
        students, env = self.inputs.jackaroo_class, self.empty_cache()
        first, second = (self.grade(part, students, JOBS, env) for part in MILESTONES)
        require_seeded_bugs("referee", first.failing | second.failing, students)
        ours, suite = first.cost + second.cost, junit.jackaroo(self.inputs)
        work = f"{size(students)} Jackaroo submissions, both milestones"
        yield less_cpu(work, JUNIT, (self.baseline(suite, students), ours), 3)
        yield Line(work, TUNED, (self.tuned_baseline(suite, students), ours))

    def python(self) -> Iterator[Line]:
        students = self.inputs.mancala_class
        # referee then finds the interpreter that runs pytest.
        path = os.pathsep.join([str(TOOLS), *os.get_exec_path()])
        env = self.empty_cache() | {"PATH": path}
        ours = self.grade(self.inputs.mancala_assignment, students, JOBS, env)
        require_seeded_bugs("referee", ours.failing, students)
        theirs = self.baseline(Pytest(self.inputs), students)
        work = f"{size(students)} Mancala submissions in Python, 100 scenarios"
        yield less_cpu(work, "pytest", (theirs, ours.cost), 3)

    def check(self, assignment: Path) -> Cost:
        command = self.inputs.check(assignment, self.inputs.connect_four_class)
        return self.meter.time(partial(run, command, env=self.empty_cache()))[0]

    def cold(self) -> Iterator[Line]:
        submission = submissions.first(self.inputs.connect_four_class)
        passes = partial(self.connect_four_suite.passes, submission)
        for name, assignment in self.assignments.items():
            theirs, ours = alternate(
                partial(self.passing, "JUnit", passes), partial(self.check, assignment)
            )
            yield faster(f"One submission from cold, {name}", JUNIT, (theirs, ours), 1)

    def regrade(self) -> Iterator[Line]:
        students = self.inputs.connect_four_class
        for name, assignment in self.assignments.items():
            first = self.first_run(assignment, students)
            again = partial(run, first.command, env=first.env)
            runs = [self.meter.time(again) for _ in range(5)]
            for _, output in runs:
                unchanged = f" 0 run, {size(students)} unchanged"
                require(unchanged in output, f"a regrade ran something:\n{output}")
            costs = (first.cost, median([cost for cost, _ in runs]))
            yield faster(f"A regrade, {name}", "the first run", costs, 30)

    def scale(self) -> Iterator[Line]:
        few, many = self.inputs.connect_four_class, self.inputs.large_class
        small = self.first_run(self.inputs.assignment, few)
        large = self.first_run(self.inputs.assignment, many)
        work, baseline = f"{size(many):,} submissions", f"{size(few)} submissions"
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
            work = (self.inputs.assignment, self.inputs.connect_four_class, jobs)
            self.inputs.empty(self.inputs.marks(*work).name)
            return self.grade(*work, self.empty_cache()).cost

        # Two jobs run between the others, since a shared machine's speed drifts.
        one, two = fresh(1), fresh(JOBS)
        yield faster("Two jobs, Java class", "one job", (one, two), 1.7)
        with one_core():
            confined = fresh(1)
        yield Line("Two jobs, Java class", "one job held to one core", (confined, two))

    def memory(self) -> Iterator[Line]:
        for name, assignment, students in (
            ("Connect Four", CONNECT_FOUR, self.inputs.connect_four_class),
            ("Jackaroo milestone 2", MILESTONES[1], self.inputs.jackaroo_class),
        ):
            command, peaks = self.inputs.check(assignment, students), []
            for _ in range(3):
                with memory.Peak(memory.tree_resident) as peak:
                    run(command, env=self.empty_cache(), started=peak.watch)
                peaks.append(peak.megabytes)
            yield Line(
                f"Memory of one `check`, {name}",
                target="at most 768 MB",
                met=max(peaks) <= 768,
                figure=f"{max(peaks):.0f} MB",
            )


@dataclass(frozen=True)
class Row:
    measure: Callable[[Bench], Iterator[Line]]
    commands: Callable[[Inputs], list[Command]]


def playing(inputs: Inputs) -> list[Command]:
    return [inputs.run(inputs.scenarios, PROGRAM)]


def grading(inputs: Inputs) -> list[Command]:
    both = (inputs.assignment, CONNECT_FOUR)
    return [inputs.grade(assignment, inputs.connect_four_class) for assignment in both]


def grading_jackaroo(inputs: Inputs) -> list[Command]:
    return [inputs.grade(part, inputs.jackaroo_class) for part in MILESTONES]


def grading_mancala(inputs: Inputs) -> list[Command]:
    return [inputs.grade(inputs.mancala_assignment, inputs.mancala_class)]


def grading_many(inputs: Inputs) -> list[Command]:
    return [inputs.grade(inputs.assignment, inputs.large_class)]


def grading_with_one_job(inputs: Inputs) -> list[Command]:
    return [inputs.grade(inputs.assignment, inputs.connect_four_class, jobs=1)]


def checking(inputs: Inputs) -> list[Command]:
    both = (inputs.assignment, CONNECT_FOUR)
    return [inputs.check(assignment, inputs.connect_four_class) for assignment in both]


def checking_bundled(inputs: Inputs) -> list[Command]:
    return [
        inputs.check(CONNECT_FOUR, inputs.connect_four_class),
        inputs.check(MILESTONES[1], inputs.jackaroo_class),
    ]


ROWS = {
    "prysk": Row(Bench.prysk, playing),
    "check50": Row(Bench.check50, playing),
    "piped": Row(Bench.piped, playing),
    "java": Row(Bench.java, lambda inputs: grading(inputs)[:1]),
    "whole": Row(Bench.whole, lambda inputs: grading(inputs)[1:]),
    "tuned": Row(Bench.tuned, grading),
    "jackaroo": Row(Bench.jackaroo, grading_jackaroo),
    "python": Row(Bench.python, grading_mancala),
    "cold": Row(Bench.cold, checking),
    "regrade": Row(Bench.regrade, grading),
    "scale": Row(Bench.scale, grading_many),
    "jobs": Row(Bench.jobs, grading_with_one_job),
    "memory": Row(Bench.memory, checking_bundled),
}
