# A Ten or a Queen with no marble makes an opponent discard a random card into the fire pit.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a Ten makes the next seat discard
    repeat: 10
    steps:
      - do: set_hands ten queen two two / six six six six / eight eight eight eight / nine nine nine nine
      - do: play ten
        expect: {hand_sizes: 4 3 4 4}

  - name: the seat after D is A
    steps:
      - do: set_active D
      - do: play ten
        expect: {hand_sizes: 3 4 4 4}

  - name: a discarded card goes to the fire pit
    steps:
      - do: set_hands ten queen two two / six six six six / eight eight eight eight / nine nine nine nine
      - do: play ten
        expect: {fire_pit: six}

  - name: the discarded card is picked at random
    hint: This counts the different cards in the fire pit after 300 tries of the play.
    steps:
      - do: set_hands ten two two two / ace six eight king / /
      - do: variety fire_pit ten
        returns: 4

  - name: a Ten cannot make an empty hand discard
    points: 0.5
    steps:
      - do: set_turn 3
      - do: set_active D
      - do: set_hands / / / ten
      - do: play ten
        error: cannot_discard
        expect: {hands: / / / ten, fire_pit: []}

  - name: a Queen makes one opponent discard
    repeat: 40
    steps:
      - do: set_hands ten queen two two / six six six six / eight eight eight eight / nine nine nine nine
      - do: play queen
        one_of:
          - expect: {hand_sizes: 4 3 4 4, fire_pit: six}
          - expect: {hand_sizes: 4 4 3 4, fire_pit: eight}
          - expect: {hand_sizes: 4 4 4 3, fire_pit: nine}

  - name: a Queen picks any of the three opponents
    hint: This counts the different victims in 300 tries of the play.
    steps:
      - do: set_hands ten queen two two / six six six six / eight eight eight eight / nine nine nine nine
      - do: variety hand_sizes queen
        returns: 3
      - do: set_active C
      - do: variety hand_sizes queen
        returns: 3

  - name: a Queen never picks its own player
    hint: This counts the different cards in the fire pit after 300 tries. The opponents hold only Sixes.
    steps:
      - do: set_turn 2
      - do: set_active B
      - do: set_hands six / queen two / six six / six six
      - do: variety fire_pit queen
        returns: 1
      - do: set_active D
      - do: set_hands six / six / six / queen two
      - do: variety fire_pit queen
        returns: 1

  - name: a Queen fails when no opponent has a card
    points: 0.5
    repeat: 40
    steps:
      - do: set_turn 3
      - do: set_active D
      - do: set_hands / / / queen
      - do: play queen
        error: cannot_discard
        expect: {hands: / / / queen}

  - name: discardCard takes a card from the seat that it names
    points: 0.5
    steps:
      - do: set_hands two two two two / / six /
      - do: discard_card C
        expect: {hand_sizes: 4 0 0 0}
      - do: discard_card C
        error: cannot_discard
