"""The rows that can be asked for, each with the commands of referee's that it times."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bench import Bench
from inputs import MILESTONES, PROGRAM, Inputs
from measure import Command
from report import Line


@dataclass(frozen=True)
class Row:
    measure: Callable[[Bench], Iterator[Line]]
    commands: Callable[[Inputs], list[Command]]


def playing(inputs: Inputs) -> list[Command]:
    return [inputs.run(inputs.scenarios, PROGRAM)]


def grading(inputs: Inputs) -> list[Command]:
    return [inputs.grade(inputs.whole_assignment, inputs.realistic_class)]


def grading_jackaroo(inputs: Inputs) -> list[Command]:
    return [inputs.grade(part, inputs.jackaroo_class) for part in MILESTONES]


def checking(inputs: Inputs) -> list[Command]:
    return [inputs.check(inputs.whole_assignment, inputs.strong_class.first)]


def checking_a_bug(inputs: Inputs) -> list[Command]:
    return [
        inputs.check(inputs.whole_assignment, inputs.realistic_class.first_with_bugs),
        inputs.check(MILESTONES[1], inputs.jackaroo_class.first_with_bugs),
    ]


ROWS = {
    "realistic": Row(Bench.realistic, grading),
    "tuned": Row(Bench.tuned, grading),
    "regrade": Row(Bench.regrade, grading),
    "whole": Row(
        Bench.whole, lambda it: [it.grade(it.whole_assignment, it.strong_class)]
    ),
    "java": Row(Bench.java, lambda it: [it.grade(it.assignment, it.strong_class)]),
    "jackaroo": Row(Bench.jackaroo, grading_jackaroo),
    "python": Row(
        Bench.python, lambda it: [it.grade(it.mancala_assignment, it.mancala_class)]
    ),
    "cold": Row(Bench.cold, checking),
    "hang": Row(
        Bench.hang, lambda it: [it.grade(it.whole_assignment, it.hanging_class)]
    ),
    "fuzz": Row(Bench.fuzz, lambda it: [it.fuzz(it.program_without_draws)]),
    "prysk": Row(Bench.prysk, playing),
    "check50": Row(Bench.check50, playing),
    "piped": Row(Bench.piped, playing),
    "scale": Row(Bench.scale, lambda it: [it.grade(it.assignment, it.large_class)]),
    "jobs": Row(
        Bench.jobs, lambda it: [it.grade(it.assignment, it.strong_class, jobs=1)]
    ),
    "memory": Row(Bench.memory, checking_a_bug),
    "build": Row(Bench.build, lambda _: []),
}
