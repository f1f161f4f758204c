# Positions that look like a win and are none. Each game then goes on to a plain win, so that a
# program which never announces a winner earns nothing here.
# A piece is one digit: the sum of 8 big, 4 light, 2 round and 1 holed. `B@b1` gives B, then
# places it in column b of the top row.
game: quarto
scenarios:
  - name: a full row that shares nothing
    steps:
      - moves: 0@a1 F@b1 3@c1 C@d1
        expect: {result: null}
      - moves: 8@a3 9@b3 A@c3 B@d3
        expect: {result: first_giver}

  - name: a full column that shares nothing
    steps:
      - moves: 8@b1 9@b2 A@b3 7@b4
        expect: {result: null}
      - moves: C@d1 D@d2 E@d3 F@d4
        expect: {result: first_giver}

  - name: a full diagonal that shares nothing
    hint: All four pieces must agree on the same trait.
    steps:
      - moves: 0@a1 1@b2 3@c3 E@d4
        expect: {result: null}
      - moves: 8@d1 9@c2 A@b3 B@a4
        expect: {result: first_giver}

  - name: three in a line are not enough
    hint: An empty cell agrees with nothing.
    steps:
      - moves: 0@a2 1@b2 2@c2
        expect: {result: null}
      - moves: 3@d2
        expect: {result: first_giver}

  - name: a block of four is no line
    steps:
      - moves: 8@a1 B@b1 D@a2 E@b2
        expect: {result: null}
      - moves: 9@a3 C@a4
        expect: {result: first_giver}

  - name: a broken diagonal is no line
    steps:
      - moves: 8@b1 B@c2 D@d3 E@a4
        expect: {result: null}
      - moves: 4@a1 5@b2 6@c3 7@d4
        expect: {result: first_giver}
