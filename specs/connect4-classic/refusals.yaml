# A refused move changes nothing, and the same player moves next. `3x` and an empty line are left
# out: fair programs disagree on them.
game: connect4-classic
scenarios:
  - name: a full column is refused
    points: 2
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 1 1 1 1 1 1
      - {moves: 1, error: column_full}
      - moves: 2
        expect:
          grid: |
            O . . . . . .
            X . . . . . .
            O . . . . . .
            X . . . . . .
            O . . . . . .
            X X . . . . .

  - name: the second mover is refused a full column
    points: 2
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 1 7 7 7 7 7 7
      - {moves: 7, error: column_full}
      - moves: 6
        expect:
          grid: |
            . . . . . . X
            . . . . . . O
            . . . . . . X
            . . . . . . O
            . . . . . . X
            X . . . . O O

  - name: a column before the first is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 3 4
      - {moves: 0, error: out_of_range}
      - moves: 5
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . X O X . .

  - name: a column after the last is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 3 4 5
      - {moves: 8, error: out_of_range}
      - moves: 5
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . O . .
            . . X O X . .

  - name: numbers far out of range are refused
    steps:
      - moves: 3 4
      - {moves: -3, error: out_of_range}
      - {moves: 99, error: out_of_range}
      - moves: 5
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . X O X . .

  - name: a letter is refused
    hint: Read a whole line, and check that it is a number before you use it.
    steps:
      - moves: 3 4
      - {moves: x, error: not_a_number}
      - moves: 5
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . X O X . .

  - name: refusals do not count as moves
    hint: Count the discs on the board, not the times that you have asked.
    steps:
      - moves: 3 4
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - {moves: 9, error: out_of_range}
      - moves: 5
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . X O X . .
