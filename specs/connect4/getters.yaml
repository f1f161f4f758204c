# The guarded getters: get_num_dropped, get_last_drop_row and get_last_drop_col. They are refused
# until the first drop and answer from then on.
game: connect4
scenarios:
  - name: the drop count is refused in NEW
    points: 0.5
    steps:
      - do: get_num_dropped
        error: illegal_state

  - name: the drop count is refused in READY
    points: 0.5
    hint: Nothing has been dropped in READY, so this is an error there as well as in NEW.
    steps:
      - do: set_player_tokens RED BLUE
      - do: get_num_dropped
        error: illegal_state

  - name: the drop count follows each drop
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 2
      - do: get_num_dropped
        returns: 1
      - do: drop_token 1 2
      - do: get_num_dropped
        returns: 2
      - do: drop_token 0 4
      - do: get_num_dropped
        returns: 3
      - do: drop_token 1 2
      - do: get_num_dropped
        returns: 4

  - name: the drop count is still reported in OVER
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: is_last_drop_connect_four
      - do: get_num_dropped
        returns: 7

  - name: the last drop row is refused in NEW
    points: 0.5
    steps:
      - do: get_last_drop_row
        error: illegal_state

  - name: the last drop row is refused in READY
    points: 0.5
    hint: Nothing has been dropped in READY, so this is an error there as well as in NEW.
    steps:
      - do: set_player_tokens RED BLUE
      - do: get_last_drop_row
        error: illegal_state

  - name: the last drop row follows each drop
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 2
      - do: get_last_drop_row
        returns: 5
      - do: drop_token 1 2
      - do: get_last_drop_row
        returns: 4
      - do: drop_token 0 4
      - do: get_last_drop_row
        returns: 5
      - do: drop_token 1 2
      - do: get_last_drop_row
        returns: 3

  - name: the last drop row is still reported in OVER
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: is_last_drop_connect_four
      - do: get_last_drop_row
        returns: 2

  - name: the last drop column is refused in NEW
    points: 0.5
    steps:
      - do: get_last_drop_col
        error: illegal_state

  - name: the last drop column is refused in READY
    points: 0.5
    hint: Nothing has been dropped in READY, so this is an error there as well as in NEW.
    steps:
      - do: set_player_tokens RED BLUE
      - do: get_last_drop_col
        error: illegal_state

  - name: the last drop column follows each drop
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 2
      - do: get_last_drop_col
        returns: 2
      - do: drop_token 1 2
      - do: get_last_drop_col
        returns: 2
      - do: drop_token 0 4
      - do: get_last_drop_col
        returns: 4
      - do: drop_token 1 2
      - do: get_last_drop_col
        returns: 2

  - name: the last drop column is still reported in OVER
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: is_last_drop_connect_four
      - do: get_last_drop_col
        returns: 3

  - name: the last drop is reported on a large grid
    steps:
      - do: new 9 8
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 7
      - do: get_last_drop_row
        returns: 8
      - do: get_last_drop_col
        returns: 7

  - name: refused getters leave the phase alone
    points: 0.25
    steps:
      - do: get_num_dropped
        error: any
        expect: {phase: NEW}
      - do: get_last_drop_row
        error: any
        expect: {phase: NEW}
      - do: get_last_drop_col
        error: any
        expect: {phase: NEW}
      - do: set_player_tokens RED BLUE
      - do: get_num_dropped
        error: any
        expect: {phase: READY}
      - do: get_last_drop_row
        error: any
        expect: {phase: READY}
      - do: get_last_drop_col
        error: any
        expect: {phase: READY}
