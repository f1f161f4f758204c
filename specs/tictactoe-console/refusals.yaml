# A refused move changes nothing, and the same player moves next. Where half of a move is good, the
# next move has that half too, since a program may ask only for the other half again.
game: game.yaml
scenarios:
  - name: the cell just played is refused
    points: 2
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 2,2
      - {moves: '2,2', error: taken}
      - moves: 2,1
        expect: {grid: ... / OX. / ...}

  - name: a player's own cell is refused
    points: 2
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 2,2 1,1
      - {moves: '2,2', error: taken}
      - moves: 2,3
        expect: {grid: O.. / .XX / ...}

  - name: the other player's earlier cell is refused
    points: 2
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 1,1 2,2 3,3
      - {moves: '1,1', error: taken}
      - moves: 1,2
        expect: {grid: XO. / .O. / ..X}

  - name: a place before the first is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 2,2 1,1
      - {moves: '0,0', error: out_of_range}
      - moves: 2,3
        expect: {grid: O.. / .XX / ...}

  - name: a place after the last is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 2,2
      - {moves: '4,4', error: out_of_range}
      - moves: 1,1
        expect: {grid: O.. / .X. / ...}

  - name: a row after the last is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 2,2 1,1
      - {moves: '4,2', error: out_of_range}
      - moves: 1,2
        expect: {grid: OX. / .X. / ...}

  - name: a column before the first is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 2,2 1,1
      - {moves: '2,0', error: out_of_range}
      - moves: 2,3
        expect: {grid: O.. / .XX / ...}

  - name: a column after the last is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 2,2 1,1
      - {moves: '2,4', error: out_of_range}
      - moves: 2,1
        expect: {grid: O.. / XX. / ...}

  - name: a row before the first is refused
    hint: After a refusal, ask the same player again.
    steps:
      - moves: 2,2 1,1
      - {moves: '0,2', error: out_of_range}
      - moves: 1,2
        expect: {grid: OX. / .X. / ...}

  - name: a letter is refused
    hint: Read a whole line, and check that it is a number before you use it.
    steps:
      - moves: 2,2 1,1
      - {do: type_text x, error: not_a_move}
      - moves: 2,3
        expect: {grid: O.. / .XX / ...}

  - name: refusals do not count as moves
    hint: Count the marks on the board, not the times that you have asked.
    steps:
      - moves: 2,2 1,1
      - {moves: '2,2', error: taken}
      - {moves: '2,2', error: taken}
      - {moves: '2,2', error: taken}
      - {moves: '2,2', error: taken}
      - {moves: '2,2', error: taken}
      - {moves: '2,2', error: taken}
      - {moves: '2,2', error: taken}
      - {moves: '2,2', error: taken}
      - moves: 2,3
        expect: {grid: O.. / .XX / ...}
