# The other files need these, so a missing class, field, method or card file is reported once, here.
# They carry no points of their own.
game: jackaroo
scenarios:
  - name: a game can be set up
    points: 0
    hint: Milestone 2 builds on Milestone 1. Open the card file by the plain name Cards.csv.
    steps:
      - do: new game

  - name: a play can be asked for
    needs: a game can be set up
    points: 0
    hint: Game needs selectCard, selectMarble and playPlayerTurn.
    steps:
      - do: arrange A5
      - do: play two A5
        one_of: [{returns: null}, {error: any}]

  - name: a go can be ended
    needs: a play can be asked for
    points: 0
    steps:
      - do: end_player_turn  # with no card selected, so that losing one does not fail all that needs this
        one_of: [{returns: null}, {error: any}]
