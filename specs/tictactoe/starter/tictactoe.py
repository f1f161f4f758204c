"""Tic-tac-toe as functions. A board is three rows of three cells, and X starts."""

from __future__ import annotations

X = "X"
O = "O"
EMPTY = None

Board = list[list["str | None"]]
Action = tuple[int, int]


def initial_state() -> Board:
    """The empty board."""
    raise NotImplementedError


def player(board: Board) -> str:
    """The player whose turn it is. Once the game is over, any answer will do."""
    raise NotImplementedError


def actions(board: Board) -> set[Action]:
    """The empty cells, each as (row, column), counted from 0.

    Once the game is over, any answer will do.
    """
    raise NotImplementedError


def result(board: Board, action: Action) -> Board:
    """A new board, on which the player in turn has marked the cell.

    The given board must stay as it is. Raises an exception of any class if the
    cell is taken or off the board. A negative row or column is off the board.
    """
    raise NotImplementedError


def winner(board: Board) -> str | None:
    """The player who has three in a row, a column or a diagonal, or else None."""
    raise NotImplementedError


def terminal(board: Board) -> bool:
    """Whether somebody has won, or the board is full."""
    raise NotImplementedError


def utility(board: Board) -> int:
    """For a game that is over: 1 if X has won, -1 if O has won, and 0 for a tie."""
    raise NotImplementedError


def minimax(board: Board) -> Action | None:
    """A best action for the player in turn, or None once the game is over.

    X wants the highest utility and O the lowest, and both play their best.
    Where several actions are equally good, any of them will do.
    """
    raise NotImplementedError
