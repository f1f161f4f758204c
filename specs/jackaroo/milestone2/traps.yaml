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
