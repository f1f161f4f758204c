"""The rules of tic-tac-toe. Rows and columns are numbered from 1, from the top left."""

SIDE = 3
LINES = (
    [[(row, column) for column in range(SIDE)] for row in range(SIDE)]
    + [[(row, column) for row in range(SIDE)] for column in range(SIDE)]
    + [[(at, at) for at in range(SIDE)], [(at, SIDE - 1 - at) for at in range(SIDE)]]
)


class OutOfRangeError(Exception):
    pass


class TakenError(Exception):
    pass


class GameOverError(Exception):
    pass


class NotAMoveError(Exception):
    pass


class TicTacToe:
    def __init__(self) -> None:
        self.grid: list[list[str | None]] = [[None] * SIDE for _ in range(SIDE)]
        self.turn: str | None = "X"
        self.result: str | None = None

    def place(self, row: int, column: int) -> str | None:
        mark = self.turn
        if mark is None:
            raise GameOverError
        if not (1 <= row <= SIDE and 1 <= column <= SIDE):
            raise OutOfRangeError
        if self.grid[row - 1][column - 1]:
            raise TakenError
        self.grid[row - 1][column - 1] = mark
        if any(all(self.grid[r][c] == mark for r, c in line) for line in LINES):
            self.result = mark
        elif all(all(cells) for cells in self.grid):
            self.result = "draw"
        self.turn = None if self.result else "O" if mark == "X" else "X"
        return self.result

    def type_text(self, text: str) -> None:
        raise NotAMoveError(text)
