"""Seeded Connect Four games, and how the rules say that each one ends.

The model shares nothing with referee or the fixtures, so no side is marked by itself.
"""

from __future__ import annotations

import random
from dataclasses import dataclass

ROWS, COLS, MOVES = 6, 7, 15
LETTERS = "RB"
LINES = [
    [(row + step * down, col + step * right) for step in range(4)]
    for row in range(ROWS)
    for col in range(COLS)
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    if row + 3 * down < ROWS and 0 <= col + 3 * right < COLS
]
LINES_THROUGH = {
    (row, col): [line for line in LINES if (row, col) in line]
    for row in range(ROWS)
    for col in range(COLS)
}

# How the games end, in rotation. A pair is the winning line's step down and to the right.
Ending = tuple[int, int] | str
ENDINGS: list[Ending] = [
    (0, 1),
    "open",
    (1, 0),
    "open",
    (1, 1),
    "illegal_state",
    (1, -1),
    "open",
    "index_out_of_bounds",
    "open",
]


@dataclass(frozen=True)
class Game:
    """Every move but the last is accepted and does not win."""

    name: str
    moves: tuple[int, ...]
    refusal: str | None
    won: bool
    grid: tuple[str, ...]

    @property
    def phase(self) -> str:
        return "OVER" if self.won else "PLAYABLE"


def drop(grid: list[list[str]], letter: str, col: int) -> Ending:
    if not 0 <= col < COLS:
        return "index_out_of_bounds"
    free = sum(row[col] == "." for row in grid)
    if not free:
        return "illegal_state"
    grid[free - 1][col] = letter
    for line in LINES_THROUGH[free - 1, col]:
        if all(grid[r][c] == letter for r, c in line):
            return line[1][0] - line[0][0], line[1][1] - line[0][1]
    return "open"


def attempt(name: str, ending: Ending, chance: random.Random) -> Game | None:
    grid = [["."] * COLS for _ in range(ROWS)]
    moves = [chance.randrange(COLS) for _ in range(MOVES - 1)]
    if any(drop(grid, LETTERS[at % 2], col) != "open" for at, col in enumerate(moves)):
        return None
    for last in chance.sample(range(-1, COLS + 1), COLS + 2):
        after = [row.copy() for row in grid]
        if drop(after, LETTERS[len(moves) % 2], last) == ending:
            refusal = ending if isinstance(ending, str) and ending != "open" else None
            rows = tuple("".join(row) for row in after)
            return Game(name, (*moves, last), refusal, isinstance(ending, tuple), rows)
    return None


def generate(count: int) -> list[Game]:
    """Different games. A shorter list is the start of a longer one."""
    chance = random.Random(4)
    games: dict[tuple[int, ...], Game] = {}
    while len(games) < count:
        ending = ENDINGS[len(games) % len(ENDINGS)]
        if game := attempt(f"game{len(games):04}", ending, chance):
            games.setdefault(game.moves, game)
    return list(games.values())


def scenario_file(games: list[Game]) -> str:
    lines = [
        "game: connect4",
        "setup:",
        f"  - do: new {ROWS} {COLS}",
        "  - do: set_player_tokens RED BLUE",
        "scenarios:",
    ]
    for game in games:
        result = f"returns: {str(game.won).lower()}"
        lines += [
            f"  - name: {game.name}",
            "    steps:",
            f"      - moves: {' '.join(map(str, game.moves))}",
            f"        {f'error: {game.refusal}' if game.refusal else result}",
            "        expect:",
            f"          phase: {game.phase}",
            "          grid: |",
            *(f"            {' '.join(row)}" for row in game.grid),
        ]
    return "\n".join(lines) + "\n"
