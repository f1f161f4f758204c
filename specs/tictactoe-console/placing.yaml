# A move is a row and a column, from 1 at the top left. X is whoever moves first.
game: game.yaml
scenarios:
  - name: the first mark is put where it is asked for
    steps:
      - moves: 1,2
        expect: {grid: .X. / ... / ...}

  - name: the second mark is the other player's
    steps:
      - moves: 2,2 1,1
        expect: {grid: O.. / .X. / ...}

  - name: the corners take a mark each
    steps:
      - moves: 1,1 1,3 3,1 3,3
        expect: {grid: X.O / ... / X.O}

  - name: the edges and the middle take a mark each
    steps:
      - moves: 1,2 2,1 2,3 3,2 2,2
        expect: {grid: .X. / OXX / .O.}

  - name: the second player can use the first player's cells
    steps:
      - moves: 3,3 1,3 1,1 3,1 1,2 2,1
        expect: {grid: XXO / O.. / O.X}

  - name: marks stay where they are
    steps:
      - moves: 3,2
        expect: {grid: ... / ... / .X.}
      - moves: 2,2 2,3
        expect: {grid: ... / .OX / .X.}
      - moves: 1,3 2,1
        expect: {grid: ..O / XOX / .X.}
