name: Tic-tac-toe
game: game.yaml

# Students get starter/, and hand in tictactoe.py.
submission:
  python: {file: tictactoe.py}

checks:
  - {name: The rules, points: 65, scenarios: rules.yaml}
  - {name: Minimax, points: 25, scenarios: minimax.yaml}
  - {name: Generated calls, points: 10, fuzz: {score: share}}

score: {charge: once}
