# A position is its rows from the top, with `/` between them. A new tile is VALUE,COLUMN,ROW.
game: game.yaml
scenarios:
  - name: a game starts from its position and its score
    steps:
      - do: new 2.../..../..4./.... 100 0 false
        expect: {board: 2.../..../..4./...., size: 4, score: 100}

  - name: a tile slides all the way to each side
    steps:
      - moves: 2,1,1 NORTH
        returns: true
        expect: {board: .2../..../..../....}
      - {moves: EAST, expect: {board: ...2/..../..../....}}
      - {moves: SOUTH, expect: {board: ..../..../..../...2}}
      - {moves: WEST, expect: {board: ..../..../..../2..., score: 0}}

  - name: a tilt that moves nothing says so
    steps:
      - do: new 4.../2.../..../.... 0 0 false
      - moves: NORTH
        returns: false
        expect: {board: 4.../2.../..../....}

  - name: equal tiles merge, and score their sum
    steps:
      - do: new 2..2/..../4.4./.... 0 0 false
      - moves: WEST
        expect: {board: 4.../..../8.../...., score: 12}

  - name: a merge adds to the score so far
    steps:
      - do: new 22../..../..../.... 100 0 false
      - {moves: WEST, expect: {score: 104}}

  - name: of three equal tiles, the leading two merge
    steps:
      - do: new 222./..../..../.... 0 0 false
      - moves: EAST
        expect: {board: ..24/..../..../...., score: 4}

  - name: a tile merges only once in a tilt
    steps:
      - do: new 2.8./2.8./4.8./..8. 0 0 false
      - moves: NORTH
        expect:
          score: 36
          board: |
            4 . 16 .
            4 . 16 .
            . . .  .
            . . .  .

  - name: a full board tilts if it has a pair
    steps:
      - do: new 2424/4242/2424/4288 0 0 false
      - moves: WEST
        returns: true
        expect: {board: 2424/4242/2424/4 2 16 ., score: 16}
