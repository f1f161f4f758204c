# Moving along the track. A to D are the seats, and A5 is a marble of A on cell 5. Unlisted marbles
# are at home, and A is active.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a Six moves six cells
    tags: worked
    steps:
      - do: arrange A5
      - do: play six A5
        expect: {board: A11}

  - name: an Ace with one marble moves it 1
    steps:
      - do: arrange A30
      - do: play ace A30
        expect: {board: A31}

  - name: a Three with one marble moves it 3
    steps:
      - do: arrange A30
      - do: play three A30
        expect: {board: A33}

  - name: a Five with one marble moves it 5
    steps:
      - do: arrange A30
      - do: play five A30
        expect: {board: A35}

  - name: a Seven with one marble moves it 7
    steps:
      - do: arrange A30
      - do: play seven A30
        expect: {board: A37}

  - name: an Eight with one marble moves it 8
    steps:
      - do: arrange A30
      - do: play eight A30
        expect: {board: A38}

  - name: a Nine with one marble moves it 9
    steps:
      - do: arrange A30
      - do: play nine A30
        expect: {board: A39}

  - name: a Ten with one marble moves it 10
    steps:
      - do: arrange A30
      - do: play ten A30
        expect: {board: A40}

  - name: a Jack with one marble moves it 11
    steps:
      - do: arrange A30
      - do: play jack A30
        expect: {board: A41}

  - name: a Queen with one marble moves it 12
    steps:
      - do: arrange A30
      - do: play queen A30
        expect: {board: A42}

  - name: a King with one marble moves it 13
    steps:
      - do: arrange A30
      - do: play king A30
        expect: {board: A43}

  - name: a marble leaves its base
    tags: worked
    steps:
      - do: arrange A0
      - do: play two A0
        expect: {board: A2}

  - name: a marble past its entry goes round again
    tags: worked
    steps:
      - do: arrange A99
      - do: play three A99
        expect: {board: A2}

  - name: a marble at home cannot move
    points: 0.5
    tags: worked
    steps:
      - do: arrange
      - do: play two Ah
        error: illegal_movement
        expect: {board: []}

  - name: landing on an opponent sends it home
    tags: worked
    steps:
      - do: arrange A5 B11
      - do: play six A5
        expect: {board: A11, home: 3 4 4 4}

  - name: a Four goes back, round the ring
    tags: worked
    steps:
      - do: arrange A0
      - do: play four A0
        expect: {board: A96}

  - name: a Four captures what it lands on
    steps:
      - do: arrange A10 C6
      - do: play four A10
        expect: {board: A6}

  - name: a Four backs over an occupied entry
    tags: worked
    steps:
      - do: arrange A0 B98
      - do: play four A0
        expect: {board: A96 B98}

  - name: a Four never backs into the safe zone
    steps:
      - do: arrange A99
      - do: play four A99
        expect: {board: A95}

  - name: a marble passes another seat's entry and base
    tags: worked
    steps:
      - do: arrange B97
      - do: set_active B
      - do: play six B97
        expect: {board: B3}

  - name: seat B goes on from the cell between its entry and its base
    tags: worked
    steps:
      - do: arrange B24
      - do: set_active B
      - do: play three B24
        expect: {board: B27}

  - name: moveBy goes forward, and back when the steps are negative
    steps:
      - do: arrange A10
      - do: move_by A10 8 false
        expect: {board: A18}
      - do: move_by A18 -4 false
        expect: {board: A14}

  - name: the actionable marbles are all on the track and the own safe ones
    hint: The active player's marbles alone, on the track and in the safe zone, are right too.
    steps:
      - do: arrange A5 As1 B30 Bs0 C50
      - do: get_actionable_marbles
        one_of: [{returns: A5 As1 B30 C50}, {returns: A5 As1}]
      - do: set_active B
      - do: get_actionable_marbles
        one_of: [{returns: A5 B30 Bs0 C50}, {returns: B30 Bs0}]
