# Selecting a card and marbles, and the checks that come before any action.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a card in the hand can be selected, and then another
    steps:
      - do: set_hands two six seven jack / / /
      - do: select_card two
        expect: {selected_card: two}
      - do: select_card six
        expect: {selected_card: six}

  - name: a card that is not in the hand cannot be selected
    steps:
      - do: set_hands two six seven jack / / /
      - do: select_card king
        error: invalid_card
        expect: {selected_card: null}

  - name: a third marble cannot be selected
    steps:
      - do: arrange A5 A10 B30
      - do: select_marble A5
      - do: select_marble B30
      - do: select_marble A10
        error: invalid_marble
        expect: {marbles_selected: 2}

  - name: selecting a marble again is ignored
    steps:
      - do: arrange A5 A10
      - do: select_marble A5
      - do: select_marble A5
        expect: {marbles_selected: 1}
      - do: select_marble A10
      - do: select_marble A5  # with two selected, it may also count as a third
        one_of:
          - expect: {marbles_selected: 2}
          - {error: invalid_marble, expect: {marbles_selected: 2}}

  - name: deselectAll clears the card and the marbles
    steps:
      - do: arrange A5
      - do: set_hands two six seven jack / / /
      - do: select_card two
      - do: select_marble A5
      - do: deselect_all
        expect: {selected_card: null, marbles_selected: 0}

  - name: a play needs a card
    steps:
      - do: arrange A5
      - do: select_marble A5
      - do: play_player_turn
        error: invalid_card
        expect: {board: A5}

  - name: a played card stays in the hand until the go ends
    steps:
      - do: arrange A5
      - do: set_hands two six seven jack / / /
      - do: select_card six
      - do: select_marble A5
      - do: play_player_turn
        expect: {board: A11, hand_sizes: 4 0 0 0, fire_pit: [], active: A}

  - name: a refused play keeps the selection and the go
    steps:
      - do: arrange A5 A7
      - do: play six A5
        error: illegal_movement
        expect: {selected_card: six, marbles_selected: 1, active: A, hand_sizes: 4 4 4 4}

  - name: a card that only acts on marbles needs one
    steps:
      - do: arrange A5 B40
      - do: play two
        error: invalid_marble
      - do: play four
        error: invalid_marble
      - do: play five
        error: invalid_marble
      - do: play seven
        error: invalid_marble
      - do: play jack
        error: invalid_marble
      - do: play burner
        error: invalid_marble
      - do: play saver
        error: invalid_marble
      - expect: {board: A5 B40}

  - name: only a Seven or a Jack takes two marbles
    steps:
      - do: arrange A5 A40 B60 C70
      - do: play ace A5 A40
        error: invalid_marble
      - do: play six A5 A40
        error: invalid_marble
      - do: play four A5 A40
        error: invalid_marble
      - do: play five A5 A40
        error: invalid_marble
      - do: play ten A5 A40
        error: invalid_marble
      - do: play queen A5 A40
        error: invalid_marble
      - do: play king A5 A40
        error: invalid_marble
      - do: play saver A5 A40
        error: invalid_marble
      - do: play burner B60 C70
        error: invalid_marble
      - expect: {board: A5 A40 B60 C70}

  - name: only a Five moves an opponent
    steps:
      - do: arrange B40
      - do: play ace B40
        error: invalid_marble
      - do: play two B40
        error: invalid_marble
      - do: play four B40
        error: invalid_marble
      - do: play seven B40
        error: invalid_marble
      - do: play ten B40
        error: invalid_marble
      - do: play jack B40
        error: invalid_marble
      - do: play queen B40
        error: invalid_marble
      - do: play king B40
        error: invalid_marble
      - expect: {board: B40}
