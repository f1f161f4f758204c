# What some handouts ask for besides the rules. At a terminal these need a dialect with `unused`
# and `quit`.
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
