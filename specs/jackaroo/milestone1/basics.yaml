# Each part can be built at all. The other files need these, so a missing class, field or card file
# is reported once, here. They carry no points of their own.
game: jackaroo
scenarios:
  - name: a board can be built
    points: 0
    steps:
      - do: new board

  - name: a player can be built
    points: 0
    steps:
      - do: new player

  - name: the card file can be loaded
    points: 0
    hint: Open the file by the plain name Cards.csv, with no folder in front of it.
    steps:
      - do: new deck

  - name: a game can be built
    needs: [a board can be built, a player can be built, the card file can be loaded]
    points: 0
    steps:
      - do: new game
