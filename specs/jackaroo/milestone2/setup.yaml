# What play needs of Milestone 1's set-up. The other files arrange their own marbles, traps and
# cards, so they would pass with a game that nobody can play.
game: jackaroo
needs: a game can be set up
scenarios:
  - name: a new game has the track and the safe zones of Milestone 1
    steps:
      - expect: {track_length: 100, bases: 0 25 50 75, entries: 98 23 48 73, normal_cells: 92}
      - expect: {safe_cells: 4 4 4 4, zone_owners: A B C D}

  - name: a new game has eight traps, on normal cells
    repeat: 5
    steps:
      - expect: {trap_count: 8, misplaced_traps: 0}

  - name: a new game seats a person and three computers, with every marble at home
    steps:
      - expect: {names: [Ann, CPU 1, CPU 2, CPU 3], cpus: B C D, home: 4 4 4 4}

  - name: a player has no card before the deal
    steps:
      - do: new player
        expect: {hand_sizes: 0}

  - name: a new game deals four cards each from the whole deck
    hint: The counts run from Ace to King, then Burner and Saver.
    steps:
      - expect: {hand_sizes: 4 4 4 4, copies: 6 10 10 6 6 10 6 10 10 6 6 6 8 1 1}

  - name: the cards, the board and the computers belong to their game
    hint: Build the board first, and then load the cards with that board and this game.
    steps:
      - do: wrong_managers
        returns: []

  - name: the colours, the traps and the hands differ from game to game
    hint: Each step counts the different values in 40 new games, up to 4.
    steps:
      - do: variety_of_new colours
        returns: 4
      - do: variety_of_new traps
        returns: 4
      - do: variety_of_new hands
        returns: 4
