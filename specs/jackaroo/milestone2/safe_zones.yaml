# Turning in and moving on. As0 to As3 are the safe cells of A, whose entry is cell 98.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a marble turns in at its entry
    tags: worked
    steps:
      - do: arrange A95
      - do: play six A95
        expect: {board: As2}

  - name: a marble reaches the last safe cell
    tags: worked
    steps:
      - do: arrange A96
      - do: play six A96
        expect: {board: As3}

  - name: a marble cannot overshoot the safe zone
    tags: worked
    steps:
      - do: arrange A97
      - do: play six A97
        error: illegal_movement
        expect: {board: A97}

  - name: a marble may stop on its entry
    tags: worked
    steps:
      - do: arrange A95
      - do: play three A95
        expect: {board: A98}

  - name: one step from the entry is the first safe cell
    tags: worked
    steps:
      - do: arrange A98
      - do: play ace A98
        expect: {board: As0}

  - name: an occupied entry blocks the way in
    tags: worked
    steps:
      - do: arrange A95 B98
      - do: play six A95
        error: illegal_movement
        expect: {board: A95 B98}

  - name: an occupied entry blocks the way to the first safe cell
    steps:
      - do: arrange A97 B98
      - do: play two A97
        error: illegal_movement
        expect: {board: A97 B98}

  - name: a marble on the entry can be captured
    tags: worked
    steps:
      - do: arrange A95 B98
      - do: play three A95
        expect: {board: A98}

  - name: a safe marble blocks the way in
    tags: worked
    steps:
      - do: arrange A97 As0
      - do: play three A97
        error: illegal_movement
        expect: {board: A97 As0}

  - name: a safe marble cannot be landed on
    steps:
      - do: arrange A97 As1
      - do: play three A97
        error: illegal_movement
        expect: {board: A97 As1}

  - name: a marble moves on inside the safe zone
    tags: worked
    steps:
      - do: arrange As0
      - do: play three As0
        expect: {board: As3}

  - name: a safe marble cannot go past the end
    tags: worked
    steps:
      - do: arrange As2
      - do: play two As2
        error: illegal_movement
        expect: {board: As2}

  - name: a safe marble cannot jump another
    steps:
      - do: arrange As0 As1
      - do: play two As0
        error: illegal_movement
        expect: {board: As0 As1}

  - name: a Four cannot move a safe marble
    tags: worked
    steps:
      - do: arrange As3
      - do: play four As3
        error: illegal_movement
        expect: {board: As3}

  - name: a Four cannot back a marble out of the safe zone
    steps:
      - do: arrange As0
      - do: play four As0
        error: illegal_movement
        expect: {board: As0}

  - name: seat B turns in at cell 23
    tags: worked
    steps:
      - do: arrange B20
      - do: set_active B
      - do: play six B20
        expect: {board: Bs2}

  - name: seat B cannot overshoot its safe zone
    tags: worked
    steps:
      - do: arrange B22
      - do: set_active B
      - do: play six B22
        error: illegal_movement
        expect: {board: B22}

  - name: seat C turns in at cell 48
    steps:
      - do: arrange C47
      - do: set_active C
      - do: play two C47
        expect: {board: Cs0}

  - name: seat D turns in at cell 73
    tags: worked
    steps:
      - do: arrange D70
      - do: set_active D
      - do: play six D70
        expect: {board: Ds2}

  - name: backing off the base is a short cut
    steps:
      - do: arrange A0
      - do: play four A0
      - do: play three A96
        expect: {board: As0}

  - name: getEntryPosition gives a colour's entry, or -1 for no colour
    points: 0.5
    steps:
      - do: get_entry_position A
        returns: 98
      - do: get_entry_position C
        returns: 48
      - do: get_entry_position null
        returns: -1

  - name: getSafeZone gives a colour's safe cells, or null for no colour
    points: 0.5
    steps:
      - do: get_safe_zone D
        returns: D
      - do: get_safe_zone null
        returns: null
