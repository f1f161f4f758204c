name: "2048"
about: the model of 2048, whose caller adds the new tiles
reference: {java: {dir: solution, class: game2048.Model, support: support}}
types:
  position: {grid: int, empty: 0, rows: 4, cols: 4, from: positions}
  board: {tuple: [position, [0]]}  # new Board(position, 0)
  tile: {tuple: [[2, 4], 0..3, 0..3]}  # Tile.create(value, col, row)
operations:
  new: {args: {position: position, score: [0, 100], max_score: [0, 5000], game_over: false}}
  tilt: {args: {side: [NORTH, EAST, SOUTH, WEST]}, returns: bool, only_when: inPlay}
  addTile: {args: {tile: tile}, only_when: isFree}
  gameOver: {returns: bool}
  maxScore: {returns: int, only_when: isBestSettled}
  emptySpaceExists: {args: {board: board}, returns: bool}
  maxTileExists: {args: {board: board}, returns: bool}
  atLeastOneMoveExists: {args: {board: board}, returns: bool}
move: [tilt, addTile]
state:
  board: {type: position, call: "tile(col, row).value()", rows: 3..0, cols: 0..3}
  score: {type: int, call: score()}
  size: {type: int, call: size()}
