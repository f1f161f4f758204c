# Names, colours and the toss. At a terminal these need a dialect whose `setup` has `{name}` and
# `{colour}`, with `turn` and `error`.
game: connect4-classic
scenarios:
  - name: the players are called by the names that they gave
    steps:
      - do: set_up Cleo Dev
      - do: choose_colour 3
      - do: choose_colour 8
        one_of: [{expect: {starter: Cleo}}, {expect: {starter: Dev}}]
      - moves: 1 2 1 2 1 2 1
        expect: {result: X}

  - name: a taken colour is refused
    hint: Ask the second player again until the colours differ.
    steps:
      - do: set_up Cleo Dev
      - do: choose_colour 2
      - {do: choose_colour 2, error: colour_taken}
      - {do: choose_colour 2, error: colour_taken}
      - do: choose_colour 1
      - moves: 4 5
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . X O . .

  - name: a colour that is not offered is refused
    steps:
      - do: set_up Cleo Dev
      - {do: choose_colour 9, error: out_of_range}
      - do: choose_colour 1
      - {do: choose_colour 9, error: out_of_range}
      - do: choose_colour 2
      - moves: 4 5
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . X O . .

  - name: the players are asked in turn
    steps:
      - {moves: 4, expect: {turn: O}}
      - {moves: 4, expect: {turn: X}}
      - {moves: 5, expect: {turn: O}}

  # It passes as soon as both players have started. The last 31 runs fall in different seconds, so
  # even a fair toss that is seeded with the time fails less than once in a billion (1 in 2^30).
  - name: chance picks who starts
    hint: Pick the first mover at random, with a seed that differs from run to run.
    repeat: 40
    varies: starter
    steps:
      - one_of: [{expect: {starter: Ann}}, {expect: {starter: Bob}}]
