"""Tic-tac-toe as functions. A board is three rows of three cells, and X starts."""

from __future__ import annotations

from functools import cache

X = "X"
O = "O"
EMPTY = None

Board = list[list["str | None"]]
Action = tuple[int, int]

_CELLS = [(row, col) for row in range(3) for col in range(3)]
_LINES = [
    *([(row, col) for col in range(3)] for row in range(3)),
    *([(row, col) for row in range(3)] for col in range(3)),
    [(0, 0), (1, 1), (2, 2)],
    [(0, 2), (1, 1), (2, 0)],
]


def initial_state() -> Board:
    """The empty board."""
    return [[EMPTY] * 3 for _ in range(3)]


def player(board: Board) -> str:
    """The player whose turn it is."""
    return X if len(actions(board)) % 2 == 1 else O


def actions(board: Board) -> set[Action]:
    """The empty cells, each as (row, column)."""
    return {(row, col) for row, col in _CELLS if board[row][col] is EMPTY}


def result(board: Board, action: Action) -> Board:
    """A new board, on which the player in turn has marked the cell."""
    if action not in actions(board):
        raise ValueError(f"{action} is not an empty cell")
    row, col = action
    after = [list(cells) for cells in board]
    after[row][col] = player(board)
    return after


def winner(board: Board) -> str | None:
    """The player who has three in a line, if there is one."""
    for line in _LINES:
        first, second, third = (board[row][col] for row, col in line)
        if first is not EMPTY and first == second == third:
            return first
    return None


def terminal(board: Board) -> bool:
    """Whether somebody has won, or the board is full."""
    return winner(board) is not None or not actions(board)


def utility(board: Board) -> int:
    """1 if X has won, -1 if O has won, and otherwise 0."""
    return {X: 1, O: -1, None: 0}[winner(board)]


def minimax(board: Board) -> Action | None:
    """A best action for the player in turn, or None once the game is over."""
    return best_moves(board)[0]


def _frozen(board: Board) -> tuple[tuple[str | None, ...], ...]:
    """The board in a form that a cache or a dict can have as a key."""
    return tuple(tuple(cells) for cells in board)


@cache
def _value(frozen: tuple[tuple[str | None, ...], ...]) -> int:
    """The utility with which the game ends if both players play their best."""
    board = [list(cells) for cells in frozen]
    if terminal(board):
        return utility(board)
    values = [_value(_frozen(result(board, action))) for action in actions(board)]
    return max(values) if player(board) == X else min(values)


# The rest are helpers. The game file names them, and students do not write them.


def reachable_boards() -> list[Board]:
    """All 5,478 boards that can come up in a game, the emptiest first."""
    boards = [initial_state()]
    seen = set()
    # The list grows while it is read, so each new board has its turn too.
    for board in boards:
        if in_play(board):
            for action in sorted(actions(board)):
                after = result(board, action)
                if _frozen(after) not in seen:
                    seen.add(_frozen(after))
                    boards.append(after)
    return boards


def in_play(board: Board) -> bool:
    """The rules say what `player` and `actions` give only before the end."""
    return not terminal(board)


def is_over(board: Board) -> bool:
    """The rules say what `utility` gives only at the end."""
    return terminal(board)


def can_try(board: Board, action: Action) -> bool:
    """Before the end, `result` must either make an action or refuse it."""
    return in_play(board)


def best_moves(board: Board) -> list[Action | None]:
    """Every fair result of `minimax`."""
    if terminal(board):
        return [None]
    best = _value(_frozen(board))
    moves = sorted(actions(board))
    return [move for move in moves if _value(_frozen(result(board, move))) == best]
