# A Five moves any marble on the track. The marbles that block it as own ones are the active
# player's.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a Five takes an opponent past the opponent's entry
    tags: worked
    steps:
      - do: arrange B21
      - do: play five B21
        expect: {board: B26}

  - name: a Five takes an opponent past the player's entry
    tags: worked
    steps:
      - do: arrange B96
      - do: play five B96
        expect: {board: B1}

  - name: a pushed opponent captures its own colour
    tags: worked
    steps:
      - do: arrange B30 B35
      - do: play five B30
        expect: {board: B35}

  - name: a pushed opponent jumps its own colour
    steps:
      - do: arrange B30 B32
      - do: play five B30
        expect: {board: B35 B32}

  - name: the player's marble blocks a pushed opponent
    tags: worked
    steps:
      - do: arrange B30 A33
      - do: play five B30
        error: illegal_movement
        expect: {board: B30 A33}

  - name: a pushed opponent cannot capture the player's marble
    steps:
      - do: arrange B30 A35
      - do: play five B30
        error: illegal_movement
        expect: {board: B30 A35}

  - name: a Five moves a protected opponent
    tags: worked
    steps:
      - do: arrange B25
      - do: play five B25
        expect: {board: B30}

  - name: a protected marble blocks a pushed opponent
    tags: worked
    steps:
      - do: arrange B22 B25
      - do: play five B22
        error: illegal_movement
        expect: {board: B22 B25}

  - name: a Five cannot move a safe opponent
    tags: worked
    steps:
      - do: arrange Bs0
      - do: play five Bs0
        error: illegal_movement
        expect: {board: Bs0}

  - name: a Five turns an own marble in
    tags: worked
    steps:
      - do: arrange A95
      - do: play five A95
        expect: {board: As1}
