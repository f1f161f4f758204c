name: tictactoe-console
about: tic-tac-toe for two people at a terminal; X is whoever moves first
reference: {python: {dir: solution, file: rules.py, class: TicTacToe}}
operations:
  place:
    args: {row: 1..3, column: 1..3}
    returns: {optional: [X, O, draw]}
    errors: [out_of_range, taken, game_over]
  type_text: {args: {text: [x]}, errors: [not_a_move]}
move: place
state:
  grid: {grid: [X, O]}
  turn: {optional: [X, O]}
  result: {optional: [X, O, draw]}
console: {nonsense: type_text, share_reference: true}
