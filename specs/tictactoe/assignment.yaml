name: Tic-tac-toe
game: game.yaml

# Students get starter/, and hand in tictactoe.py.
submission:
  python: {file: tictactoe.py}

checks:
  - {name: The rules, points: 50, scenarios: rules.yaml}
  - {name: Minimax, points: 20, scenarios: minimax.yaml}
  - {name: Generated calls, points: 30, fuzz: {score: share}}

score: {charge: once}
