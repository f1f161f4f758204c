# What the table shows. The cards and their order within a stack count; the wording around them,
# and the order of the stacks, do not.
game: nimmt
scenarios:
  - name: each stack is printed on a line of its own
    steps:
      - do: arrange 55 / 7 / 100 / 33
      - do: print_table
        returns: 55 / 7 / 100 / 33

  - name: a stack is printed from its bottom card to its top card
    steps:
      - do: arrange 11 12 13 14 15 / 52 57 / 3 / 20 60 104
      - do: print_table
        returns: 11 12 13 14 15 / 52 57 / 3 / 20 60 104
        expect: {stacks: 11 12 13 14 15 / 52 57 / 3 / 20 60 104}

  - name: a round opens with the table
    steps:
      - do: arrange 10 / 20 / 30 / 40
      - moves: 11,21,31,41 12,22,32,42
        expect: {tables_shown: 2}
