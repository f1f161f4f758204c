name: Mancala
game: game.yaml

# Students get starter/, and hand in Mancala.py.
submission:
  python: {file: Mancala.py, class: Mancala}

checks:
  - {name: Players and the board, points: 10, scenarios: players.yaml}
  - {name: Play, points: 80, scenarios: play.yaml}
  - {name: Generated games, points: 10, fuzz: {score: share}}

score: {charge: once}
