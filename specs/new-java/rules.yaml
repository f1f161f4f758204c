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
    points: 0.5
    steps:
      - moves: 1,1 1,1
        error: illegal_move
        expect: {turn: O}

  - name: a cell off the board is refused
    points: 0.5
    steps:
      - {do: mark -1 0, error: illegal_move}
      - {do: mark 3 0, error: illegal_move}
      - {do: mark 0 -1, error: illegal_move}
      - {do: mark 0 3, error: illegal_move}

  - name: three in a row wins
    steps:
      - moves: 0,0 1,0 0,1 1,1 0,2
        returns: true
      - do: mark 2 2
        error: game_over

  - name: the other rows win too, also for O
    steps:
      - {moves: "0,0 1,0 0,1 1,2 2,2 1,1", returns: true}
      - do: new
      - {moves: "2,1 0,0 2,2 1,1 2,0", returns: true}

  - name: each column wins
    steps:
      - {moves: "0,0 0,1 1,0 1,1 2,0", returns: true}
      - do: new
      - {moves: "0,1 0,0 2,1 1,2 1,1", returns: true}
      - do: new
      - {moves: "1,2 0,0 2,2 1,1 0,2", returns: true}

  - name: each diagonal wins
    steps:
      - {moves: "0,0 0,1 2,2 0,2 1,1", returns: true}
      - do: new
      - {moves: "0,2 0,1 2,0 0,0 1,1", returns: true}

  - name: a full board with no line ends the game
    steps:
      - {moves: "1,1 0,0 2,2 0,2 0,1 2,1 2,0 1,0 1,2", returns: false}
      - {do: mark 1 1, error: game_over}
      - do: new
      - {moves: "1,1 2,2 0,0 2,0 2,1 0,1 0,2 1,2 1,0", returns: false}
