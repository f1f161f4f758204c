"""Which statements have run, and which changed copy is to run, in rewritten code."""

from __future__ import annotations

import builtins
import sys


class OutOfFuel(BaseException):
    """One call has run more statements than it may."""


class Ran:
    def __init__(self) -> None:
        self.all: set[int] = set()
        self.in_call: set[int] = set()
        # Where a statement is noted just now.
        self.noted = self.all
        # The changed copy to run, and the call that is singled out. Both count from 1.
        self.copy = self.singled = 0
        self.fuel = self.left = self.last_tenth = sys.maxsize
        self.calls = self.steps = self.running_copy = 0
        self.is_out_of_fuel = self.with_state = False
        vars(builtins).update(__ran__=self.note, _tries_=self.tries)

    def note(self, number: int) -> None:
        self.noted.add(number)
        self.left -= 1
        if self.left <= self.last_tenth:
            self.run_low()

    def run_low(self) -> None:
        # What still runs in the last tenth of the fuel is what the call is stuck in.
        if self.left == self.last_tenth and self.noted is self.in_call:
            self.all |= self.in_call
            self.in_call.clear()
        elif self.left < 0:
            self.is_out_of_fuel = True
            raise OutOfFuel

    def tries(self, number: int) -> bool:
        return number == self.running_copy

    def choose(self, what: dict[str, int]) -> None:
        self.take()
        self.copy, self.singled, self.fuel = what["copy"], what["call"], what["fuel"]
        self.left, self.with_state = self.fuel, bool(what["with_state"])

    def begin_scenario(self) -> None:
        self.calls, self.is_out_of_fuel = 0, False
        self.in_call.clear()

    def begin_call(self, reads_state: bool) -> bool:
        """Whether to make it. Reading the state is no call of its own."""
        self.calls += not reads_state
        self.steps += self.fuel - self.left
        self.left, self.last_tenth = self.fuel, self.fuel // 10
        is_in_call = self.calls == self.singled and not self.is_out_of_fuel
        is_in_call &= self.with_state or not reads_state
        self.running_copy = self.copy if is_in_call or not self.singled else 0
        if is_in_call:
            self.noted = self.in_call
        else:
            self.noted = set() if 0 < self.singled < self.calls else self.all
        return reads_state or not self.is_out_of_fuel

    def take(self) -> str:
        """What was noted since the last time, as JSON."""
        ran = (
            f'{{"all":{[*self.all | self.in_call]},"in_call":{[*self.in_call]},'
            f'"steps":{self.steps + self.fuel - self.left},'
            f'"is_out_of_fuel":{str(self.is_out_of_fuel).lower()}}}'
        )
        self.all.clear()
        self.steps, self.left = 0, self.fuel
        return ran
