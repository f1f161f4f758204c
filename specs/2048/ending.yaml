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

  - name: making 2048 ends the game
    steps:
      - do: [new, 1024 1024 . ./..../..../...., 0, 0, false]
      - {do: gameOver, returns: false}
      - moves: WEST
      - {do: gameOver, returns: true}
