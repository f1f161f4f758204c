# What blocks a move. A marble is protected on its own base only.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: one opponent can be jumped
    tags: worked
    steps:
      - do: arrange A5 B7
      - do: play six A5
        expect: {board: A11 B7}

  - name: one marble can be jumped and another captured
    tags: worked
    hint: The target does not count towards the two marbles that block a path.
    steps:
      - do: arrange A5 B7 C11
      - do: play six A5
        expect: {board: A11 B7}

  - name: two marbles cannot be jumped
    tags: worked
    steps:
      - do: arrange A5 B7 C8
      - do: play six A5
        error: illegal_movement
        expect: {board: A5 B7 C8}

  - name: an own marble cannot be jumped
    tags: worked
    steps:
      - do: arrange A5 A7
      - do: play six A5
        error: illegal_movement
        expect: {board: A5 A7}

  - name: an own marble cannot be landed on
    tags: worked
    steps:
      - do: arrange A5 A11
      - do: play six A5
        error: illegal_movement
        expect: {board: A5 A11}

  - name: a protected marble cannot be jumped
    tags: worked
    steps:
      - do: arrange A22 B25
      - do: play six A22
        error: illegal_movement
        expect: {board: A22 B25}

  - name: a protected marble cannot be captured
    tags: worked
    steps:
      - do: arrange A19 B25
      - do: play six A19
        error: illegal_movement
        expect: {board: A19 B25}

  - name: a marble on another seat's base can be captured
    tags: worked
    steps:
      - do: arrange A19 C25
      - do: play six A19
        expect: {board: A25}

  - name: a marble on another seat's base can be jumped
    steps:
      - do: arrange A22 C25
      - do: play six A22
        expect: {board: A28 C25}

  - name: an occupied entry of another seat can be passed
    tags: worked
    steps:
      - do: arrange A20 B23
      - do: play six A20
        expect: {board: A26 B23}

  - name: an own marble blocks a Four
    tags: worked
    steps:
      - do: arrange A10 A8
      - do: play four A10
        error: illegal_movement
        expect: {board: A10 A8}

  - name: a protected marble blocks a Four
    tags: worked
    steps:
      - do: arrange A27 B25
      - do: play four A27
        error: illegal_movement
        expect: {board: A27 B25}

  - name: two marbles block a Four
    steps:
      - do: arrange A10 B9 C7
      - do: play four A10
        error: illegal_movement
        expect: {board: A10 B9 C7}

  - name: marbles behind and beyond a move do not block it
    steps:
      - do: arrange A5 A4 B12 C13
      - do: play six A5
        expect: {board: A11 A4 B12 C13}

  - name: two marbles block a path across cell 0
    steps:
      - do: arrange B96 C99 D1
      - do: set_active B
      - do: play six B96
        error: illegal_movement
        expect: {board: B96 C99 D1}

  - name: the active seat's marbles are the own ones
    steps:
      - do: arrange C10 C12
      - do: set_active C
      - do: play six C10
        error: illegal_movement
        expect: {board: C10 C12}
