# A King destroys everything on its path. Only protected and safe marbles stop it.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a King destroys every marble on its path
    tags: worked
    steps:
      - do: arrange A5 A7 B9 C10 D18
      - do: play king A5
        expect: {board: A18, home: 3 4 4 4}

  - name: a King destroys an own marble on its target
    steps:
      - do: arrange A5 A18
      - do: play king A5
        expect: {board: A18}

  - name: a King spares the marbles beside its path
    steps:
      - do: arrange A5 B4 C19
      - do: play king A5
        expect: {board: A18 B4 C19}

  - name: a protected marble stops a King
    tags: worked
    steps:
      - do: arrange A20 B22 B25
      - do: play king A20
        error: illegal_movement
        expect: {board: A20 B22 B25}

  - name: a King's own protected marble stops it
    steps:
      - do: arrange A99 A0
      - do: play king A99
        error: illegal_movement
        expect: {board: A99 A0}

  - name: a King destroys a marble on another seat's base
    steps:
      - do: arrange A20 C25
      - do: play king A20
        expect: {board: A33}

  - name: a King destroys a marble on its entry and turns in
    tags: worked
    steps:
      - do: arrange A87 B98
      - do: play king A87
        expect: {board: As1}

  - name: a safe marble stops a King
    tags: worked
    steps:
      - do: arrange A87 As0
      - do: play king A87
        error: illegal_movement
        expect: {board: A87 As0}

  - name: a King cannot overshoot the safe zone
    tags: worked
    steps:
      - do: arrange A95
      - do: play king A95
        error: illegal_movement
        expect: {board: A95}
