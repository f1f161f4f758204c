# The first seat with four marbles in its safe zone has won.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: nobody has won a new game
    steps:
      - do: check_win
        returns: null

  - name: three safe marbles do not win
    steps:
      - do: arrange As1 As2 As3 A98 Bs0 Bs1 Bs2 Cs0 Cs2 Cs3
      - do: check_win
        returns: null

  - name: a full safe zone wins, in any seat
    steps:
      - do: arrange As0 As1 As2 As3
      - do: check_win
        returns: A
      - do: arrange Bs0 Bs1 Bs2 Bs3
      - do: check_win
        returns: B
      - do: arrange Cs0 Cs1 Cs2 Cs3
      - do: check_win
        returns: C
      - do: arrange Ds0 Ds1 Ds2 Ds3
      - do: check_win
        returns: D

  - name: the move that fills the safe zone wins
    steps:
      - do: arrange As1 As2 As3 A96
      - do: play three A96
      - do: check_win
        returns: A

  - name: a short game from the first fielding to a win
    needs: a go can be ended
    steps:
      - do: arrange As1 As2 As3
      - do: set_hands ace four three two / king five two two / two two two two / six six six six
      - moves: ace king lose:two lose:six four:A0 five:B25 lose:two lose:six three:A96
        returns: A
        expect: {board: As0 As1 As2 As3 B30, fire_pit_size: 9}
