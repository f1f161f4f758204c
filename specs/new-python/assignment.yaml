name: Noughts and crosses
game: game.yaml

# Students get starter/, and hand in game.py.
submission:
  python: {file: game.py, class: Game}

checks:
  - {name: Rules, points: 60, scenarios: rules.yaml}
  - {name: Generated games, points: 40, fuzz: {games: 100, score: share}}

score: {charge: once}
