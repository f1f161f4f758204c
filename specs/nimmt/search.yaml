# findStackToAdd: the stack whose top card is the highest one below a card, or -1.
game: nimmt
scenarios:
  - name: a card goes to the closest top below it
    steps:
      - do: arrange 10 / 20 / 30 / 40
      - {do: find_stack_to_add 15, returns: 0}
      - {do: find_stack_to_add 25, returns: 1}
      - {do: find_stack_to_add 35, returns: 2}
      - {do: find_stack_to_add 45, returns: 3}

  - name: the tops may be in any order
    steps:
      - do: arrange 4 / 56 / 5 / 95
      - {do: find_stack_to_add 44, returns: 2}
      - do: arrange 80 / 60 / 40 / 20
      - {do: find_stack_to_add 90, returns: 0}
      - {do: find_stack_to_add 70, returns: 1}
      - {do: find_stack_to_add 50, returns: 2}
      - {do: find_stack_to_add 30, returns: 3}

  - name: a closer top above the card does not count
    steps:
      - do: arrange 51 / 10 / 52 / 90
      - {do: find_stack_to_add 50, returns: 1}
      - {do: find_stack_to_add 89, returns: 2}

  - name: a card below every top has no stack
    steps:
      - do: arrange 20 / 10 / 40 / 30
      - {do: find_stack_to_add 9, returns: -1}
      - {do: find_stack_to_add 1, returns: -1}

  - name: only the top card of a stack counts
    steps:
      - do: arrange 10 60 / 20 30 40 / 5 6 7 80 / 70
      - {do: find_stack_to_add 50, returns: 1}
      - {do: find_stack_to_add 65, returns: 0}
      - {do: find_stack_to_add 81, returns: 2}
      - {do: find_stack_to_add 35, returns: -1}

  - name: a full stack is still the target
    steps:
      - do: arrange 5 / 11 12 13 14 15 / 60 / 90
      - {do: find_stack_to_add 16, returns: 1}

  - name: the lowest and highest cards are found
    steps:
      - do: arrange 50 / 103 / 1 / 70
      - {do: find_stack_to_add 2, returns: 2}
      - {do: find_stack_to_add 104, returns: 1}
      - do: arrange 102 / 103 / 104 / 1
      - {do: find_stack_to_add 101, returns: 3}
      - do: arrange 1 / 2 / 4 / 3
      - {do: find_stack_to_add 104, returns: 2}

  - name: the search changes nothing
    steps:
      - do: arrange 40 / 11 12 13 14 15 / 30 / 20 21
      - do: find_stack_to_add 16
      - do: find_stack_to_add 35
      - do: find_stack_to_add 1
        expect: {stacks: 40 / 11 12 13 14 15 / 30 / 20 21, piles: / / /}
