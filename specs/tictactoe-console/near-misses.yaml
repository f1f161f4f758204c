# Positions that look like a win and are none. Each goes on to a real win, so that a program which
# never announces one earns nothing here.
game: game.yaml
scenarios:
  - name: two in a line are not enough
    steps:
      - moves: 1,1 2,1 1,2 2,2
        expect: {result: null}
      - moves: 1,3
        expect: {result: X}

  - name: a full row of mixed marks is no line
    steps:
      - moves: 1,1 1,2 1,3
        expect: {result: null}
      - moves: 2,2 2,1 3,2
        expect: {result: O}

  - name: a full column of mixed marks is no line
    steps:
      - moves: 1,1 2,1 3,1
        expect: {result: null}
      - moves: 2,2 1,2 2,3
        expect: {result: O}

  - name: a full diagonal of mixed marks is no line
    steps:
      - moves: 1,1 2,2 3,3
        expect: {result: null}
      - moves: 1,2 2,1 3,2
        expect: {result: O}

  - name: a line does not run over the end of a row
    hint: Cells 2, 3 and 4 follow each other, but are in two rows.
    steps:
      - moves: 1,2 3,1 1,3 3,2 2,1
        expect: {result: null}
      - moves: 3,3
        expect: {result: O}

  - name: three corners are no line
    steps:
      - moves: 1,1 1,2 1,3 2,1 3,1
        expect: {result: null}
      - moves: 2,3 2,2
        expect: {result: X}

  - name: a bent line is no line
    steps:
      - moves: 1,1 1,2 2,2 2,1 2,3
        expect: {result: null}
      - moves: 1,3 3,3
        expect: {result: X}
