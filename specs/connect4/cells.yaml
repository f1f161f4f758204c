# Bounds and cell access: is_in_bounds and get_token_at, on and off the grid, in every phase. Row 0
# is the top and column 0 is the left.
game: connect4
scenarios:
  - name: inner cells are in bounds
    steps:
      - do: is_in_bounds 1 1
        returns: true
      - do: is_in_bounds 2 3
        returns: true
      - do: is_in_bounds 4 5
        returns: true

  - name: the four corners are in bounds
    hint: Rows and columns are numbered from 0.
    steps:
      - do: is_in_bounds 0 0
        returns: true
      - do: is_in_bounds 0 6
        returns: true
      - do: is_in_bounds 5 0
        returns: true
      - do: is_in_bounds 5 6
        returns: true

  - name: a negative row or column is out of bounds
    steps:
      - do: is_in_bounds -1 3
        returns: false
      - do: is_in_bounds 2 -1
        returns: false
      - do: is_in_bounds -1 -1
        returns: false

  - name: one past the last row or column is out of bounds
    hint: The last row is rows - 1 and the last column is cols - 1.
    steps:
      - do: is_in_bounds 6 3
        returns: false
      - do: is_in_bounds 2 7
        returns: false
      - do: is_in_bounds 6 7
        returns: false

  - name: positions far from the grid are out of bounds
    steps:
      - do: is_in_bounds 100 3
        returns: false
      - do: is_in_bounds 2 100
        returns: false
      - do: is_in_bounds 2147483647 2147483647
        returns: false
      - do: is_in_bounds -2147483648 -2147483648
        returns: false

  - name: bounds follow a tall grid
    steps:
      - do: new 9 7
      - do: is_in_bounds 8 6
        returns: true
      - do: is_in_bounds 9 6
        returns: false
      - do: is_in_bounds 6 8
        returns: false

  - name: bounds follow a wide grid
    steps:
      - do: new 6 9
      - do: is_in_bounds 5 8
        returns: true
      - do: is_in_bounds 5 9
        returns: false
      - do: is_in_bounds 8 5
        returns: false

  - name: bounds are the same in READY, PLAYABLE and OVER
    steps:
      - do: set_player_tokens RED BLUE
      - do: is_in_bounds 2 3
        returns: true
      - do: is_in_bounds 20 30
        returns: false
      - do: drop_token 0 3
      - do: is_in_bounds 2 3
        returns: true
      - do: is_in_bounds 20 30
        returns: false
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: is_last_drop_connect_four
      - do: is_in_bounds 2 3
        returns: true
      - do: is_in_bounds 20 30
        returns: false

  - name: an empty cell reads as null in NEW and READY
    steps:
      - do: get_token_at 2 3
        returns: null
      - do: set_player_tokens RED BLUE
      - do: get_token_at 2 3
        returns: null

  - name: the four corners can be read
    steps:
      - do: get_token_at 0 0
        returns: null
      - do: get_token_at 0 6
        returns: null
      - do: get_token_at 5 0
        returns: null
      - do: get_token_at 5 6
        returns: null

  - name: a cell gives the token that landed in it
    hint: Row 0 is the top, so the first token in a column is in row rows - 1.
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 2
      - do: drop_token 1 4
      - do: get_token_at 5 2
        returns: RED
      - do: get_token_at 5 4
        returns: BLUE
      - do: get_token_at 5 3
        returns: null

  - name: a stack reads from the bottom row upwards
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 3
      - do: get_token_at 5 3
        returns: RED
      - do: get_token_at 4 3
        returns: BLUE
      - do: get_token_at 3 3
        returns: RED
      - do: get_token_at 2 3
        returns: null

  - name: the far corner of the largest grid can be read
    steps:
      - do: new 9 9
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 8
      - do: get_token_at 8 8
        returns: RED
      - do: get_token_at 7 8
        returns: null

  - name: cells can still be read in OVER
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
      - do: get_token_at 2 3
        returns: RED
      - do: get_token_at 3 4
        returns: BLUE
      - do: get_token_at 1 3
        returns: null

  - name: reading a row off the grid is refused
    points: 0.5
    steps:
      - do: get_token_at -1 3
        error: index_out_of_bounds
      - do: get_token_at 6 3
        error: index_out_of_bounds

  - name: reading a column off the grid is refused
    points: 0.5
    steps:
      - do: get_token_at 2 -1
        error: index_out_of_bounds
      - do: get_token_at 2 7
        error: index_out_of_bounds

  - name: a refused read changes nothing
    points: 0.25
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: get_token_at -1 3
        error: any
      - do: get_token_at 2 7
        error: any
        expect:
          phase: PLAYABLE
          num_dropped: 1
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . R . . .
