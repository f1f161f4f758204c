name: "2048"
game: game.yaml

# Students get starter/ and support/, and hand in Model.java.
submission:
  java: {class: game2048.Model, support: support}

checks:
  - {name: Tilting, points: 60, scenarios: tilting.yaml}
  - {name: The end of the game, points: 30, scenarios: ending.yaml}
  - {name: Generated games, points: 10, fuzz: {games: 60, score: share}}

score: {charge: once}
