# Noughts and crosses stands in for your game. Change this file and solution/ together.
name: noughts-and-crosses
reference:
  python: {dir: solution, file: game.py, class: Game}
operations:
  mark:
    about: marks a cell for the player in turn, and says whether that wins
    args: {row: 0..2, col: 0..2}
    returns: bool
    errors: [illegal_move, game_over]
move: mark
state:
  board: {grid: [X, O]}
  turn: [X, O]
