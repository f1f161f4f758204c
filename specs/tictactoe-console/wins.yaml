# Three in a line win at once. No step looks at the last board, since a program may announce the
# winner without drawing it.
game: game.yaml
scenarios:
  - name: the first player wins with the top row
    steps:
      - moves: 1,1 3,1 1,2 3,2 1,3
        expect: {result: X}

  - name: the first player wins with the middle row
    steps:
      - moves: 2,1 3,1 2,2 3,2 2,3
        expect: {result: X}

  - name: the first player wins with the bottom row
    steps:
      - moves: 3,1 1,1 3,2 1,2 3,3
        expect: {result: X}

  - name: the first player wins with the left column
    steps:
      - moves: 1,1 1,3 2,1 2,3 3,1
        expect: {result: X}

  - name: the first player wins with the middle column
    steps:
      - moves: 1,2 1,3 2,2 2,3 3,2
        expect: {result: X}

  - name: the first player wins with the right column
    steps:
      - moves: 1,3 1,1 2,3 2,1 3,3
        expect: {result: X}

  - name: the first player wins with the falling diagonal
    steps:
      - moves: 1,1 1,2 2,2 1,3 3,3
        expect: {result: X}

  - name: the first player wins with the rising diagonal
    steps:
      - moves: 1,3 1,1 2,2 1,2 3,1
        expect: {result: X}

  - name: the second player wins with the top row
    steps:
      - moves: 2,1 1,1 2,2 1,3 3,3 1,2
        expect: {result: O}

  - name: the second player wins with the middle row
    steps:
      - moves: 1,1 2,1 1,2 2,3 3,3 2,2
        expect: {result: O}

  - name: the second player wins with the bottom row
    steps:
      - moves: 1,1 3,3 1,2 3,1 2,1 3,2
        expect: {result: O}

  - name: the second player wins with the left column
    steps:
      - moves: 1,2 1,1 1,3 3,1 3,3 2,1
        expect: {result: O}

  - name: the second player wins with the middle column
    steps:
      - moves: 1,1 2,2 1,3 3,2 2,1 1,2
        expect: {result: O}

  - name: the second player wins with the right column
    steps:
      - moves: 1,2 1,3 1,1 3,3 2,2 2,3
        expect: {result: O}

  - name: the second player wins with the falling diagonal
    steps:
      - moves: 1,2 2,2 1,3 1,1 3,1 3,3
        expect: {result: O}

  - name: the second player wins with the rising diagonal
    steps:
      - moves: 1,1 1,3 1,2 2,2 2,1 3,1
        expect: {result: O}

  - name: a win after a full row that is no line
    steps:
      - moves: 1,1 1,2 1,3 2,1 2,2 3,3 3,1
        expect: {result: X}

  - name: a diagonal wins when the other diagonal is blocked
    hint: Check both diagonals, whatever the corners hold.
    steps:
      - moves: 2,2 1,1 1,3 3,3 3,1
        expect: {result: X}

  - name: no move follows a win
    hint: Stop asking for moves once somebody has won.
    steps:
      - moves: 1,1 2,1 1,2 2,2 1,3
        expect: {result: X}
      - {moves: '3,3', error: game_over}
