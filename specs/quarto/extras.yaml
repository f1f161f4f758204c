# What some handouts ask for besides the rules. At a terminal these need a dialect with `unused`
# and `quit`. With `again`, the second game is played in the same process.
game: quarto
scenarios:
  - name: placed pieces leave the list of unused ones
    steps:
      - expect: {unused: 0 1 2 3 4 5 6 7 8 9 A B C D E F}
      - moves: 8@a1 7@c2 0@b4
        expect: {unused: 1 2 3 4 5 6 9 A B C D E F}

  - name: the giver may quit
    steps:
      - moves: 8@a1
      - do: quit
        expect: {result: null}

  - name: the placer may quit
    steps:
      - do: give 8
      - do: quit
        expect: {result: null}

  - name: a second game starts afresh
    hint: When the players play again, reset every counter as well as the board.
    steps:
      - moves: 8@a1 B@b1 D@c1 E@d1
        expect: {result: first_giver}
      - do: new
      - moves: 4@d4 2@b2 9@c3 8@a1 1@d1 A@d2 7@a2 0@c2 3@c4 B@b1 D@c1 6@d3 C@a4 E@a3 F@b3
        expect: {result: null}
