"""The usual way to mark Python: for each submission, one pytest process."""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from inputs import MANCALA, TOOLS, Inputs
from mancala_games import NAMES, Game
from measure import Command, require, run

TESTS = """\
import pytest
from Mancala import Mancala

CASES = [
{cases}]


@pytest.mark.parametrize("moves, result, board, winner", CASES, ids=range(len(CASES)))
def test_game(moves, result, board, winner, capsys):
    game = Mancala()
    for name in {names}:
        game.create_player(name)
    for move in moves[:-1]:
        assert isinstance(game.play_game(*move), list)
    assert game.play_game(*moves[-1]) == result
    capsys.readouterr()
    game.print_board()
    assert capsys.readouterr().out == board
    assert game.return_winner() == winner
"""
# Full tracebacks would make a failing submission cost pytest several times as much.
SETTINGS = """\
[pytest]
addopts = --disable-plugin-autoload -p no:cacheprovider --tb=line
"""
PYTEST: Command = [TOOLS / "pytest", "-q", "test_games.py"]


def source(games: list[Game]) -> str:
    cases = ((game.moves, game.result, game.board, game.winner) for game in games)
    return TESTS.format(cases="".join(f"    {case},\n" for case in cases), names=NAMES)


class Pytest:
    def __init__(self, inputs: Inputs) -> None:
        self.count = len(inputs.mancala_cases)
        self.folder = inputs.empty("pytest")
        (self.folder / "test_games.py").write_text(source(inputs.mancala_cases))
        (self.folder / "pytest.ini").write_text(SETTINGS)
        # An untimed run leaves the tests' bytecode for the timed ones.
        solution = inputs.empty("pytest-solution")
        shutil.copy(MANCALA / "solution/Mancala.py", solution)
        run(PYTEST, cwd=self.folder, env={"PYTHONPATH": str(solution)})
        cached = any(self.folder.glob("__pycache__/test_games.*.pyc"))
        require(cached, "pytest did not keep the tests' bytecode")

    def passes(self, submission: Path) -> bool:
        # Both sides read the same folders, so nothing may be written there.
        env = {"PYTHONPATH": str(submission), "PYTHONDONTWRITEBYTECODE": "1"}
        output = run(PYTEST, exits=(0, 1), cwd=self.folder, env=env)
        summary = output.rstrip().rpartition("\n")[2]
        ran = sum(map(int, re.findall(r"(\d+) (?:passed|failed)", summary)))
        require(ran == self.count, f"pytest ran {ran} tests:\n{output[-3000:]}")
        return "failed" not in summary
