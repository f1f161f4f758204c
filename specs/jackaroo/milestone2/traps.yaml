# A move that ends on a trap destroys the mover. The trap is drawn again, and may land on any normal
# cell that is not a trap.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a trap sends the mover home
    tags: worked
    steps:
      - do: arrange A5
      - do: set_traps 11
      - do: play six A5
        expect: {board: [], home: 4 4 4 4}

  - name: passing over a trap does nothing
    tags: worked
    steps:
      - do: arrange A5
      - do: set_traps 8
      - do: play six A5
        expect: {board: A11, traps: 8}

  - name: a capture on a trap sends both marbles home
    tags: worked
    steps:
      - do: arrange A5 B11
      - do: set_traps 11
      - do: play six A5
        expect: {board: []}

  - name: a trap destroys a pushed opponent
    tags: worked
    steps:
      - do: arrange B30
      - do: set_traps 35
      - do: play five B30
        expect: {board: []}

  - name: a Four springs a trap
    steps:
      - do: arrange A15
      - do: set_traps 11 30 31 32 60 61 62 90
      - do: play four A15
        expect: {board: []}

  - name: there are still eight traps after one is sprung
    repeat: 30
    steps:
      - do: arrange A5
      - do: set_traps 11 30 31 32 60 61 62 90
      - do: play six A5
        expect: {board: [], trap_count: 8, misplaced_traps: 0}

  - name: a sprung trap moves to a random cell
    hint: This counts the different sets of traps after 300 tries of the play, up to 4.
    steps:
      - do: arrange A5
      - do: set_traps 11 30 31 32 60 61 62 90
      - do: variety traps six A5
        returns: 4

  - name: a sprung trap never moves to a base, an entry or another trap
    hint: Every normal cell but 61 is a trap here, so the trap must go to 61 or come back to 11.
    repeat: 10
    steps:
      - do: arrange A5
      - do: >-
          set_traps 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 24 26 27 28 29 30 31
          32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 49 51 52 53 54 55 56 57 58 59 60 62 63
          64 65 66 67 68 69 70 71 72 74 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94
          95 96 97 99
      - do: play six A5
        expect: {trap_count: 91, misplaced_traps: 0}
