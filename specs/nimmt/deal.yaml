# A new table. The deal is random, so it is checked by its properties over many tables. Each of
# them must also hold no card twice, and none outside 1 to 104.
game: nimmt
scenarios:
  - name: Kevin sits in seat 0 with three computers
    steps:
      - do: new_table
        expect:
          names: [Kevin, "Computer #1", "Computer #2", "Computer #3"]

  - name: every seat gets ten different cards
    repeat: 50
    steps:
      - do: new_table
        expect: {hand_sizes: 10 10 10 10, piles: / / /}

  - name: every hand is dealt in ascending order
    repeat: 10
    steps:
      - do: new_table
        expect: {hand_sizes: 10 10 10 10, hands_ascending: true}

  - name: every stack starts with one card that nobody holds
    repeat: 50
    steps:
      - do: new_table
        expect: {stack_sizes: 1 1 1 1}

  - name: the deal is drawn at random from all 104 cards
    hint: The cards listed were dealt at all of 100 tables, or at none of them.
    steps:
      - do: survey_deals
        returns: []
