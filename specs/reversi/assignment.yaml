name: Reversi
game: game.yaml

submission:
  java: {class: Reversi}

checks:
  - {name: Placing and flipping, points: 50, scenarios: placing.yaml}
  - {name: Passing and the end, points: 30, scenarios: ending.yaml}
  - {name: Generated games, points: 20, fuzz: {games: 12, score: share}}

score: {charge: once}
