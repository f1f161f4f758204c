# A board is [POSITION, 0], since its constructor also takes a score.
game: game.yaml
scenarios:
  - name: one empty cell is found
    steps:
      - {do: [emptySpaceExists, [2424/4242/2424/424., 0]], returns: true}
      - {do: [emptySpaceExists, [2424/4242/2424/4242, 0]], returns: false}

  - name: only 2048 is the greatest tile
    steps:
      - {do: [maxTileExists, [..../..../..../. . . 2048, 0]], returns: true}
      - {do: [maxTileExists, [1024 . . 1024/..../..../...., 0]], returns: false}

  - name: an empty cell or a pair is a move
    steps:
      - {do: [atLeastOneMoveExists, [.424/4242/2424/4242, 0]], returns: true}
      - {do: [atLeastOneMoveExists, [2424/4842/2824/4242, 0]], returns: true}
      - {do: [atLeastOneMoveExists, [2424/4242/2424/4242, 0]], returns: false}

  - name: a pair at an edge is a move
    steps:
      - {do: [atLeastOneMoveExists, [2424/4242/2424/4882, 0]], returns: true}
      - {do: [atLeastOneMoveExists, [2424/8242/8424/4242, 0]], returns: true}

  - name: a pair in a corner is a move
    steps:
      - {do: [atLeastOneMoveExists, [2488/4242/2424/4242, 0]], returns: true}
      - {do: [atLeastOneMoveExists, [2424/4242/8424/8242, 0]], returns: true}

  - name: a full board with no pair ends the game
    steps:
      - do: new 2424/4242/2424/4242 0 0 false
      - {do: gameOver, returns: true}

  - name: making 2048 ends the game
    steps:
      - do: [new, 1024 1024 . ./..../..../...., 0, 0, false]
      - {do: gameOver, returns: false}
      - moves: WEST
      - {do: gameOver, returns: true}

  - name: the best score rises only when the game is over
    steps:
      - do: [new, 1024 1024 . ./..../..../...., 100, 0, false]
      - do: gameOver
      - {do: maxScore, returns: 0}
      - moves: WEST
      - do: gameOver
      - {do: maxScore, returns: 2148}

  - name: a lower score leaves the best score alone
    steps:
      - do: new 2424/4242/2424/4242 100 5000 false
      - do: gameOver
      - {do: maxScore, returns: 5000}
