# Phases and the full grid: NEW, READY, PLAYABLE and OVER, what moves a game from one to the next,
# draws, and wins with the last cell.
game: connect4
scenarios:
  - name: choosing tokens makes the game READY
    steps:
      - do: set_player_tokens RED BLUE
        expect: {phase: READY}

  - name: the first drop makes the game PLAYABLE
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
        expect: {phase: PLAYABLE}
      - do: drop_token 1 4
        expect: {phase: PLAYABLE}

  - name: get_phase reports each of the four phases
    steps:
      - do: get_phase
        returns: NEW
      - do: set_player_tokens RED BLUE
      - do: get_phase
        returns: READY
      - do: drop_token 0 3
      - do: get_phase
        returns: PLAYABLE
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: is_last_drop_connect_four
      - do: get_phase
        returns: OVER

  - name: a check that finds no win leaves the game PLAYABLE
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 0 6 0 4 2 4 1
        returns: false
        expect: {phase: PLAYABLE}

  - name: a win down a column ends the game
    hint: The win check sets the phase as well as giving its answer.
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 3 4 3 4 3 4 3
        expect: {phase: OVER}

  - name: a win across a row ends the game
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 0 1 1 2 2 3 3 4
        expect: {phase: OVER}

  - name: a win on either diagonal ends the game
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 0 1 1 2 2 3 2 3 3 6 3
        expect: {phase: OVER}
      - do: new 6 7
      - do: set_player_tokens RED BLUE
      - moves: 6 5 5 4 4 3 4 3 3 0 3
        expect: {phase: OVER}

  - name: the win check changes nothing but the phase
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 3 4 3 4 3 4 3
        expect:
          player: [RED, BLUE]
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

  - name: a repeated check after a win is still true
    hint: The win check may be called in OVER, and gives the same answer.
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 3 4 3 4 3 4 3
      - do: is_last_drop_connect_four
        returns: true
        expect: {phase: OVER}

  - name: a winning drop does not end the game by itself
    hint: Only the win check moves a game to OVER. drop_token must not call it.
    steps:
      # A row first: a program that stacks badly, or misses columns, may still end the game here.
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 0
      - do: drop_token 1 6
      - do: drop_token 0 1
      - do: drop_token 1 5
      - do: drop_token 0 2
      - do: drop_token 1 4
      - do: drop_token 0 3
        expect: {phase: PLAYABLE}
      - do: new 6 7
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
        expect: {phase: PLAYABLE}
      - do: drop_token 1 2
        expect: {phase: PLAYABLE}
      # The run was never checked and the last drop is elsewhere, so either answer is fair.
      - do: is_last_drop_connect_four
        one_of:
          - {returns: false, expect: {phase: PLAYABLE}}
          - {returns: true, expect: {phase: OVER}}

  # The rules leave a check before the first drop open, so each fair answer passes.
  - name: a check in NEW finds no win and keeps the phase
    points: 0.5
    hint: Before the first drop there is no run. Empty cells do not make one.
    steps:
      - do: is_last_drop_connect_four
        one_of:
          - {returns: false, expect: {phase: NEW}}
          - {error: any, expect: {phase: NEW}}

  - name: a check in READY finds no win and keeps the phase
    points: 0.5
    hint: Before the first drop there is no run. Empty cells do not make one.
    steps:
      - do: set_player_tokens RED BLUE
      - do: is_last_drop_connect_four
        one_of:
          - {returns: false, expect: {phase: READY}}
          - {error: any, expect: {phase: READY}}

  # The full grid
  - name: one full column does not end the game
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 3 3 3 3 3 3
        expect: {phase: PLAYABLE}

  - name: the game is PLAYABLE while one cell is free
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 6 1 2 0 0 4 4 5 4 5 0 2 6 0 2 0 4 6 3 4 1 3 5 4 5 2 5 2 2 5 0 6 1 3 3 6 6 1 1 3 3
        expect:
          phase: PLAYABLE
          grid: |
            R . R R B B R
            B R B B B R B
            B B B R R R B
            R R R B R R B
            R R B B R B R
            B B R R B B R

  - name: filling the grid does not end the game by itself
    hint: Only the win check moves a game to OVER. drop_token must not call it.
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 6
      - do: drop_token 1 1
      - do: drop_token 0 2
      - do: drop_token 1 0
      - do: drop_token 0 0
      - do: drop_token 1 4
      - do: drop_token 0 4
      - do: drop_token 1 5
      - do: drop_token 0 4
      - do: drop_token 1 5
      - do: drop_token 0 0
      - do: drop_token 1 2
      - do: drop_token 0 6
      - do: drop_token 1 0
      - do: drop_token 0 2
      - do: drop_token 1 0
      - do: drop_token 0 4
      - do: drop_token 1 6
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 1
      - do: drop_token 1 3
      - do: drop_token 0 5
      - do: drop_token 1 4
      - do: drop_token 0 5
      - do: drop_token 1 2
      - do: drop_token 0 5
      - do: drop_token 1 2
      - do: drop_token 0 2
      - do: drop_token 1 5
      - do: drop_token 0 0
      - do: drop_token 1 6
      - do: drop_token 0 1
      - do: drop_token 1 3
      - do: drop_token 0 3
      - do: drop_token 1 6
      - do: drop_token 0 6
      - do: drop_token 1 1
      - do: drop_token 0 1
      - do: drop_token 1 3
      - do: drop_token 0 3
      - do: drop_token 1 1
        expect: {phase: PLAYABLE}

  - name: a full 6 by 7 grid is a draw
    hint: A full grid with no run makes the phase OVER, and the answer is false.
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 6 1 2 0 0 4 4 5 4 5 0 2 6 0 2 0 4 6 3 4 1 3 5 4 5 2 5 2 2 5 0 6 1 3 3 6 6 1 1 3 3 1
        returns: false
        expect:
          phase: OVER
          grid: |
            R B R R B B R
            B R B B B R B
            B B B R R R B
            R R R B R R B
            R R B B R B R
            B B R R B B R

  - name: a full 7 by 8 grid is a draw
    hint: The grid is full after rows * cols drops, whatever its size.
    steps:
      - do: new 7 8
      - do: set_player_tokens RED BLUE
      - moves: >-
          5 6 1 2 0 7 5 0 7 0 0 3 0 1 3 6 3 0 0 2 7 4 7 2 1 4 5
          5 4 1 3 5 5 7 5 7 2 6 7 3 4 2 2 1 6 6 3 3 4 1 2 4 6 6
          1 4
        returns: false
        expect:
          phase: OVER
          grid: |
            R R R B B R B R
            B B R R B R R B
            R B B B R B B B
            R B R R R B R R
            B R B R R R B R
            B B B R B R B R
            R R B B B R B B

  - name: a full 9 by 9 grid is a draw
    hint: The grid is full after rows * cols drops, whatever its size.
    steps:
      - do: new 9 9
      - do: set_player_tokens RED BLUE
      - moves: >-
          1 6 2 4 8 3 4 0 4 8 8 3 1 2 4 1 2 3 3 0 7 1 7 0 8 4 3
          7 2 7 1 8 6 2 1 7 6 1 8 1 0 0 7 7 0 8 5 7 7 2 8 4 4 8
          4 0 3 3 1 5 0 6 3 4 0 5 6 6 2 2 2 3 6 5 5 6 6 5 5 5 5
        returns: false
        expect:
          phase: OVER
          grid: |
            R R R B B R R R B
            R B B R R B B B R
            B B R B R R R B B
            R R B R B B B R R
            B R B R B R R B B
            R B R R R B B B R
            B B R B R B R B R
            B R B B R B R R B
            B R R B B R B R R

  - name: a repeated check after a draw is still false
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 6 1 2 0 0 4 4 5 4 5 0 2 6 0 2 0 4 6 3 4 1 3 5 4 5 2 5 2 2 5 0 6 1 3 3 6 6 1 1 3 3 1
      - do: is_last_drop_connect_four
        returns: false
        expect: {phase: OVER}

  - name: the last cell of a 6 by 7 grid can win
    hint: Look for a run even when the grid is full.
    steps:
      - do: set_player_tokens RED BLUE
      - moves: 1 1 5 2 3 1 2 5 3 0 5 3 6 1 6 4 3 0 4 2 3 5 4 6 2 6 0 4 5 4 2 5 4 6 0 2 1 1 3 0 0 6
        returns: true
        expect:
          phase: OVER
          grid: |
            R B B R R B B
            B R R R B R B
            R B R R B B B
            R B B B R R B
            B B R R R B R
            B R B R B R R

  - name: the last cell of a 9 by 7 grid can win
    hint: Look for a run even when the grid is full.
    steps:
      - do: new 9 7
      - do: set_player_tokens RED BLUE
      - moves: >-
          3 1 6 3 2 4 2 0 3 1 0 3 0 6 0 1 2 6 4 2 3 3 1 0 2 4 6
          6 3 4 2 2 0 6 3 0 3 5 5 0 4 5 4 2 4 6 2 0 5 5 6 5 6 5
          5 1 1 4 1 5 1 4 1
        returns: true
        expect:
          phase: OVER
          grid: |
            B R R R B B R
            B R B R B R R
            B R B R R B B
            R R R B R B B
            B B R R R B B
            R R B B B R R
            R B R R B B B
            R B R B R R B
            B B R R B B R
