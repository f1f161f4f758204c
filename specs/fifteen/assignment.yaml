# A game for one at a terminal, with a dialect that the instructor has written.
name: Fifteen
game: game.yaml

submission:
  console:
    build: cc -std=gnu11 -O0 -w -Isupport -o fifteen fifteen.c -lm
    run: ./fifteen
    data: support
    dialect: dialect.yaml

limits: {step: 10s}

checks:
  - {name: The first board, points: 20, scenarios: boards.yaml}
  - {name: Sliding, points: 30, scenarios: sliding.yaml}
  - {name: Refusals, points: 15, scenarios: refusals.yaml}
  - {name: Winning, points: 25, scenarios: winning.yaml}
  - name: A size that is too small
    deduct: 2
    command: {run: ./fifteen 2, status: 2}
  # The supplied `main` logs each board in a fixed form, however the student draws it.
  - name: The log of three moves and a tile that does not exist
    points: 10
    command:
      run: ./fifteen 3 >/dev/null && cat log.txt
      input: "3\n6\n7\n9\n0\n"
      output: |
        8|7|6
        5|4|3
        2|1|0
        3
        8|7|6
        5|4|0
        2|1|3
        6
        8|7|0
        5|4|6
        2|1|3
        7
        8|0|7
        5|4|6
        2|1|3
        9
        8|0|7
        5|4|6
        2|1|3
