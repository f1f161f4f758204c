# Goes, turns and skipped goes. A move such as `six:A5` is a whole go, and `lose:two` gives a card
# up.
game: jackaroo
needs: a go can be ended
scenarios:
  - name: ending a go burns the selected card and passes on
    steps:
      - do: arrange A5
      - do: set_hands two three six eight / nine nine nine nine / /
      - do: play six A5
      - do: end_player_turn
        expect: {hands: two three eight / nine nine nine nine / /, fire_pit: six, active: B, turn: 0}

  - name: the card of a refused play is lost too
    steps:
      - do: arrange
      - do: set_hands two three six eight / / /
      - do: play two Ah
        error: illegal_movement
      - do: end_player_turn
        expect: {hands: three six eight / / /, fire_pit: two}

  - name: ending a go clears the selection
    steps:
      - do: arrange A5
      - do: set_hands two three six eight / two three six eight / two three six eight / two three six eight
      - moves: two:A5 lose:two lose:two lose:two
        expect: {active: A, selected_card: null, marbles_selected: 0}

  - name: the turn goes up after seat D
    steps:
      - do: set_hands two three six eight / two three six eight / two three six eight / two three six eight
      - moves: lose:two lose:two lose:two
        expect: {active: D, turn: 0}
      - moves: lose:two
        expect: {active: A, turn: 1, hand_sizes: 3 3 3 3, pool_size: 86}

  - name: the active and the next colour follow the seats
    steps:
      - do: set_active A
      - do: get_active_player_colour
        returns: A
      - do: get_next_player_colour
        returns: B
      - do: set_active C
      - do: get_active_player_colour
        returns: C
      - do: get_next_player_colour
        returns: D
      - do: set_active D
      - do: get_active_player_colour
        returns: D
      - do: get_next_player_colour
        returns: A

  - name: a player with 4 - turn cards can play
    steps:
      - do: can_play_turn
        returns: true
      - do: set_turn 1
      - do: set_hands two two two / / /
      - do: can_play_turn
        returns: true
      - do: set_turn 2
      - do: set_hands two two / / /
      - do: can_play_turn
        returns: true
      - do: set_turn 3
      - do: set_hands two / / /
      - do: can_play_turn
        returns: true

  - name: a player with fewer cards cannot play
    steps:
      - do: set_hands two two two / / /
      - do: can_play_turn
        returns: false
      - do: set_turn 3
      - do: set_hands / two / two / two
      - do: can_play_turn
        returns: false

  - name: a go with no card selected burns nothing
    steps:
      - do: set_hands two two two / / /
      - do: end_player_turn
        expect: {active: B, hand_sizes: 3 0 0 0, fire_pit: []}

  - name: a discard costs its victim one go
    steps:
      - do: set_hands ten ten two two / six six six six / eight eight eight eight / nine nine nine nine
      - moves: ten
      - do: can_play_turn
        returns: false
      - moves: skip lose:eight lose:nine lose:two
        expect: {active: B, turn: 1}
      - do: can_play_turn
        returns: true

  - name: two discards cost two goes
    steps:
      - do: set_hands ten ten two two / six six six six / eight eight eight eight / nine nine nine nine
      - moves: ten skip lose:eight lose:nine ten
      - do: can_play_turn
        returns: false
      - moves: skip lose:eight lose:nine lose:two
      - do: can_play_turn
        returns: true

  - name: a victim who has played in this turn misses the next
    steps:
      - do: set_hands two two two two / six six six six / eight eight eight eight / ten nine nine nine
      - moves: lose:two lose:six lose:eight ten
        expect: {active: A, turn: 1}
      - do: can_play_turn
        returns: false
