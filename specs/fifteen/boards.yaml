# The tiles start in descending order. On a board of even size, 1 and 2 are swapped.
game: game.yaml
scenarios:
  - name: a board of 3 by 3 starts in order
    steps:
      - do: new 3
        expect:
          grid: |
            8 7 6
            5 4 3
            2 1 .

  - name: a board of 4 by 4 starts in order
    steps:
      - do: new 4
        expect:
          grid: |
            15 14 13 12
            11 10 9  8
            7  6  5  4
            3  1  2  .

  - name: a board of 5 by 5 starts in order
    steps:
      - do: new 5
        expect:
          grid: |
            24 23 22 21 20
            19 18 17 16 15
            14 13 12 11 10
            9  8  7  6  5
            4  3  2  1  .

  - name: a board of 9 by 9 starts in order
    steps:
      - do: new 9
        expect:
          grid: |
            80 79 78 77 76 75 74 73 72
            71 70 69 68 67 66 65 64 63
            62 61 60 59 58 57 56 55 54
            53 52 51 50 49 48 47 46 45
            44 43 42 41 40 39 38 37 36
            35 34 33 32 31 30 29 28 27
            26 25 24 23 22 21 20 19 18
            17 16 15 14 13 12 11 10 9
            8  7  6  5  4  3  2  1  .
