game: game.yaml
scenarios:
  - name: nobody has won while the game goes on
    steps:
      - moves: 2,3
      - {do: winner, returns: null}

  - name: a player with no move is passed over
    hint: After each move, look whether the other player can move at all.
    steps:
      - moves: 2,3 2,2 2,1 1,1 4,5 2,0 0,0 0,2
        expect: {turn: WHITE, phase: PLAYING}

  - name: the game ends when one colour is gone
    hint: The game is over when neither player can move, even with empty cells left.
    steps:
      - moves: 2,3 2,2 2,1 1,3 0,4 5,3 6,3 2,4 3,5
        expect: {phase: OVER, turn: null}
      - {do: count BLACK, returns: 13}
      - {do: count WHITE, returns: 0}
      - {do: winner, returns: BLACK}
      - {do: place 0 0, error: game_over}
