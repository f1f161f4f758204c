"""The rules of Fifteen. The gap is None."""


class IllegalMoveError(Exception):
    pass


class GameOverError(Exception):
    pass


class Fifteen:
    def __init__(self, size: int) -> None:
        self.size = size
        self.tiles: list[int | None] = [*range(size * size - 1, 0, -1), None]
        # Without this swap, a board of even size could not be solved.
        if size % 2 == 0:
            self.tiles[-3], self.tiles[-2] = self.tiles[-2], self.tiles[-3]

    def grid(self) -> list[list[int | None]]:
        return [
            self.tiles[at : at + self.size]
            for at in range(0, len(self.tiles), self.size)
        ]

    def result(self) -> str | None:
        return "win" if self.tiles == [*range(1, len(self.tiles)), None] else None

    def slide(self, tile: int) -> str | None:
        if self.result():
            raise GameOverError
        if tile not in self.tiles:
            raise IllegalMoveError
        at, gap = self.tiles.index(tile), self.tiles.index(None)
        rows_apart = abs(at // self.size - gap // self.size)
        if rows_apart + abs(at % self.size - gap % self.size) != 1:
            raise IllegalMoveError
        self.tiles[gap], self.tiles[at] = tile, None
        return self.result()
