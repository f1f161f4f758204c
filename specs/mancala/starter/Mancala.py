"""Mancala for two players, with six pits a side and four seeds in each pit."""

from __future__ import annotations


class Mancala:
    """One game. Keep all its data private, and do not check whose turn it is."""

    def create_player(self, name: str) -> object:
        """Adds player 1, and the next time player 2.

        Returns an object for the player, of a class that you design.
        """
        raise NotImplementedError

    def play_game(self, player: int, pit: int) -> list[int] | str:
        """Plays a pit, from 1 to 6, of player 1 or 2.

        Returns "Invalid number for pit index" for any other pit. Otherwise, it
        returns "Game is ended" if the game had ended before this call.

        The pit's seeds are sown one by one into the player's later pits, the
        player's store, the other player's pits from 1 to 6, and so on round the
        board. The other player's store is skipped.

        - If the last seed lands in the player's store, this prints a line such as
          "player 1 take another turn".
        - If it lands in an empty pit of the player's, it goes to the player's
          store with the seeds of the opposite pit. Pit 1 is opposite pit 6.
        - When all the pits of either side are empty, the game ends, and the seeds
          of the other side go to that side's store.

        Returns 14 counts: player 1's pits and store, and then player 2's.

        You may choose what happens for another player number, for a move from an
        empty pit, and for a capture that faces an empty pit.
        """
        raise NotImplementedError

    def print_board(self) -> None:
        """Prints each player's store and pits. At the start, that is:

        player1:
        store: 0
        [4, 4, 4, 4, 4, 4]
        player2:
        store: 0
        [4, 4, 4, 4, 4, 4]
        """
        raise NotImplementedError

    def return_winner(self) -> str:
        """Says who has more seeds at the end, as in "Winner is player 2: Lucy".

        The other answers are "It's a tie" and "Game has not ended".
        """
        raise NotImplementedError
