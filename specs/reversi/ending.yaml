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

  - name: a player whose only move is a corner is not passed over
    steps:
      - moves: 2,3 2,4 4,5 4,2 2,2 4,6 5,3 2,1 1,1 6,4 2,0
        expect: {turn: WHITE}
      - moves: 0,0
      - do: new
      - moves: 4,5 5,5 2,3 4,2 6,5 6,6 4,1 7,5
        expect: {turn: BLACK}
      - moves: 7,7

  - name: the game ends when one colour is gone
    hint: The game is over when neither player can move, even with empty cells left.
    steps:
      - moves: 2,3 2,2 2,1 1,3 0,4 5,3 6,3 2,4 3,5
        expect: {phase: OVER, turn: null}
      - {do: count BLACK, returns: 13}
      - {do: count WHITE, returns: 0}
      - {do: winner, returns: BLACK}
      - {do: place 0 0, error: game_over}

  - name: Black wins by one disc
    steps:
      - moves: 2,3 2,4 2,5 2,2 4,2 2,6 5,5 4,5 1,1 4,1 1,3 0,3 0,4 0,0 0,2 6,5 2,0 3,1 2,1 5,1 6,0 6,1 4,0
      - moves: 5,3 0,1 3,5 6,2 4,6 0,5 2,7 5,7 6,3 6,4 1,5 3,7 1,7 0,7 0,6 4,7 6,6 6,7 7,3 7,5 7,7 7,1
        expect: {phase: OVER}
      - {do: count BLACK, returns: 25}
      - {do: count WHITE, returns: 24}
      - {do: winner, returns: BLACK}

  - name: White wins by one disc
    steps:
      - moves: 2,3 2,4 2,5 2,2 4,2 2,6 5,5 4,5 1,1 4,1 1,3 0,3 0,4 0,0 0,2 6,5 2,0 3,1 2,1 5,1 6,0 6,1 4,0
      - moves: 5,3 0,1 3,5 6,2 4,6 0,5 2,7 5,7 6,3 6,4 1,5 3,7 1,7 0,7 0,6 4,7 7,3 7,5 6,6 6,7 7,1 7,7
        expect: {phase: OVER}
      - {do: count BLACK, returns: 24}
      - {do: count WHITE, returns: 25}
      - {do: winner, returns: WHITE}

  - name: equal counts are a draw
    steps:
      - moves: 2,3 2,2 4,5 1,3 0,3 0,4 1,1 0,2 2,0 0,0 3,1 2,1 0,1 4,0 4,1 4,2 5,1 6,0 6,1 6,2 7,1 0,5
      - moves: 7,3 2,4 5,3 6,3 6,4 6,5 7,5 6,6 6,7 1,5 0,6 5,7 4,7 4,6 5,5 2,5 3,7 3,5 7,7 3,2 2,6 1,7
        expect: {phase: OVER}
      - {do: count BLACK, returns: 24}
      - {do: count WHITE, returns: 24}
      - {do: winner, returns: null}
