# An Ace or a King with no marble selected brings one from home to the base.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: an Ace fields a marble
    tags: worked
    hint: An empty selection passes both checks for an Ace, a King, a Ten and a Queen.
    steps:
      - do: arrange
      - do: play ace
        expect: {board: A0, home: 3 4 4 4}

  - name: a King fields a marble
    steps:
      - do: arrange
      - do: play king
        expect: {board: A0, home: 3 4 4 4}

  - name: an own marble on the base prevents fielding
    tags: worked
    steps:
      - do: arrange A0
      - do: play ace
        error: cannot_field
        expect: {board: A0, home: 3 4 4 4}

  - name: fielding sends an opponent on the base home
    tags: worked
    steps:
      - do: arrange B0
      - do: play king
        expect: {board: A0}

  - name: an empty home prevents fielding
    tags: worked
    steps:
      - do: arrange A3 A4 A5 A6
      - do: play ace
        error: cannot_field
        expect: {board: A3 A4 A5 A6}

  - name: seat C fields on cell 50
    tags: worked
    steps:
      - do: arrange
      - do: set_active C
      - do: play ace
        expect: {board: C50}

  - name: the last marble at home can be fielded
    steps:
      - do: arrange D3 D4 Ds0
      - do: set_active D
      - do: play ace
        expect: {board: D3 D4 Ds0 D75, home: 4 4 4 0}

  - name: a captured marble can be fielded again
    steps:
      - do: arrange A20 B26 B40 B41 B42
      - do: play six A20
      - do: set_active B
      - do: field_marble
        expect: {board: A26 B25 B40 B41 B42, home: 3 0 4 4}

  - name: fieldMarble fields without a card
    steps:
      - do: arrange
      - do: field_marble
        expect: {board: A0}
      - do: field_marble
        error: cannot_field
        expect: {board: A0, home: 3 4 4 4}

  - name: getBasePosition gives a colour's base, or -1 for no colour
    points: 0.5
    steps:
      - do: get_base_position A
        returns: 0
      - do: get_base_position D
        returns: 75
      - do: get_base_position null
        returns: -1
