# Construction: the twelve legal sizes, the illegal ones, the starting state and the size getters.
game: connect4
scenarios:
  - name: a 6 by 7 game starts with an empty grid
    steps:
      - do: new 6 7
        expect:
          rows: 6
          cols: 7
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .

  - name: a 6 by 8 game starts with an empty grid
    steps:
      - do: new 6 8
        expect:
          rows: 6
          cols: 8
          grid: |
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .

  - name: a 6 by 9 game starts with an empty grid
    steps:
      - do: new 6 9
        expect:
          rows: 6
          cols: 9
          grid: |
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .

  - name: a 7 by 7 game starts with an empty grid
    steps:
      - do: new 7 7
        expect:
          rows: 7
          cols: 7
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .

  - name: a 7 by 8 game starts with an empty grid
    steps:
      - do: new 7 8
        expect:
          rows: 7
          cols: 8
          grid: |
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .

  - name: a 7 by 9 game starts with an empty grid
    steps:
      - do: new 7 9
        expect:
          rows: 7
          cols: 9
          grid: |
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .

  - name: a 8 by 7 game starts with an empty grid
    steps:
      - do: new 8 7
        expect:
          rows: 8
          cols: 7
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .

  - name: a 8 by 8 game starts with an empty grid
    steps:
      - do: new 8 8
        expect:
          rows: 8
          cols: 8
          grid: |
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .

  - name: a 8 by 9 game starts with an empty grid
    steps:
      - do: new 8 9
        expect:
          rows: 8
          cols: 9
          grid: |
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .

  - name: a 9 by 7 game starts with an empty grid
    steps:
      - do: new 9 7
        expect:
          rows: 9
          cols: 7
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .

  - name: a 9 by 8 game starts with an empty grid
    steps:
      - do: new 9 8
        expect:
          rows: 9
          cols: 8
          grid: |
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .

  - name: a 9 by 9 game starts with an empty grid
    steps:
      - do: new 9 9
        expect:
          rows: 9
          cols: 9
          grid: |
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .

  - name: a game starts in NEW
    steps:
      - do: new 6 7
        expect: {phase: NEW}

  - name: a game starts with no drop recorded
    hint: The last drop row and column start at -1, because 0 is a real position.
    steps:
      - do: new 6 7
        expect: {num_dropped: 0, last_drop_row: -1, last_drop_col: -1}

  - name: five rows are too few
    points: 0.5
    steps:
      - do: new 5 7
        error: illegal_argument

  - name: ten rows are too many
    points: 0.5
    steps:
      - do: new 10 7
        error: illegal_argument

  - name: six columns are too few
    points: 0.5
    steps:
      - do: new 6 6
        error: illegal_argument

  - name: ten columns are too many
    points: 0.5
    steps:
      - do: new 6 10
        error: illegal_argument

  - name: a size of zero is refused
    points: 0.5
    steps:
      - do: new 0 7
        error: illegal_argument
      - do: new 6 0
        error: illegal_argument
      - do: new 0 0
        error: illegal_argument

  - name: a negative size is refused
    points: 0.5
    hint: Check the size before you create the array.
    steps:
      - do: new -1 7
        error: illegal_argument
      - do: new 6 -1
        error: illegal_argument
      - do: new -6 -7
        error: illegal_argument

  - name: a refused size does not spoil the next game
    points: 0.25
    steps:
      - do: new 10 10
        error: any
      - do: new 7 8
        expect: {rows: 7, cols: 8, phase: NEW}

  - name: a second game starts afresh
    hint: Games must not share anything. Look for a static field.
    steps:
      - do: new 6 7
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: new 6 7
        expect:
          phase: NEW
          num_dropped: 0
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
      - do: set_player_tokens GREEN CYAN
      - do: drop_token 0 3
        expect: {num_dropped: 1, last_drop_row: 5, last_drop_col: 3, player: [GREEN, CYAN]}

  - name: the size getters report each game its own size
    steps:
      - do: new 6 7
      - do: get_rows
        returns: 6
      - do: get_cols
        returns: 7
      - do: new 9 8
      - do: get_rows
        returns: 9
      - do: get_cols
        returns: 8
      - do: new 7 9
      - do: get_rows
        returns: 7
      - do: get_cols
        returns: 9

  - name: the size getters answer in READY, PLAYABLE and OVER
    steps:
      - do: new 6 7
      - do: set_player_tokens RED BLUE
      - do: get_rows
        returns: 6
      - do: get_cols
        returns: 7
      - do: drop_token 0 3
      - do: get_rows
        returns: 6
      - do: get_cols
        returns: 7
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: is_last_drop_connect_four
      - do: get_rows
        returns: 6
      - do: get_cols
        returns: 7
