name: Jackaroo, Milestone 2
game: jackaroo
# The details of the card file, the accessors and the exceptions' messages are marked in Milestone 1.
operations: [
  arrange, set_traps, set_hands, set_pool, set_active, set_turn, variety, variety_of_new, wrong_managers,
  play, select_card, select_marble, deselect_all, edit_split_distance, can_play_turn, play_player_turn,
  cpu_play, end_player_turn, check_win, move_by, field_marble, discard_card, get_active_player_colour,
  get_next_player_colour, get_actionable_marbles, get_pool_size, get_base_position, get_entry_position,
  get_safe_zone, validate_destroy]

submission:
  java:
    class: engine.Game
    adapter: ../adapter/JackarooAdapter.java
    data: ../Cards.csv
    # support: /usr/share/openjfx/lib  # for engines that import JavaFX

limits: {step: 3s, memory: 256MiB}

checks:
  - {name: Selecting, points: 3, scenarios: [basics.yaml, selection.yaml]}
  - {name: Moving, points: 5, scenarios: moves.yaml}
  - {name: Blocked paths, points: 5, scenarios: paths.yaml}
  - {name: Safe zones, points: 5, scenarios: safe_zones.yaml}
  - {name: Fielding, points: 3, scenarios: fielding.yaml}
  - {name: Traps, points: 3, scenarios: traps.yaml}
  - {name: The Five, points: 2, scenarios: fives.yaml}
  - {name: The Seven, points: 4, scenarios: sevens.yaml}
  - {name: The Jack, points: 3, scenarios: jacks.yaml}
  - {name: The King, points: 3, scenarios: kings.yaml}
  - {name: The Burner and the Saver, points: 3, scenarios: wild_cards.yaml}
  - {name: Discards, points: 3, scenarios: discards.yaml}
  - {name: Goes and turns, points: 4, scenarios: goes.yaml}
  - {name: Rounds and refills, points: 3, scenarios: rounds.yaml}
  - {name: Winning, points: 3, scenarios: winning.yaml}
  - {name: The computer player, points: 2, scenarios: cpu.yaml}
  - {name: Ordinary play, points: 36, scenarios: ordinary.yaml}
  - {name: Milestone 1 set-up is kept, points: 2, scenarios: setup.yaml}
  - {name: Milestone 1 structure is kept, points: 2, lose_each: 0.5, structure: ../milestone1/structure.yaml}
  - {name: The new methods, points: 6, lose_each: 0.5, structure: structure.yaml}

  # To put a price on one of these, write `deduct: 2` in place of `note: true`.
  - {name: Packages test and view, note: true, structure: {packages: [test, view]}}
  - {name: Cards.csv beside src, note: true, files: {require: [src/engine/Game.java, Cards.csv]}}
  - {name: AI-use log, note: true, files: {require_any: "*{AI,Ai,ai}*{Log,log,LOG}*"}}
  - {name: Overrides, note: true, structure: overrides.yaml}
