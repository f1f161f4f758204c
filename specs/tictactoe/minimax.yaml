game: game.yaml
scenarios:
  - name: it takes the only win
    steps:
      - do: minimax XX./OO./...
        returns: 0,2
      - do: minimax .../OO./XX.
        returns: 2,2

  - name: it blocks the only threat
    steps:
      - do: minimax XX./.O./...
        returns: 0,2
      - do: minimax .../.O./XX.
        returns: 2,2

  - name: the centre is not always best
    steps:
      - do: minimax XX./.../..O
        returns: 0,2

  - name: it answers opposite corners on any edge
    steps:
      - do: minimax X../.O./..X
        one_of: [{returns: [0, 1]}, {returns: [1, 0]}, {returns: [1, 2]}, {returns: [2, 1]}]

  - name: there is no move once the game is over
    steps:
      - {do: minimax XXX/OO./..., returns: null}
      - {do: minimax XOX/XOO/OXX, returns: null}
