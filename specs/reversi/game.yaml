name: reversi
about: outflank discs on a board of 8 by 8; a player with no move is passed over
reference: {java: {dir: solution, class: Reversi}}
operations:
  place: {args: {row: 0..7, col: 0..7}, errors: [illegal_move, game_over]}
  count: {args: {colour: [BLACK, WHITE]}, returns: int}
  winner: {returns: {optional: [BLACK, WHITE]}, about: null while the game goes on or after a draw}
move: place
state:
  board: {grid: [B, W]}
  turn: {optional: [BLACK, WHITE]}  # null once the game is over
  phase: [PLAYING, OVER]
