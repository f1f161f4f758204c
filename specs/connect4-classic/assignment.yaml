name: Classic Connect Four
game: connect4-classic

submission:
  console:
    run: ruby main.rb
    dialect: dialect.yaml  # `referee check --dialect FILE` replaces it for one submission

limits: {step: 2s, memory: 256MiB}

checks:
  - {name: Dropping discs, points: 20, scenarios: drops.yaml}
  - {name: Wins, points: 35, scenarios: wins.yaml}
  - {name: Near misses, points: 10, scenarios: near-misses.yaml}
  - {name: The full board, points: 10, scenarios: full-board.yaml}
  - {name: Refusals, points: 10, scenarios: refusals.yaml}
  - {name: 'Names, colours and the toss', points: 15, scenarios: set-up.yaml}
