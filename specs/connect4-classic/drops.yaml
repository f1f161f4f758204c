# Discs fall to the lowest free cell, and the players take turns. X is whoever moves first.
game: connect4-classic
scenarios:
  - name: the first disc falls to the bottom
    steps:
      - moves: 4
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . X . . .

  - name: the second disc is the other player's
    steps:
      - moves: 4 5
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . X O . .

  - name: a disc lands on the one below
    steps:
      - moves: 4 4 3
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . O . . .
            . . X X . . .

  - name: each column takes a disc
    steps:
      - moves: 1 2 3 4 5 6 7
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            X O X O X O X

  - name: column 1 holds six discs
    steps:
      - moves: 1 1 1 1 1 1
        returns: null
        expect:
          grid: |
            O . . . . . .
            X . . . . . .
            O . . . . . .
            X . . . . . .
            O . . . . . .
            X . . . . . .

  - name: column 2 holds six discs
    steps:
      - moves: 2 2 2 2 2 2
        returns: null
        expect:
          grid: |
            . O . . . . .
            . X . . . . .
            . O . . . . .
            . X . . . . .
            . O . . . . .
            . X . . . . .

  - name: column 3 holds six discs
    steps:
      - moves: 3 3 3 3 3 3
        returns: null
        expect:
          grid: |
            . . O . . . .
            . . X . . . .
            . . O . . . .
            . . X . . . .
            . . O . . . .
            . . X . . . .

  - name: column 4 holds six discs
    steps:
      - moves: 4 4 4 4 4 4
        returns: null
        expect:
          grid: |
            . . . O . . .
            . . . X . . .
            . . . O . . .
            . . . X . . .
            . . . O . . .
            . . . X . . .

  - name: column 5 holds six discs
    steps:
      - moves: 5 5 5 5 5 5
        returns: null
        expect:
          grid: |
            . . . . O . .
            . . . . X . .
            . . . . O . .
            . . . . X . .
            . . . . O . .
            . . . . X . .

  - name: column 6 holds six discs
    steps:
      - moves: 6 6 6 6 6 6
        returns: null
        expect:
          grid: |
            . . . . . O .
            . . . . . X .
            . . . . . O .
            . . . . . X .
            . . . . . O .
            . . . . . X .

  - name: column 7 holds six discs
    steps:
      - moves: 7 7 7 7 7 7
        returns: null
        expect:
          grid: |
            . . . . . . O
            . . . . . . X
            . . . . . . O
            . . . . . . X
            . . . . . . O
            . . . . . . X
