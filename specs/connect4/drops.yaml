# Drops: where a token lands, what is recorded, and every way that drop_token is refused. The win
# check is called only to reach OVER.
game: connect4
setup:
  - do: new 6 7
  - do: set_player_tokens RED BLUE
scenarios:
  - name: a token falls to the bottom row
    hint: Row 0 is the top, so the first token in a column lands in row rows - 1.
    steps:
      - do: drop_token 0 3
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . R . . .

  - name: a second token lands on top of the first
    hint: One drop fills one cell. Stop looking once the token is placed.
    steps:
      - do: drop_token 0 3
      - do: drop_token 1 3
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . B . . .
            . . . R . . .

  - name: each column keeps its own height
    steps:
      - do: drop_token 0 2
      - do: drop_token 1 4
      - do: drop_token 0 2
      - do: drop_token 1 3
      - do: drop_token 0 4
      - do: drop_token 1 2
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . B . . . .
            . . R . R . .
            . . R B B . .

  - name: a drop uses the player's chosen token
    steps:
      - do: new 6 7
      - do: set_player_tokens PURPLE CYAN
      - do: drop_token 0 2
      - do: drop_token 1 4
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . P . C . .

  - name: every drop adds one to the count
    steps:
      - do: drop_token 0 3
        expect: {num_dropped: 1}
      - do: drop_token 1 3
        expect: {num_dropped: 2}
      - do: drop_token 0 4
        expect: {num_dropped: 3}

  - name: every drop records where it landed
    steps:
      - do: drop_token 0 2
        expect: {last_drop_row: 5, last_drop_col: 2}
      - do: drop_token 1 2
        expect: {last_drop_row: 4, last_drop_col: 2}
      - do: drop_token 0 4
        expect: {last_drop_row: 5, last_drop_col: 4}

  - name: player 1 may go first
    hint: drop_token does not enforce turns.
    steps:
      - do: drop_token 1 3
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . B . . .

  - name: a player may drop twice running
    hint: drop_token does not enforce turns.
    steps:
      - do: drop_token 0 3
      - do: drop_token 0 4
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . R R . .

  - name: column 0 fills to the top of a 6 by 7 grid
    steps:
      - do: drop_token 0 0
      - do: drop_token 1 0
      - do: drop_token 0 0
      - do: drop_token 1 0
      - do: drop_token 0 0
      - do: drop_token 1 0
        expect:
          grid: |
            B . . . . . .
            R . . . . . .
            B . . . . . .
            R . . . . . .
            B . . . . . .
            R . . . . . .

  - name: column 1 fills to the top of a 6 by 7 grid
    steps:
      - do: drop_token 0 1
      - do: drop_token 1 1
      - do: drop_token 0 1
      - do: drop_token 1 1
      - do: drop_token 0 1
      - do: drop_token 1 1
        expect:
          grid: |
            . B . . . . .
            . R . . . . .
            . B . . . . .
            . R . . . . .
            . B . . . . .
            . R . . . . .

  - name: column 2 fills to the top of a 6 by 7 grid
    steps:
      - do: drop_token 0 2
      - do: drop_token 1 2
      - do: drop_token 0 2
      - do: drop_token 1 2
      - do: drop_token 0 2
      - do: drop_token 1 2
        expect:
          grid: |
            . . B . . . .
            . . R . . . .
            . . B . . . .
            . . R . . . .
            . . B . . . .
            . . R . . . .

  - name: column 3 fills to the top of a 7 by 7 grid
    steps:
      - do: new 7 7
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 3
        expect:
          grid: |
            . . . R . . .
            . . . B . . .
            . . . R . . .
            . . . B . . .
            . . . R . . .
            . . . B . . .
            . . . R . . .

  - name: column 4 fills to the top of a 8 by 7 grid
    steps:
      - do: new 8 7
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 4
      - do: drop_token 1 4
      - do: drop_token 0 4
      - do: drop_token 1 4
      - do: drop_token 0 4
      - do: drop_token 1 4
      - do: drop_token 0 4
      - do: drop_token 1 4
        expect:
          grid: |
            . . . . B . .
            . . . . R . .
            . . . . B . .
            . . . . R . .
            . . . . B . .
            . . . . R . .
            . . . . B . .
            . . . . R . .

  - name: column 5 fills to the top of a 9 by 7 grid
    steps:
      - do: new 9 7
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 5
      - do: drop_token 1 5
      - do: drop_token 0 5
      - do: drop_token 1 5
      - do: drop_token 0 5
      - do: drop_token 1 5
      - do: drop_token 0 5
      - do: drop_token 1 5
      - do: drop_token 0 5
        expect:
          grid: |
            . . . . . R .
            . . . . . B .
            . . . . . R .
            . . . . . B .
            . . . . . R .
            . . . . . B .
            . . . . . R .
            . . . . . B .
            . . . . . R .

  - name: column 6 fills to the top of a 6 by 7 grid
    steps:
      - do: drop_token 0 6
      - do: drop_token 1 6
      - do: drop_token 0 6
      - do: drop_token 1 6
      - do: drop_token 0 6
      - do: drop_token 1 6
        expect:
          grid: |
            . . . . . . B
            . . . . . . R
            . . . . . . B
            . . . . . . R
            . . . . . . B
            . . . . . . R

  - name: column 7 fills to the top of a 7 by 8 grid
    steps:
      - do: new 7 8
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 7
      - do: drop_token 1 7
      - do: drop_token 0 7
      - do: drop_token 1 7
      - do: drop_token 0 7
      - do: drop_token 1 7
      - do: drop_token 0 7
        expect:
          grid: |
            . . . . . . . R
            . . . . . . . B
            . . . . . . . R
            . . . . . . . B
            . . . . . . . R
            . . . . . . . B
            . . . . . . . R

  - name: column 8 fills to the top of a 9 by 9 grid
    steps:
      - do: new 9 9
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 8
      - do: drop_token 1 8
      - do: drop_token 0 8
      - do: drop_token 1 8
      - do: drop_token 0 8
      - do: drop_token 1 8
      - do: drop_token 0 8
      - do: drop_token 1 8
      - do: drop_token 0 8
        expect:
          grid: |
            . . . . . . . . R
            . . . . . . . . B
            . . . . . . . . R
            . . . . . . . . B
            . . . . . . . . R
            . . . . . . . . B
            . . . . . . . . R
            . . . . . . . . B
            . . . . . . . . R

  - name: a drop into a negative column is refused
    points: 0.5
    steps:
      - do: drop_token 0 -1
        error: index_out_of_bounds

  - name: a drop past the last column is refused
    points: 0.5
    steps:
      - do: drop_token 0 7
        error: index_out_of_bounds
      - do: new 9 8
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 8
        error: index_out_of_bounds

  - name: a drop by player 2 is refused
    points: 0.5
    hint: The players are 0 and 1. Check the number before you use it as an index.
    steps:
      - do: drop_token 2 3
        error: illegal_argument

  - name: a drop by a negative player is refused
    points: 0.5
    steps:
      - do: drop_token -1 3
        error: illegal_argument

  - name: a drop before tokens are chosen is refused
    points: 0.5
    steps:
      - do: new 6 7
      - do: drop_token 0 3
        error: illegal_state

  - name: a drop into a free column is refused in OVER
    points: 0.5
    steps:
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: is_last_drop_connect_four
        expect: {phase: OVER}
      - do: drop_token 1 2
        error: illegal_state

  - name: a drop into a full column is refused
    points: 0.5
    hint: A column is full when its cell in row 0 is taken.
    steps:
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 3
        error: illegal_state

  # These calls break two rules at once, so the error for either rule is accepted.
  - name: a drop that breaks two rules gives either error
    points: 0.25
    steps:
      - do: drop_token 2 7
        error: [index_out_of_bounds, illegal_argument]
      - do: new 6 7
      - do: drop_token 0 7
        error: [index_out_of_bounds, illegal_state]
      - do: new 6 7
      - do: drop_token 2 3
        error: [illegal_argument, illegal_state]

  # The state after a refusal is scored apart from the kind of error.
  - name: a drop into a bad column changes nothing
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: drop_token 0 3
      - do: drop_token 1 -1
        error: any
      - do: drop_token 1 7
        error: any
        expect:
          num_dropped: 1
          last_drop_row: 5
          last_drop_col: 3
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . R . . .

  - name: a drop by a bad player changes nothing
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: drop_token 0 3
      - do: drop_token -1 4
        error: any
      - do: drop_token 2 4
        error: any
        expect:
          num_dropped: 1
          last_drop_row: 5
          last_drop_col: 3
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . R . . .

  - name: a refused first drop leaves the game in READY
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: drop_token 0 7
        error: any
        expect: {phase: READY}
      - do: drop_token 2 3
        error: any
        expect: {phase: READY}

  - name: a drop refused in NEW changes nothing
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: new 6 7
      - do: drop_token 0 3
        error: any
        expect: {phase: NEW, num_dropped: 0}

  - name: a drop refused in OVER changes nothing
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: is_last_drop_connect_four
        expect: {phase: OVER}
      - do: drop_token 1 2
        error: any
        expect:
          phase: OVER
          num_dropped: 7
          last_drop_row: 2
          last_drop_col: 3
          grid: |
            . . . . . . .
            . . . . . . .
            . . . R . . .
            . . . R B . .
            . . . R B . .
            . . . R B . .

  - name: play goes on unchanged after a full column is refused
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 3
      - do: drop_token 1 3
      - do: drop_token 0 4
      - do: drop_token 1 3
        error: any
        expect: {phase: PLAYABLE, num_dropped: 7, last_drop_row: 5, last_drop_col: 4}
      - do: drop_token 1 2
        expect:
          grid: |
            . . . B . . .
            . . . R . . .
            . . . B . . .
            . . . R . . .
            . . . B . . .
            . . B R R . .
