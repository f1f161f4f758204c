game: game.yaml
scenarios:
  - name: players take turns
    steps:
      - moves: 1,1 0,2
        returns: false
        expect:
          turn: X
          board: |
            . . O
            . X .
            . . .

  - name: a taken cell is refused
    steps:
      - moves: 1,1 1,1
        error: illegal_move
        expect: {turn: O}

  - name: three in a row wins
    steps:
      - moves: 0,0 1,0 0,1 1,1 0,2
        returns: true
      - do: mark 2 2
        error: game_over
