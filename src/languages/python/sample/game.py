"""The counter that every language plays in its conformance test."""

import sys

started: list["Game"] = []


class Game:
    def __init__(self) -> None:
        self.__total = 0
        started.append(self)

    def add(self, amount: int) -> int:
        if amount < 0:
            raise ValueError("the amount is negative")
        self.__total += amount
        return self.__total

    def games_started(self) -> int:
        return len(started)

    def shout(self) -> int:
        print("noise")
        return 1

    def echo(self) -> str:
        return input()

    def hang(self) -> None:
        while True:
            pass

    def quit(self) -> None:
        sys.exit(0)
