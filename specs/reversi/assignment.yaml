name: Reversi
game: game.yaml

submission:
  java: {class: Reversi}

checks:
  - {name: Placing and flipping, points: 55, scenarios: placing.yaml}
  - {name: Passing and the end, points: 35, scenarios: ending.yaml}
  - {name: Generated games, points: 10, fuzz: {games: 12, score: share}}

score: {charge: once}
