name: Noughts and crosses
game: game.yaml

# Students get starter/, and hand in game.py.
submission:
  python: {file: game.py, class: Game}

checks:
  - {name: Rules, points: 90, scenarios: rules.yaml}
  - {name: Generated games, points: 10, fuzz: {games: 100, score: share}}

score: {charge: once}
