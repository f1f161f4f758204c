name: Jackaroo, Milestone 1
game: jackaroo
operations: [load_cards, load_rows, draw_cards, assign_trap_cell, set_traps, variety_of_new, exception_message, wrong_accessors, wrong_managers]

submission:
  java:
    class: engine.Game
    adapter: ../adapter/JackarooAdapter.java
    data: ../Cards.csv
    # support: /usr/share/openjfx/lib  # for engines that import JavaFX

limits: {step: 3s, memory: 256MiB}

checks:
  - {name: The board, points: 10, scenarios: [basics.yaml, board.yaml]}
  - {name: Loading and drawing cards, points: 14, scenarios: cards.yaml}
  - {name: Players, points: 3, scenarios: players.yaml}
  - {name: Setting up a game, points: 11, scenarios: setup.yaml}
  - {name: Exception messages, points: 2, scenarios: exceptions.yaml}
  - {name: Structure, points: 60, structure: structure.yaml}

  # To put a price on one of these, write `deduct: 2` in place of `note: true`.
  - {name: Packages test and view, note: true, structure: {packages: [test, view]}}
  - {name: Cards.csv beside src, note: true, files: {require: [src/engine/Game.java, Cards.csv]}}
  - {name: AI-use log, note: true, files: {require_any: "*{AI,Ai,ai}*{Log,log,LOG}*"}}
