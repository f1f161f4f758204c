# A refused piece or cell changes nothing, and the same player is asked again.
# A piece is one digit: the sum of 8 big, 4 light, 2 round and 1 holed. `B@b1` gives B, then
# places it in column b of the top row.
game: quarto
scenarios:
  - name: a used piece is refused
    points: 3
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 8@a1 7@c2
      - {do: give 8, error: piece_used}
      - moves: 3@b4
        expect:
          grid: |
            8 . . .
            . . 7 .
            . . . .
            . 3 . .

  - name: something that is no piece is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 8@a1 7@c2
      - {do: give zz, error: malformed_piece}
      - moves: 3@b4
        expect:
          grid: |
            8 . . .
            . . 7 .
            . . . .
            . 3 . .

  # Where pieces are chosen from a list, G is typed as the number after the last.
  - name: a piece after the last is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 8@a1 7@c2
      - {do: give G, error: malformed_piece}
      - moves: 3@b4
        expect:
          grid: |
            8 . . .
            . . 7 .
            . . . .
            . 3 . .

  - name: an occupied cell is refused
    points: 3
    hint: After a refusal, ask the same player again, for the same piece.
    steps:
      - moves: 8@a1 7@c2
      - do: give 3
      - {do: place c2, error: cell_occupied}
      - do: place c4
        expect:
          grid: |
            8 . . .
            . . 7 .
            . . . .
            . . 3 .

  - name: a row below the board is refused
    hint: After a refusal, ask the same player again, for the same piece.
    steps:
      - moves: 8@a1 7@c2
      - do: give 3
      - {do: place a5, error: off_board}
      - do: place a2
        expect:
          grid: |
            8 . . .
            3 . 7 .
            . . . .
            . . . .

  - name: a row above the board is refused
    hint: After a refusal, ask the same player again, for the same piece.
    steps:
      - moves: 8@a1 7@c2
      - do: give 3
      - {do: place a0, error: off_board}
      - do: place a2
        expect:
          grid: |
            8 . . .
            3 . 7 .
            . . . .
            . . . .

  - name: a column beyond the board is refused
    hint: After a refusal, ask the same player again, for the same piece.
    steps:
      - moves: 8@a1 7@c2
      - do: give 3
      - {do: place e2, error: off_board}
      - do: place a2
        expect:
          grid: |
            8 . . .
            3 . 7 .
            . . . .
            . . . .

  - name: a row that is no number is refused
    hint: After a refusal, ask the same player again, for the same piece.
    steps:
      - moves: 8@a1 7@c2
      - do: give 3
      - {do: place ax, error: malformed_cell}
      - do: place a2
        expect:
          grid: |
            8 . . .
            3 . 7 .
            . . . .
            . . . .
