# A board alone, built for the colours GREEN, YELLOW, RED and BLUE in that order.
game: jackaroo
needs: a board can be built
scenarios:
  - name: the track has 100 cells, 92 of them normal
    steps:
      - do: new board
        expect: {track_length: 100, normal_cells: 92}

  - name: there is a base every 25 cells from cell 0
    steps:
      - do: new board
        expect: {bases: 0 25 50 75}

  - name: each entry is two cells before a base
    steps:
      - do: new board
        expect: {entries: 98 23 48 73}

  - name: there are four safe zones of four safe cells
    steps:
      - do: new board
        expect: {safe_cells: 4 4 4 4}

  - name: the safe zones follow the order of the colours
    hint: Safe zone i has colour i of the list that the constructor is given.
    steps:
      - do: new board
        expect: {zone_owners: A B C D}

  - name: a new board has no marble on it
    steps:
      - do: new board
        expect: {board: []}

  - name: the split distance starts at 3
    steps:
      - do: new board
        expect: {split: 3}

  - name: a new board has eight traps
    repeat: 50
    hint: Draw again when the cell is already a trap.
    steps:
      - do: new board
        expect: {trap_count: 8}

  - name: traps lie on normal cells only
    repeat: 50
    steps:
      - do: new board
        expect: {misplaced_traps: 0}

  - name: assignTrapCell adds one trap
    hint: One call adds one trap. The constructor calls it eight times.
    steps:
      - do: new board
      - do: set_traps 10 20 30
      - do: assign_trap_cell
        expect: {trap_count: 4, misplaced_traps: 0}

  - name: assignTrapCell finds the last normal cell that is not a trap
    needs: assignTrapCell adds one trap
    repeat: 10
    steps:
      - do: new board
      - do: >-
          set_traps 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 24 26 27 28 29 30 31
          32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 49 51 52 53 54 55 56 57 58 59 60 62 63
          64 65 66 67 68 69 70 71 72 74 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94
          95 96 97 99
      - do: assign_trap_cell
        expect: {trap_count: 92, misplaced_traps: 0}
