name: Jackaroo, Milestone 2
game: jackaroo

submission:
  java:
    class: engine.Game
    adapter: ../adapter/JackarooAdapter.java
    data: ../Cards.csv

limits: {step: 3s, memory: 256MiB}

checks:
  - {name: Selecting, points: 7, scenarios: [basics.yaml, selection.yaml]}
  - {name: Moving, points: 9, scenarios: moves.yaml}
  - {name: Blocked paths, points: 9, scenarios: paths.yaml}
  - {name: Safe zones, points: 9, scenarios: safe_zones.yaml}
  - {name: Fielding, points: 7, scenarios: fielding.yaml}
  - {name: Traps, points: 4, scenarios: traps.yaml}
  - {name: The Five, points: 4, scenarios: fives.yaml}
  - {name: The Seven, points: 6, scenarios: sevens.yaml}
  - {name: The Jack, points: 5, scenarios: jacks.yaml}
  - {name: The King, points: 5, scenarios: kings.yaml}
  - {name: The Burner and the Saver, points: 6, scenarios: wild_cards.yaml}
  - {name: Discards, points: 5, scenarios: discards.yaml}
  - {name: Goes and turns, points: 5, scenarios: goes.yaml}
  - {name: Rounds and refills, points: 4, scenarios: rounds.yaml}
  - {name: Winning, points: 3, scenarios: winning.yaml}
  - {name: The computer player, points: 2, scenarios: cpu.yaml}
