# A new game for Ann. What chance decides is checked by its properties.
game: jackaroo
needs: a game can be built
scenarios:
  - name: a person sits first, then three computers
    steps:
      - expect: {names: [Ann, CPU 1, CPU 2, CPU 3], cpus: B C D}

  - name: each seat has a colour of its own
    repeat: 10
    steps:
      - expect: {colour_set: RED GREEN BLUE YELLOW}

  - name: each seat's colour is that of its safe zone
    repeat: 10
    hint: Give the board and the players the same shuffled order.
    steps:
      - expect: {zone_owners: A B C D}

  - name: the colours are shuffled for each game
    hint: This counts the different orders in 40 new games, up to 4.
    steps:
      - do: variety_of_new colours
        returns: 4

  - name: the traps differ from game to game
    hint: This counts the different sets of traps in 40 new games, up to 4.
    steps:
      - do: variety_of_new traps
        returns: 4

  - name: the hands differ from game to game
    hint: This counts the different deals in 40 new games, up to 4. Every draw shuffles the pool.
    steps:
      - do: variety_of_new hands
        returns: 4

  - name: everyone is dealt four cards, which leaves 86
    steps:
      - expect: {hand_sizes: 4 4 4 4, pool_size: 86}

  - name: the hands and the pool make up the deck
    repeat: 5
    hint: The counts run from Ace to King, then Burner and Saver.
    steps:
      - expect: {copies: 6 10 10 6 6 10 6 10 10 6 6 6 8 1 1}

  - name: every marble starts at home
    steps:
      - expect: {home: 4 4 4 4, board: []}

  - name: the first seat starts, in turn 0, with an empty fire pit
    steps:
      - expect: {active: A, turn: 0, fire_pit: []}

  - name: the cards, the board and the computers know their managers
    steps:
      - do: wrong_managers
        returns: []

  - name: getters and setters use their fields
    steps:
      - do: wrong_accessors
        returns: []
