name: tictactoe
about: tic-tac-toe as functions of a board, with a perfect player
reference: {python: {dir: solution, file: tictactoe.py}}
types:
  board: {grid: [X, O], empty: null, from: reachable_boards}
  cell: {tuple: [0..2, 0..2]}
operations:
  initial_state: {returns: board}
  player: {args: {board: board}, returns: [X, O], only_when: in_play}
  actions: {args: {board: board}, returns: {set: cell}, only_when: in_play}
  result:
    args: {board: board, action: cell}
    returns: board
    errors: any
    keeps: [board]
    only_when: can_try
  winner: {args: {board: board}, returns: {optional: [X, O]}}
  terminal: {args: {board: board}, returns: bool}
  utility: {args: {board: board}, returns: -1..1, only_when: is_over}
  minimax: {args: {board: board}, returns: {optional: cell}, any_of: best_moves, timeout: 60s}
