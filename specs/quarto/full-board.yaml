# Games that place all sixteen pieces.
# A piece is one digit: the sum of 8 big, 4 light, 2 round and 1 holed. `B@b1` gives B, then
# places it in column b of the top row.
game: quarto
scenarios:
  - name: sixteen pieces with no line are a draw
    hint: When no piece is left and nobody has won, announce a draw.
    steps:
      - moves: 4@d4 2@b2 9@c3 8@a1 1@d1 A@d2 7@a2 0@c2 3@c4 B@b1 D@c1 6@d3 C@a4 E@a3 F@b3 5@b4
        expect: {result: draw}

  - name: a line made by the last piece wins
    hint: Look for a win before you look for a full board.
    steps:
      - moves: B@d3 0@c2 1@b3 C@d2 8@c1 7@b1 A@c4 E@b2 2@d4 9@a2 4@a4 3@a1 5@a3 F@d1 D@b4 6@c3
        expect: {result: first_giver}
