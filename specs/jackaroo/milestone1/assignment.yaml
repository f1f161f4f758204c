name: Jackaroo, Milestone 1
game: jackaroo

submission:
  java:
    class: engine.Game
    adapter: ../adapter/JackarooAdapter.java
    data: ../Cards.csv

limits: {step: 3s, memory: 256MiB}

checks:
  - {name: The board, points: 10, scenarios: [basics.yaml, board.yaml]}
  - {name: Loading and drawing cards, points: 14, scenarios: cards.yaml}
  - {name: Players, points: 3, scenarios: players.yaml}
  - {name: Setting up a game, points: 11, scenarios: setup.yaml}
  - {name: Exception messages, points: 2, scenarios: exceptions.yaml}
