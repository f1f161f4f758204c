# Pieces go where they are put, and stay there.
# A piece is one digit: the sum of 8 big, 4 light, 2 round and 1 holed. `B@b1` gives B, then
# places it in column b of the top row.
game: quarto
scenarios:
  - name: a first piece on a1
    steps:
      - moves: 0@a1
        returns: null
        expect:
          grid: |
            0 . . .
            . . . .
            . . . .
            . . . .

  - name: a first piece on d1
    steps:
      - moves: F@d1
        returns: null
        expect:
          grid: |
            . . . F
            . . . .
            . . . .
            . . . .

  - name: a first piece on a4
    steps:
      - moves: 5@a4
        returns: null
        expect:
          grid: |
            . . . .
            . . . .
            . . . .
            5 . . .

  - name: a first piece on d4
    steps:
      - moves: A@d4
        returns: null
        expect:
          grid: |
            . . . .
            . . . .
            . . . .
            . . . A

  - name: a first piece on c2
    steps:
      - moves: 6@c2
        returns: null
        expect:
          grid: |
            . . . .
            . . 6 .
            . . . .
            . . . .

  - name: pieces stay where they were placed
    steps:
      - moves: 1@b1 E@a2 7@d3 8@c4
        expect:
          grid: |
            . 1 . .
            E . . .
            . . . 7
            . . 8 .

  - name: fifteen pieces all look different
    steps:
      - moves: 4@d4 2@b2 9@c3 8@a1 1@d1 A@d2 7@a2 0@c2 3@c4 B@b1 D@c1 6@d3 C@a4 E@a3 F@b3
        returns: null
        expect:
          grid: |
            8 B D 1
            7 2 0 A
            E F 9 6
            C . 3 4
