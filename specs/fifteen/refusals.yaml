# A tile that is not beside the gap stays where it is.
game: game.yaml
scenarios:
  - name: a distant tile is refused
    steps:
      - moves: 1
      - moves: 8
        error: illegal_move
        expect:
          grid: |
            8 7 6
            5 4 3
            2 . 1

  - name: a tile on a diagonal is refused
    steps:
      - moves: 1
      - moves: 5
        error: illegal_move
        expect:
          grid: |
            8 7 6
            5 4 3
            2 . 1

  - name: a tile at the end of the row above is not beside the gap
    steps:
      - moves: 1 2
      - moves: 3
        error: illegal_move
        expect:
          grid: |
            8 7 6
            5 4 3
            . 2 1

  - name: a tile at the start of the next row is not beside the gap
    steps:
      - moves: 3
      - moves: 2
        error: illegal_move
        expect:
          grid: |
            8 7 6
            5 4 .
            2 1 3

  - name: a tile that does not exist is refused
    points: 0.5
    hint: Refuse a tile that is not on the board before you use its row and column.
    steps:
      - moves: 9
        error: illegal_move
        expect:
          grid: |
            8 7 6
            5 4 3
            2 1 .

  - name: a tile that does not exist is refused beside the first corner
    points: 0.5
    hint: Refuse a tile that is not on the board before you use its row and column.
    steps:
      - moves: 3 6 7
      - moves: 9
        error: illegal_move
        expect:
          grid: |
            8 . 7
            5 4 6
            2 1 3

  - name: a negative tile is refused
    points: 0.5
    hint: Refuse a tile that is not on the board before you use its row and column.
    steps:
      - moves: 1
      - moves: -1
        error: illegal_move
        expect:
          grid: |
            8 7 6
            5 4 3
            2 . 1
