# A board is its rows from the top, with `/` between them. A cell is ROW,COLUMN.
game: game.yaml
scenarios:
  - name: the board starts empty
    steps:
      - {do: initial_state, returns: .../.../...}

  - name: X starts, and the players take turns
    steps:
      - {do: player .../.../..., returns: X}
      - {do: player .../.X./..., returns: O}
      - {do: player O../.X./..., returns: X}

  - name: the actions are a set of the empty cells
    steps:
      - do: actions XOX/.O./OX.
        returns: 1,0 1,2 2,2

  - name: an action marks a cell of a new board
    steps:
      - do: result .../.../... 0,2
        returns: ..X/.../...
      - do: result ..X/.../... 1,0
        returns: ..X/O../...

  - name: a taken cell is refused
    points: 0.5
    steps:
      - do: result X../.../... 0,0
        error: any

  - name: a cell off the board is refused
    points: 0.5
    hint: In Python, the index -1 is the last item and not an error.
    steps:
      - do: result .../.../... 0,3
        error: any
      - do: result .../.../... -1,0
        error: any

  - name: each row, column and diagonal wins
    steps:
      - {do: winner XXX/OO./..., returns: X}
      - {do: winner XX./OOO/X.., returns: O}
      - {do: winner OO./.../XXX, returns: X}
      - {do: winner XO./XO./X.., returns: X}
      - {do: winner OX./OX./.X., returns: X}
      - {do: winner X.O/XXO/..O, returns: O}
      - {do: winner XO./OX./..X, returns: X}
      - {do: winner XXO/XO./O.., returns: O}

  - name: two in a line do not win
    steps:
      - {do: winner XX./OO./..., returns: null}
      - {do: winner O.X/.X./..., returns: null}
      - {do: winner XOX/XOO/OXX, returns: null}

  - name: a win or a full board ends the game
    steps:
      - {do: terminal XX./OO./..., returns: false}
      - {do: terminal XXX/OO./..., returns: true}
      - {do: terminal XOX/XOO/OXX, returns: true}

  - name: the utility says who has won
    steps:
      - {do: utility XXX/OO./..., returns: 1}
      - {do: utility XX./OOO/X.., returns: -1}
      - {do: utility XOX/XOO/OXX, returns: 0}
