"""Seeded Mancala games, and how the rules say that each one ends.

The model shares nothing with referee or the example solution, so no side is marked by itself.
"""

from __future__ import annotations

import json
import random
from dataclasses import dataclass

from games import MOVES

NAMES = ("Lily", "Lucy")
PITS = 6
REFUSALS = {"bad_pit": "Invalid number for pit index", "game_over": "Game is ended"}
# What the last move of a game does, in rotation.
ENDINGS = ("sow", "capture", "again", "end", "bad_pit", "sow", "capture", "game_over")

# A player's pits, and then the store.
Side = list[int]
# The player and the pit, both from 1.
Move = tuple[int, int]


@dataclass(frozen=True)
class Game:
    """Every move but the last is accepted."""

    name: str
    moves: tuple[Move, ...]
    refusal: str | None
    sides: list[Side]

    @property
    def result(self) -> list[int] | str:
        return REFUSALS[self.refusal] if self.refusal else self.sides[0] + self.sides[1]

    @property
    def board(self) -> str:
        return "".join(
            f"player{player}:\nstore: {side[PITS]}\n{side[:PITS]}\n"
            for player, side in enumerate(self.sides, 1)
        )

    @property
    def winner(self) -> str:
        first, second = (side[PITS] for side in self.sides)
        if not is_over(self.sides):
            return "Game has not ended"
        if first == second:
            return "It's a tie"
        player = 1 if first > second else 2
        return f"Winner is player {player}: {NAMES[player - 1]}"


def is_over(sides: list[Side]) -> bool:
    return any(sum(side[:PITS]) == 0 for side in sides)


def play(sides: list[Side], player: int, pit: int) -> str | None:
    """One of the endings, or None where the rules do not say what happens."""
    if not 1 <= pit <= PITS:
        return "bad_pit"
    if is_over(sides):
        return "game_over"
    own, other = sides[player - 1], sides[2 - player]
    seeds, own[pit - 1] = own[pit - 1], 0
    if not seeds:
        return None
    lap = [(own, at) for at in range(PITS + 1)] + [(other, at) for at in range(PITS)]
    for step in range(pit, pit + seeds):
        side, at = lap[step % len(lap)]
        side[at] += 1
    ending = "sow"
    if at == PITS:
        ending = "again"
    elif side is own and own[at] == 1:
        facing = PITS - 1 - at
        if not other[facing]:
            return None
        own[PITS] += own[at] + other[facing]
        own[at] = other[facing] = 0
        ending = "capture"
    if not is_over(sides):
        return ending
    for side in sides:
        side[:] = [0] * PITS + [sum(side)]
    return "end"


def attempt(name: str, ending: str, chance: random.Random) -> Game | None:
    sides = [[4] * PITS + [0] for _ in NAMES]
    # The rules enforce no turns, and a game ends this soon only if one player moves most.
    share = chance.random()
    moves: list[Move] = []
    for _ in range(MOVES - 1):
        player = 1 if chance.random() < share else 2
        pits = [pit for pit in range(1, PITS + 1) if sides[player - 1][pit - 1]]
        if not pits:
            return None
        moves.append((player, chance.choice(pits)))
        if play(sides, *moves[-1]) is None:
            return None
    last = (chance.randint(1, 2), chance.randint(0, PITS + 1))
    if play(sides, *last) != ending:
        return None
    return Game(name, (*moves, last), ending if ending in REFUSALS else None, sides)


def generate(count: int) -> list[Game]:
    chance = random.Random(4)
    games: dict[tuple[Move, ...], Game] = {}
    while len(games) < count:
        ending = ENDINGS[len(games) % len(ENDINGS)]
        if game := attempt(f"game{len(games):04}", ending, chance):
            games.setdefault(game.moves, game)
    return list(games.values())


def scenario_file(games: list[Game]) -> str:
    lines = ["game: game.yaml", "setup:"]
    lines += [f"  - do: create_player {name}" for name in NAMES]
    lines.append("scenarios:")
    for game in games:
        moves = " ".join(f"{player},{pit}" for player, pit in game.moves)
        result = f"error: {game.refusal}" if game.refusal else f"returns: {game.result}"
        lines += [
            f"  - name: {game.name}",
            "    steps:",
            f"      - moves: {moves}",
            f"        {result}",
            f"      - {{do: print_board, prints: {json.dumps(game.board)}}}",
            f"      - {{do: return_winner, returns: {json.dumps(game.winner)}}}",
        ]
    return "\n".join(lines) + "\n"
