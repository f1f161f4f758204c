"""The solutions from which classes are made, and the faults that each class is given."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Bug:
    file: str
    right: str
    wrong: str


@dataclass(frozen=True)
class Solution:
    folder: str
    # Private methods and locals that the assignment does not name.
    free_names: str
    # The bugs that the baseline's tests catch too.
    bugs: tuple[Bug, ...]
    # More bugs, of the kinds that real submissions have. No two bugs change the same text.
    further_bugs: tuple[Bug, ...] = ()
    endless_loops: tuple[Bug, ...] = ()
    compile_errors: tuple[Bug, ...] = ()


def in_file(file: str, *changes: tuple[str, str]) -> tuple[Bug, ...]:
    return tuple(Bug(file, right, wrong) for right, wrong in changes)


CONNECT_FOUR = Solution(
    "fixtures/connect4/java",
    "countMatches requirePlayer requireDrop tryDrop shouldWin won count",
    in_file(
        "ConnectFour.java",
        (" || hasFour(1, -1)", ""),
        (">= 4;", ">= 5;"),
        ("if (won || numDropped", "if (numDropped"),
        ('StateException("column', 'ArgumentException("column'),
        (" + countMatches(-down, -right)", ""),
    ),
    in_file(
        "ConnectFour.java",
        ("rows > 9", "rows > 8"),
        ("return row >= 0", "return row > 0"),
        ("col < cols;", "col <= cols;"),
        ("if (token0 == token1)", "if (token0 == null)"),
        ("if (phase == GamePhase.PLAYABLE || ", "if (phase == GamePhase.READY || "),
        ("player != 0 && player != 1", "player > 1"),
        ("GamePhase.NEW || phase == GamePhase.READY", "GamePhase.NEW"),
        ("GamePhase.NEW || phase == GamePhase.OVER", "GamePhase.NEW"),
        ("== rows * cols", "> rows * cols"),
        ("return lastDropCol;", "return lastDropRow;"),
        ("NullPointerException(", "IllegalArgumentException("),
    ),
    in_file(
        "ConnectFour.java",
        # The first hangs in every drop, and the second where a token lies on one like it.
        ("while (grid[row][col] != null) {\n            row--;", "while (row >= 0) {"),
        ("row += down;", ""),
    ),
    in_file("ConnectFour.java", ("numDropped++;", "numDropped++")),
)
JACKAROO = Solution(
    "fixtures/jackaroo/java",
    "activePlayer seatAfter playerOf pathOnTrack pathInSafeZone seatOf isActive "
    "isProtected splitRow createCard rankOf suitOf occupant candidates",
    (
        Bug("Board.java", "jumped > 1", "jumped > 2"),
        Bug("Board.java", "TRAP_COUNT = 8", "TRAP_COUNT = 7"),
        Bug("Game.java", "MAX_SPLIT = 6", "MAX_SPLIT = 7"),
    ),
    (
        *in_file(
            "Board.java",
            ("validateFielding(base);", ""),
            (" || !isActive(marble)) {\n            return", ") {\n            return"),
            ("safeSteps > safeZone", "safeSteps >= safeZone"),
            ("(destroy || cell == target)", "cell == target"),
            ("target.setTrap(false);", ""),
            ("!isActive(marble) && isProtected", "isProtected"),
        ),
        Bug("Game.java", "firePit.add(card);", ""),
        Bug("Game.java", "hand.remove(RANDOM", "hand.get(RANDOM"),
        Bug(
            "Game.java", "return safeZone.getColour()", "return getActivePlayerColour()"
        ),
        Bug("Four.java", "-getRank()", "getRank()"),
        Bug("Player.java", ">= MAX_SELECTED", "> MAX_SELECTED"),
    ),
    # It hangs in every move backwards.
    in_file(
        "Board.java",
        ("int direction = ", "while (steps < 0) {\n}\nint direction = "),
    ),
    in_file("Board.java", ("jumped++;", "jumped++")),
)
MANCALA = Solution(
    "specs/mancala/solution",
    "_PITS _STORE _board _players _seeds _has_ended _sown in_hand place last lead",
    in_file(
        "Mancala.py",
        ("and board[last] == 1:", "and board[last] == 0:"),
        ("if not 1 <= pit <= 6:", "if not 0 <= pit <= 6:"),
        ("if place != _STORE[3 - player]:", "if place >= 0:"),
        (" or not any(self._seeds(2))", ""),
        ("1 if lead > 0 else 2", "2 if lead > 0 else 1"),
    ),
)

# Gives the bugs of the submission with this number. Each kind of submission comes early, so that a
# small class has one too.
Mix = Callable[[Solution, int], tuple[Bug, ...]]


def mostly_right(solution: Solution, number: int) -> tuple[Bug, ...]:
    """One in ten has one bug."""
    bug = solution.bugs[number // 10 % len(solution.bugs)]
    return (bug,) if number % 10 == 1 else ()


def always_hanging(solution: Solution, _: int) -> tuple[Bug, ...]:
    return solution.endless_loops[:1]


def realistic(solution: Solution, number: int) -> tuple[Bug, ...]:
    """Of fifty, 40 have one to four bugs, one hangs, one does not compile, and eight are right."""
    fifties, place = divmod(number, 50)
    if place in (2, 3):
        among = solution.endless_loops if place == 2 else solution.compile_errors
        return (among[fifties % len(among)],)
    if place in range(0, 48, 6):
        return ()
    chance = random.Random(f"bugs {number}")
    among = solution.bugs + solution.further_bugs
    return tuple(chance.sample(among, chance.randint(1, 4)))
