# Player tokens: set_player_tokens and get_player_token in every phase, with their errors. No
# scenario looks at `player` in NEW, where no method can show it.
game: connect4
scenarios:
  - name: tokens are stored in player order
    steps:
      - do: set_player_tokens RED BLUE
        expect: {player: [RED, BLUE]}

  - name: all six tokens can be chosen by either player
    steps:
      - do: new 6 7
      - do: set_player_tokens RED GREEN
        expect: {player: [RED, GREEN]}
      - do: new 6 7
      - do: set_player_tokens GREEN YELLOW
        expect: {player: [GREEN, YELLOW]}
      - do: new 6 7
      - do: set_player_tokens YELLOW BLUE
        expect: {player: [YELLOW, BLUE]}
      - do: new 6 7
      - do: set_player_tokens BLUE PURPLE
        expect: {player: [BLUE, PURPLE]}
      - do: new 6 7
      - do: set_player_tokens PURPLE CYAN
        expect: {player: [PURPLE, CYAN]}
      - do: new 6 7
      - do: set_player_tokens CYAN RED
        expect: {player: [CYAN, RED]}

  - name: tokens can be chosen again in READY
    points: 0.5
    hint: Only PLAYABLE and OVER forbid new tokens.
    steps:
      - do: set_player_tokens RED BLUE
      - do: set_player_tokens GREEN RED
        expect: {player: [GREEN, RED], phase: READY}

  - name: a null first token is refused
    points: 0.5
    steps:
      - do: set_player_tokens null BLUE
        error: null_pointer

  - name: a null second token is refused
    points: 0.5
    steps:
      - do: set_player_tokens RED null
        error: null_pointer

  - name: equal tokens are refused
    points: 0.5
    steps:
      - do: set_player_tokens RED RED
        error: illegal_argument

  - name: new tokens are refused in PLAYABLE
    points: 0.5
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: set_player_tokens GREEN YELLOW
        error: illegal_state

  - name: new tokens are refused in OVER
    points: 0.5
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
        expect: {phase: OVER}
      - do: set_player_tokens GREEN YELLOW
        error: illegal_state

  # These calls break two rules at once, so the error for either rule is accepted.
  - name: two null tokens are refused
    points: 0.25
    steps:
      - do: set_player_tokens null null
        error: [null_pointer, illegal_argument]

  - name: equal tokens in mid-game give either error
    points: 0.25
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: set_player_tokens GREEN GREEN
        error: [illegal_argument, illegal_state]

  # The state after a refusal is scored apart from the kind of error.
  - name: a null token leaves the game in NEW
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: set_player_tokens null BLUE
        error: any
        expect: {phase: NEW}
      - do: set_player_tokens RED null
        error: any
        expect: {phase: NEW}

  - name: equal tokens leave the game in NEW
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: set_player_tokens RED RED
        error: any
        expect: {phase: NEW}

  - name: bad tokens in READY keep the earlier choice
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: set_player_tokens RED BLUE
      - do: set_player_tokens GREEN null
        error: any
        expect: {player: [RED, BLUE], phase: READY}
      - do: set_player_tokens null GREEN
        error: any
        expect: {player: [RED, BLUE], phase: READY}
      - do: set_player_tokens GREEN GREEN
        error: any
        expect: {player: [RED, BLUE], phase: READY}

  - name: tokens refused in PLAYABLE change nothing
    points: 0.25
    hint: Make every check before you change a field.
    steps:
      - do: set_player_tokens RED BLUE
      - do: drop_token 0 3
      - do: set_player_tokens GREEN YELLOW
        error: any
        expect: {player: [RED, BLUE], phase: PLAYABLE}

  - name: tokens refused in OVER change nothing
    points: 0.25
    hint: Make every check before you change a field.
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
        expect: {phase: OVER}
      - do: set_player_tokens GREEN YELLOW
        error: any
        expect: {player: [RED, BLUE], phase: OVER}

  - name: each player's token is reported in READY
    steps:
      - do: set_player_tokens YELLOW PURPLE
      - do: get_player_token 0
        returns: YELLOW
      - do: get_player_token 1
        returns: PURPLE

  - name: each player's token is reported in PLAYABLE
    steps:
      - do: set_player_tokens CYAN GREEN
      - do: drop_token 0 3
      - do: get_player_token 0
        returns: CYAN
      - do: get_player_token 1
        returns: GREEN

  - name: each player's token is reported in OVER
    steps:
      - do: set_player_tokens BLUE RED
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: drop_token 1 4
      - do: drop_token 0 3
      - do: is_last_drop_connect_four
      - do: get_player_token 0
        returns: BLUE
      - do: get_player_token 1
        returns: RED

  - name: asking for a token in NEW is refused
    points: 0.5
    steps:
      - do: get_player_token 0
        error: illegal_state
      - do: get_player_token 1
        error: illegal_state

  - name: asking for the token of player 2 is refused
    points: 0.5
    hint: The players are 0 and 1. Check the number before you use it as an index.
    steps:
      - do: set_player_tokens RED BLUE
      - do: get_player_token 2
        error: illegal_argument

  - name: asking for the token of a negative player is refused
    points: 0.5
    steps:
      - do: set_player_tokens RED BLUE
      - do: get_player_token -1
        error: illegal_argument

  - name: a refused request for a token changes nothing
    points: 0.25
    steps:
      - do: get_player_token 0
        error: any
        expect: {phase: NEW}
      - do: set_player_tokens RED BLUE
      - do: get_player_token 2
        error: any
        expect: {player: [RED, BLUE], phase: READY}
