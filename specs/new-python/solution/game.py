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
        if self._has_line() or all("." not in cells for cells in self.board):
            raise GameOverError
        if not (0 <= row < 3 and 0 <= col < 3) or self.board[row][col] != ".":
            raise IllegalMoveError
        self.board[row][col] = self.turn
        self.turn = "O" if self.turn == "X" else "X"
        return self._has_line()

    def _has_line(self) -> bool:
        columns = [[cells[col] for cells in self.board] for col in range(3)]
        falling = [self.board[at][at] for at in range(3)]
        rising = [self.board[at][2 - at] for at in range(3)]
        lines = [*self.board, *columns, falling, rising]
        return any("".join(line) in ("XXX", "OOO") for line in lines)
