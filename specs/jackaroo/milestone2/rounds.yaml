# The deal after four turns, and refilling the pool from the fire pit. Sizes are compared after the
# whole deal.
game: jackaroo
needs: a go can be ended
scenarios:
  - name: four turns make a round, and then everyone draws four
    steps:
      - do: set_hands two three six eight / two three six eight / two three six eight / two three six eight
      - moves: lose:two lose:two lose:two lose:two
      - moves: lose:three lose:three lose:three lose:three
      - moves: lose:six lose:six lose:six lose:six
      - moves: lose:eight lose:eight lose:eight
        expect: {hand_sizes: 0 0 0 1, turn: 3}
      - moves: lose:eight
        expect: {active: A, turn: 0, hand_sizes: 4 4 4 4, pool_size: 70, fire_pit_size: 16}

  - name: a pool of 16 cards is dealt without a refill
    steps:
      - do: set_turn 3
      - do: set_active D
      - do: set_hands / / / two
      - do: set_pool six six six six six six six six six six ace ace ace ace ace ace
      - moves: lose:two
        expect: {hand_sizes: 4 4 4 4, pool_size: 0, fire_pit_size: 86}

  - name: a pool that runs short at the last draw is refilled
    hint: Before each draw from fewer than four cards, move the whole fire pit into the pool.
    steps:
      - do: set_turn 3
      - do: set_active D
      - do: set_hands / / / two
      - do: set_pool six six six six six six six six six six ace ace ace ace ace
      - moves: lose:two
        expect: {hand_sizes: 4 4 4 4, pool_size: 86, fire_pit_size: 0}

  - name: a pool that runs short after the first draw is refilled
    hint: Before each draw from fewer than four cards, move the whole fire pit into the pool.
    steps:
      - do: set_turn 3
      - do: set_active D
      - do: set_hands / / / two
      - do: set_pool six six six six six six
      - moves: lose:two
        expect: {hand_sizes: 4 4 4 4, pool_size: 86, fire_pit_size: 0}

  - name: an empty pool is refilled
    hint: Before each draw from fewer than four cards, move the whole fire pit into the pool.
    steps:
      - do: set_turn 3
      - do: set_active D
      - do: set_hands / / / two
      - do: set_pool
      - moves: lose:two
        expect: {hand_sizes: 4 4 4 4, pool_size: 86, fire_pit_size: 0}

  - name: getPoolSize counts the pool
    steps:
      - do: set_hands / / /
      - do: set_pool ace two three
      - do: get_pool_size
        returns: 3

  - name: a new round leaves the board alone
    steps:
      - do: arrange A5 Bs1
      - do: set_traps 40
      - do: set_turn 3
      - do: set_active D
      - do: set_hands / / / two
      - moves: lose:two
        expect: {board: A5 Bs1, traps: 40}
