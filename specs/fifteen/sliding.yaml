# A tile beside the gap slides into it. The board is 3 by 3 unless a scenario says otherwise.
game: game.yaml
scenarios:
  - name: a tile slides right
    steps:
      - moves: 1
        expect:
          grid: |
            8 7 6
            5 4 3
            2 . 1

  - name: a tile slides down
    steps:
      - moves: 3
        expect:
          grid: |
            8 7 6
            5 4 .
            2 1 3

  - name: a tile slides left
    steps:
      - moves: 1 2 2
        expect:
          grid: |
            8 7 6
            5 4 3
            2 . 1

  - name: a tile slides up
    steps:
      - moves: 3 6 6
        expect:
          grid: |
            8 7 6
            5 4 .
            2 1 3

  - name: the gap goes round the edge
    steps:
      - moves: 3 6 7 8 5 2 1
        expect:
          grid: |
            5 8 7
            2 4 6
            1 . 3

  - name: tiles slide on a larger board
    steps:
      - do: new 4
      - moves: 4 5 9 10
        expect:
          grid: |
            15 14 13 12
            11 .  10 8
            7  6  9  5
            3  1  2  4
