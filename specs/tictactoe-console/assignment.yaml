name: Tic-tac-toe at a terminal
game: game.yaml

# Students choose the language, the words and the way a move is typed.
submission: {console: auto}

limits: {step: 5s}

checks:
  - {name: Placing marks, points: 25, scenarios: placing.yaml}
  - {name: Wins, points: 40, scenarios: wins.yaml}
  - {name: Near misses, points: 10, scenarios: near-misses.yaml}
  - {name: The full board, points: 15, scenarios: full-board.yaml}
  - {name: Refusals, points: 10, scenarios: refusals.yaml}
