# A full line wins when its pieces agree on a trait, and whoever placed the last of them is the
# winner. The fourth piece is placed by the player who gave the first.
# A piece is one digit: the sum of 8 big, 4 light, 2 round and 1 holed. `B@b1` gives B, then
# places it in column b of the top row.
game: quarto
scenarios:
  - name: row 1 wins
    steps:
      - moves: 8@a1 B@b1 D@c1 E@d1
        expect: {result: first_giver}

  - name: row 2 wins
    steps:
      - moves: 8@d2 B@c2 D@b2 E@a2
        expect: {result: first_giver}

  - name: row 3 wins
    steps:
      - moves: 8@a3 B@c3 D@d3 E@b3
        expect: {result: first_giver}

  - name: row 4 wins
    steps:
      - moves: 8@a4 B@b4 D@d4 E@c4
        expect: {result: first_giver}

  - name: column a wins
    steps:
      - moves: 8@a4 B@a3 D@a2 E@a1
        expect: {result: first_giver}

  - name: column b wins
    steps:
      - moves: 8@b1 B@b2 D@b3 E@b4
        expect: {result: first_giver}

  - name: column c wins
    steps:
      - moves: 8@c1 B@c3 D@c4 E@c2
        expect: {result: first_giver}

  - name: column d wins
    steps:
      - moves: 8@d4 B@d3 D@d1 E@d2
        expect: {result: first_giver}

  - name: the diagonal from a1 wins
    steps:
      - moves: 8@a1 B@b2 D@c3 E@d4
        expect: {result: first_giver}

  - name: the diagonal from d1 wins
    steps:
      - moves: 8@d1 B@c2 D@b3 E@a4
        expect: {result: first_giver}

  - name: the diagonal from d1 wins after the other is dead
    hint: Check each diagonal with its own four cells.
    steps:
      - moves: 8@a1 B@b2 D@c3 0@d4 E@d1 F@c2 9@b3 A@a4
        expect: {result: first_giver}

  - name: four small pieces win
    hint: Either value of a trait counts. Four small pieces win as four big ones do.
    steps:
      - moves: 0@a3 3@b3 5@c3 6@d3
        expect: {result: first_giver}

  - name: four light pieces win
    steps:
      - moves: 4@a2 7@b2 D@c2 E@d2
        expect: {result: first_giver}

  - name: four dark pieces win
    hint: Either value of a trait counts. Four small pieces win as four big ones do.
    steps:
      - moves: 0@a2 3@b2 9@c2 A@d2
        expect: {result: first_giver}

  - name: four round pieces win
    steps:
      - moves: 2@a2 7@b2 B@c2 E@d2
        expect: {result: first_giver}

  - name: four square pieces win
    hint: Either value of a trait counts. Four small pieces win as four big ones do.
    steps:
      - moves: 0@a2 5@b2 9@c2 C@d2
        expect: {result: first_giver}

  - name: four holed pieces win
    steps:
      - moves: 1@a2 7@b2 B@c2 D@d2
        expect: {result: first_giver}

  - name: four solid pieces win
    hint: Either value of a trait counts. Four small pieces win as four big ones do.
    steps:
      - moves: 0@a2 6@b2 A@c2 C@d2
        expect: {result: first_giver}

  - name: the first placer wins too
    hint: The winner is the player who placed the piece, not the one who gave it.
    steps:
      - moves: 0@d4 8@a1 B@b1 D@c1 E@d1
        expect: {result: first_placer}

  - name: no move follows a win
    steps:
      - moves: 8@a2 B@b2 D@c2 E@d2
        expect: {result: first_giver}
      - moves: 0@a1
        error: game_over
