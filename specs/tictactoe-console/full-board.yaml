# Games that fill all nine cells. A line is still open before each last move, so a program that
# calls a hopeless game a draw early loses nothing.
game: game.yaml
scenarios:
  - name: a full board with no line is a draw
    hint: When no cell is free and nobody has won, announce a draw.
    steps:
      - moves: 2,2 3,2 2,3 1,3 1,2 3,3 1,1 2,1 3,1
        expect: {result: draw}

  - name: another full board is a draw
    steps:
      - moves: 1,2 3,2 2,2 1,3 3,1 3,3 1,1 2,1 2,3
        expect: {result: draw}

  - name: a third full board is a draw
    steps:
      - moves: 2,3 3,2 3,1 1,3 3,3 1,1 2,2 2,1 1,2
        expect: {result: draw}

  - name: a line made by the last mark wins
    hint: Look for a win before you look for a full board.
    steps:
      - moves: 1,3 3,3 3,2 3,1 1,2 2,3 2,1 1,1 2,2
        expect: {result: X}

  - name: two lines made by the last mark win
    steps:
      - moves: 2,1 1,2 1,1 3,1 2,3 1,3 3,3 3,2 2,2
        expect: {result: X}
