# Positions that look like a win and are none.
# A piece is one digit: the sum of 8 big, 4 light, 2 round and 1 holed. `B@b1` gives B, then
# places it in column b of the top row.
game: quarto
scenarios:
  - name: a full row that shares nothing
    steps:
      - moves: 0@a1 F@b1 3@c1 C@d1
        expect: {result: null}

  - name: a full column that shares nothing
    steps:
      - moves: 8@b1 9@b2 A@b3 7@b4
        expect: {result: null}

  - name: a full diagonal that shares nothing
    hint: All four pieces must agree on the same trait.
    steps:
      - moves: 0@a1 1@b2 3@c3 E@d4
        expect: {result: null}

  - name: three in a line are not enough
    hint: An empty cell agrees with nothing.
    steps:
      - moves: 0@a2 1@b2 2@c2
        expect: {result: null}

  - name: a block of four is no line
    steps:
      - moves: 8@a1 B@b1 D@a2 E@b2
        expect: {result: null}

  - name: a broken diagonal is no line
    steps:
      - moves: 8@b1 B@c2 D@d3 E@a4
        expect: {result: null}
