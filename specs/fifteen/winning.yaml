# Ascending order wins, with the gap last. Each near miss goes on to a real win.
game: game.yaml
scenarios:
  - name: ascending order wins
    steps:
      - moves: 3 4 7 8 5 2 1 7 8 5 2 1 7 8 5 6 4 3 8 5 6 4 3 6 4 2 1 4 5 8
        expect: {result: win}

  - name: ascending order wins on a larger board
    steps:
      - do: new 4
      - moves: 4 5 6 1 2 6 9 10 1 2 3 7 11 15 14 1 2 11 15 14 1 2 11 3 6 9 5 4 9 5 10 8 4 10 3 11 8 4 12 13 4 3 10 12 13 4 3 10 11 6 7 15 6 7 5 11 10 8 7 5 11 10 12 13 8 7 5 6 14 5 6 12 13 9 10 11 12 13 9 10 11 12 15 14 13 9 10 11 12 15 14 13 9 10 11 12
        expect: {result: win}

  - name: ascending rows in the wrong order do not win
    hint: Compare every tile with the one that belongs there.
    steps:
      - moves: 1 4 7 6 3 7 4 1 7 3 6 4 5 8 4 5 1 2 8 1 2 7
        returns: null
      - moves: 3 2 5 4 1 5 7 8 5 7 4 6 2 3 8 5 7 4 6 2 3 6 5 8
        expect: {result: win}

  - name: the gap must come last
    steps:
      - moves: 3 6 7 8 5 2 1 3 6 7 8 5 2 1 3 6 7 8 5 2 1 3 6 7 8 5 2 1
        returns: null
      - moves: 3 4 5 2 1 3 4 6 7 5 3 1 2 3 6 4 1 2 3 6 5 8
        expect: {result: win}

  - name: the first row alone does not win
    steps:
      - moves: 1 4 5 8 7 5 3 1 4 2 8 7 5 3 1 6 3 1 2 8 7 5 1 2 6 4
        returns: null
      - moves: 4 6 5 7 8 4 6 5 4 8 7 4 5 6
        expect: {result: win}
