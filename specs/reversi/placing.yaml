game: game.yaml
scenarios:
  - name: the start is crossed, and Black moves first
    steps:
      - expect:
          turn: BLACK
          phase: PLAYING
          board: |
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . W B . . .
            . . . B W . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .

  - name: a disc flips the one that it outflanks
    steps:
      - moves: 2,3
        expect:
          turn: WHITE
          board: |
            . . . . . . . .
            . . . . . . . .
            . . . B . . . .
            . . . B B . . .
            . . . B W . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
      - {do: count BLACK, returns: 4}
      - {do: count WHITE, returns: 1}

  - name: a diagonal flips too
    hint: There are eight directions.
    steps:
      - moves: 2,3 2,2
        expect:
          board: |
            . . . . . . . .
            . . . . . . . .
            . . W B . . . .
            . . . W B . . .
            . . . B W . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .

  - name: the other diagonal flips too
    steps:
      - moves: 4,5 5,3 6,2
        expect:
          board: |
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . W B . . .
            . . . W B B . .
            . . . B . . . .
            . . B . . . . .
            . . . . . . . .

  - name: one disc flips in two directions
    hint: Do not stop at the first direction that flips.
    steps:
      - moves: 2,3 2,2 3,2 4,2
        expect:
          board: |
            . . . . . . . .
            . . . . . . . .
            . . W B . . . .
            . . W B B . . .
            . . W W W . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .

  - name: the last row and the last column are on the board
    steps:
      - moves: 5,4 5,5 5,6 6,6 7,6
      - {do: count BLACK, returns: 6}
      - do: new
      - moves: 4,5 3,5 2,5 3,6 2,7
      - {do: count BLACK, returns: 6}

  - name: a disc must flip something
    steps:
      - {do: place 0 0, error: illegal_move}
      - {do: place 2 4, error: illegal_move}
      - {do: place 2 2, error: illegal_move, expect: {turn: BLACK}}
      - {do: count BLACK, returns: 2}

  - name: a taken cell is refused, even where it would flip
    points: 0.5
    steps:
      - moves: 2,3 2,2 3,2
      - {do: place 2 2, error: illegal_move, expect: {turn: WHITE}}

  - name: a cell off the board is refused
    points: 0.5
    steps:
      - {do: place -1 3, error: illegal_move}
      - {do: place 3 8, error: illegal_move, expect: {turn: BLACK}}
