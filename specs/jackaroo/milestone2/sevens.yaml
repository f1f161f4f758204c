# A Seven with two own marbles moves the first by the split distance, then the second by the rest of
# 7.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: a Seven is split 3 and 4 at first
    steps:
      - do: arrange A5 A40
      - do: play seven A5 A40
        expect: {board: A8 A44}

  - name: a Seven follows the chosen split
    tags: worked
    steps:
      - do: arrange A5 A40
      - do: edit_split_distance 2
      - do: play seven A5 A40
        expect: {board: A45 A7}

  - name: the first selected marble goes the split distance
    steps:
      - do: arrange A5 A40
      - do: edit_split_distance 6
      - do: play seven A40 A5
        expect: {board: A6 A46}

  - name: a split whose second half is illegal is refused
    tags: worked
    hint: The first half may stay or be taken back.
    steps:
      - do: arrange A5 As3
      - do: play seven A5 As3
        error: illegal_movement
        one_of: [{expect: {board: A8 As3}}, {expect: {board: A5 As3}}]

  - name: a split whose first half is illegal moves nothing
    steps:
      - do: arrange A5 As3
      - do: play seven As3 A5
        error: illegal_movement
        expect: {board: A5 As3}

  - name: the second half sees the board that the first left
    tags: worked
    steps:
      - do: arrange A5 A7
      - do: edit_split_distance 5
      - do: play seven A7 A5
        expect: {board: A12 A7}

  - name: a split cannot move an opponent
    points: 0.5
    tags: worked
    steps:
      - do: arrange A5 B40
      - do: play seven A5 B40
        error: invalid_marble
        expect: {board: A5 B40}

  - name: a split cannot move an opponent that is selected first
    points: 0.5
    steps:
      - do: arrange A5 B40
      - do: play seven B40 A5
        error: invalid_marble
        expect: {board: A5 B40}

  - name: both halves of a split can capture
    steps:
      - do: arrange A5 A40 B8 C44
      - do: play seven A5 A40
        expect: {board: A8 A44}

  - name: neither half of a split destroys a marble that it jumps
    steps:
      - do: arrange A5 A40 B7 C42
      - do: play seven A5 A40
        expect: {board: A8 A44 B7 C42}

  - name: one marble goes all seven, whatever the split
    steps:
      - do: arrange A5
      - do: edit_split_distance 2
      - do: play seven A5
        expect: {board: A12}

  - name: splits from 1 to 6 are accepted
    steps:
      - do: edit_split_distance 1
        expect: {split: 1}
      - do: edit_split_distance 2
        expect: {split: 2}
      - do: edit_split_distance 3
        expect: {split: 3}
      - do: edit_split_distance 4
        expect: {split: 4}
      - do: edit_split_distance 5
        expect: {split: 5}
      - do: edit_split_distance 6
        expect: {split: 6}

  - name: a split of 0 is refused
    points: 0.5
    steps:
      - do: edit_split_distance 5
      - do: edit_split_distance 0
        error: split_out_of_range
        expect: {split: 5}

  - name: a split of 7 is refused
    points: 0.5
    steps:
      - do: edit_split_distance 5
      - do: edit_split_distance 7
        error: split_out_of_range
        expect: {split: 5}

  - name: a split of -1 is refused
    points: 0.5
    steps:
      - do: edit_split_distance 5
      - do: edit_split_distance -1
        error: split_out_of_range
        expect: {split: 5}

  - name: the split stays set for the next player
    needs: a go can be ended
    steps:
      - do: arrange A5 B30 B40
      - do: edit_split_distance 1
      - moves: two:A5
      - do: play seven B30 B40
        expect: {board: A7 B31 B46}
