"""Mancala for two players, with six pits a side and four seeds in each pit."""

from __future__ import annotations

# The board is 14 counts: player 1's pits and store, and then player 2's.
_PITS = {1: range(6), 2: range(7, 13)}
_STORE = {1: 6, 2: 13}


class Player:
    """Somebody who plays."""

    def __init__(self, name: str) -> None:
        self._name = name

    def get_name(self) -> str:
        return self._name


class Mancala:
    """One game. It does not check whose turn it is."""

    def __init__(self) -> None:
        self._board = [4, 4, 4, 4, 4, 4, 0] * 2
        self._players: list[Player] = []

    def create_player(self, name: str) -> Player:
        """Adds player 1, and the next time player 2."""
        self._players.append(Player(name))
        return self._players[-1]

    def play_game(self, player: int, pit: int) -> list[int] | str:
        """Plays one of the player's pits, from 1 to 6, and gives the 14 counts."""
        if not 1 <= pit <= 6:
            return "Invalid number for pit index"
        if self._has_ended():
            return "Game is ended"
        board, last = self._sown(player, pit)
        if last == _STORE[player]:
            print(f"player {player} take another turn")
        elif last in _PITS[player] and board[last] == 1:
            board[_STORE[player]] += board[last] + board[12 - last]
            board[last] = board[12 - last] = 0
        self._board = board
        if self._has_ended():
            for side in (1, 2):
                board[_STORE[side]] += sum(self._seeds(side))
                for place in _PITS[side]:
                    board[place] = 0
        return list(board)

    def print_board(self) -> None:
        """Prints three lines for each player."""
        for player in (1, 2):
            print(f"player{player}:")
            print(f"store: {self._board[_STORE[player]]}")
            print(self._seeds(player))

    def return_winner(self) -> str:
        """Says who has won, if the game has ended."""
        if not self._has_ended():
            return "Game has not ended"
        lead = self._board[_STORE[1]] - self._board[_STORE[2]]
        if lead == 0:
            return "It's a tie"
        winner = 1 if lead > 0 else 2
        return f"Winner is player {winner}: {self._players[winner - 1].get_name()}"

    def _seeds(self, player: int) -> list[int]:
        return [self._board[place] for place in _PITS[player]]

    def _has_ended(self) -> bool:
        return not any(self._seeds(1)) or not any(self._seeds(2))

    def _sown(self, player: int, pit: int) -> tuple[list[int], int]:
        """A copy of the board with the pit sown, and the place of the last seed."""
        board = list(self._board)
        place = _PITS[player][pit - 1]
        in_hand, board[place] = board[place], 0
        while in_hand > 0:
            place = (place + 1) % 14
            if place != _STORE[3 - player]:
                board[place] += 1
                in_hand -= 1
        return board, place

    # This is a helper. The game file names it, and students do not write it.

    def is_settled(self, player: int, pit: int) -> bool:
        """Whether the rules say what this `play_game` does.

        They leave open a player other than 1 and 2, a move from an empty pit,
        and a capture that faces an empty pit.
        """
        if player not in (1, 2):
            return False
        if not 1 <= pit <= 6 or self._has_ended():
            return True
        if self._seeds(player)[pit - 1] == 0:
            return False
        board, last = self._sown(player, pit)
        is_capture = last in _PITS[player] and board[last] == 1
        return not is_capture or board[12 - last] > 0
