# The Burner destroys an opponent's marble. The Saver lifts an own one into the safe zone.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a Burner sends an opponent home
    tags: worked
    steps:
      - do: arrange B40
      - do: play burner B40
        expect: {board: []}

  - name: a protected marble cannot be burnt
    tags: worked
    steps:
      - do: arrange B25
      - do: play burner B25
        error: illegal_destroy
        expect: {board: B25}

  - name: a marble on another seat's base can be burnt
    tags: worked
    steps:
      - do: arrange C25
      - do: play burner C25
        expect: {board: []}

  - name: a safe marble cannot be burnt
    tags: worked
    steps:
      - do: arrange Bs0
      - do: play burner Bs0
        error: illegal_destroy
        expect: {board: Bs0}

  - name: a marble at home cannot be burnt
    points: 0.5
    tags: worked
    steps:
      - do: arrange
      - do: play burner Bh
        error: illegal_destroy
        expect: {board: []}

  - name: an own marble cannot be burnt
    points: 0.5
    tags: worked
    steps:
      - do: arrange A5
      - do: play burner A5
        error: invalid_marble
        expect: {board: A5}

  - name: validateDestroy refuses a protected marble, but not an empty base
    points: 0.5
    steps:
      - do: arrange B25
      - do: validate_destroy 25
        error: illegal_destroy
      - do: validate_destroy 50

  - name: a Saver takes the only free safe cell
    tags: worked
    repeat: 20
    steps:
      - do: arrange A0 As0 As1 As3
      - do: play saver A0
        expect: {board: As0 As1 As2 As3}

  - name: a Saver passes whatever is in the way
    repeat: 20
    steps:
      - do: arrange C10 B25 D48 Cs0 Cs1 Cs2
      - do: set_active C
      - do: play saver C10
        expect: {board: B25 D48 Cs0 Cs1 Cs2 Cs3}

  - name: a Saver picks any of the free safe cells
    hint: This counts the different boards after 300 tries of the play.
    steps:
      - do: arrange A40
      - do: variety board saver A40
        returns: 4
      - do: arrange A40 As0 As2
      - do: variety board saver A40
        returns: 2

  - name: a safe marble cannot be saved
    points: 0.5
    tags: worked
    steps:
      - do: arrange As0
      - do: play saver As0
        error: invalid_marble
        expect: {board: As0}

  - name: a marble at home cannot be saved
    points: 0.5
    tags: worked
    steps:
      - do: arrange
      - do: play saver Ah
        error: invalid_marble
        expect: {board: []}

  - name: an opponent cannot be saved
    points: 0.5
    tags: worked
    steps:
      - do: arrange B40
      - do: play saver B40
        error: invalid_marble
        expect: {board: B40}
