"""Noughts and crosses. X moves first, and the turn passes after every mark."""


class IllegalMoveError(Exception):
    """The cell is taken, or off the board."""


class GameOverError(Exception):
    """Somebody has won, or the board is full. This comes before any other error."""


class Game:
    def __init__(self) -> None:
        self.board = [["."] * 3 for _ in range(3)]
        self.turn = "X"

    def mark(self, row: int, col: int) -> bool:
        """Marks a cell for the player in turn, and says whether that wins."""
        raise NotImplementedError
