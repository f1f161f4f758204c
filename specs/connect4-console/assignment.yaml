# Connect Four for two players at a terminal. It marks the rules, and asks nothing about names,
# colours or who starts.
name: Connect Four at a console
game: connect4-classic

# Students choose the language, the words and the way a move is typed.
submission: {console: auto}

limits: {step: 5s}

checks:
  - {name: Dropping discs, points: 25, scenarios: drops.yaml}
  - {name: Wins, points: 40, scenarios: wins.yaml}
  - {name: Near misses, points: 15, scenarios: near-misses.yaml}
  - {name: The full board, points: 10, scenarios: full-board.yaml}
  - {name: Refusals, points: 10, scenarios: refusals.yaml}
