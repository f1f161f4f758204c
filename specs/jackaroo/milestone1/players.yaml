# A player alone: Ann, who plays RED.
game: jackaroo
needs: a player can be built
scenarios:
  - name: a player keeps a name and a colour
    steps:
      - do: new player
        expect: {names: [Ann], colours: RED}

  - name: a player starts with four marbles of their colour
    steps:
      - do: new player
        expect: {home: 4}

  - name: a player starts with no card and nothing selected
    steps:
      - do: new player
        expect: {hand_sizes: 0, selected_card: null, marbles_selected: 0}
