# A Jack with two marbles swaps an own one with an opponent's.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a Jack swaps two marbles
    tags: worked
    steps:
      - do: arrange A5 B40
      - do: play jack A5 B40
        expect: {board: A40 B5}

  - name: the opponent may be selected first
    tags: worked
    steps:
      - do: arrange A5 B40
      - do: play jack B40 A5
        expect: {board: A40 B5}

  - name: an own marble may be swapped off its base
    tags: worked
    steps:
      - do: arrange A0 B40
      - do: play jack A0 B40
        expect: {board: A40 B0}

  - name: a protected opponent cannot be swapped
    tags: worked
    steps:
      - do: arrange A5 B25
      - do: play jack A5 B25
        error: illegal_swap
        expect: {board: A5 B25}

  - name: a protected opponent cannot be swapped when selected first
    steps:
      - do: arrange A5 B25
      - do: play jack B25 A5
        error: illegal_swap
        expect: {board: A5 B25}

  - name: an own marble may be swapped off its base when selected second
    steps:
      - do: arrange A0 B40
      - do: play jack B40 A0
        expect: {board: A40 B0}

  - name: an opponent on another seat's base can be swapped
    tags: worked
    steps:
      - do: arrange A5 C25
      - do: play jack A5 C25
        expect: {board: A25 C5}

  - name: an own safe marble cannot be swapped
    tags: worked
    steps:
      - do: arrange As0 B40
      - do: play jack As0 B40
        error: illegal_swap
        expect: {board: As0 B40}

  - name: a safe opponent cannot be swapped
    steps:
      - do: arrange A5 Bs0
      - do: play jack A5 Bs0
        error: illegal_swap
        expect: {board: A5 Bs0}

  - name: a marble at home cannot be swapped
    points: 0.5
    steps:
      - do: arrange A5
      - do: play jack A5 Bh
        error: illegal_swap
        expect: {board: A5}

  - name: two own marbles cannot be swapped
    points: 0.5
    tags: worked
    steps:
      - do: arrange A5 A9
      - do: play jack A5 A9
        error: invalid_marble
        expect: {board: A5 A9}

  - name: two opponents cannot be swapped
    points: 0.5
    tags: worked
    steps:
      - do: arrange B5 C9
      - do: play jack B5 C9
        error: invalid_marble
        expect: {board: B5 C9}

  - name: nothing between two marbles blocks a swap
    steps:
      - do: arrange A5 A7 B25 C30
      - do: play jack A5 C30
        expect: {board: A30 A7 B25 C5}
