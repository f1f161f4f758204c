name: Quarto
game: quarto

submission:
  console:
    build: mcs -out:game.exe -r:System.Numerics -recurse:'*.cs'
    run: mono game.exe
    dialect: dialect.yaml  # `referee check --dialect FILE` replaces it for one submission

limits: {step: 2s, memory: 256MiB}

checks:
  - {name: Placing pieces, points: 20, scenarios: placing.yaml}
  - {name: Giving and placing in turn, points: 15, scenarios: turns.yaml}
  - {name: Wins, points: 35, scenarios: wins.yaml}
  - {name: Near misses, points: 10, scenarios: near-misses.yaml}
  - {name: The full board, points: 10, scenarios: full-board.yaml}
  - {name: Refusals, points: 10, scenarios: refusals.yaml}
  # Give this `points` if your handout asks for a list of unused pieces and a quit word.
  - {name: Extras, note: true, scenarios: extras.yaml}
