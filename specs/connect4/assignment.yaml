name: Connect Four
game: connect4

submission:
  java:
    class: cs1302.game.ConnectFour
    release: 17
    support: support  # stand-ins; name the course's jar here to use the real types
    adapter: adapter/ConnectFourAdapter.java

limits: {step: 2s, memory: 256MiB}

checks:
  - {name: Construction and sizes, points: 6, scenarios: construction.yaml}
  - {name: Bounds and cell access, points: 6, scenarios: cells.yaml}
  - {name: Player tokens, points: 8, scenarios: tokens.yaml}
  - {name: Guarded getters, points: 4, scenarios: getters.yaml}
  - {name: Drops and their errors, points: 17, scenarios: drops.yaml}
  - {name: Win detection, points: 42, scenarios: wins.yaml}
  - {name: Phases and the full grid, points: 12, scenarios: phases.yaml}
  - {name: Generated games, points: 5, fuzz: {score: share}}

  - name: Layout
    deduct: 10  # the original course takes 100
    files:
      require:
        - src/cs1302/game/ConnectFour.java
        - src/cs1302/game/ConnectFourCLI.java
        - src/cs1302/game/ConnectFourTester.java
      compile: true
      forbid: "*.java"
      allow: src/cs1302/game/ConnectFourDriver.java  # part of the starter until 2023

  - name: Style
    deduct: {each: 5, max: 20}
    checkstyle: {config: style.xml, files: ConnectFour.java}

deadline:
  # due: 2027-02-12T23:55[America/New_York]
  early: [{days: 2, add: 10}, {days: 1, add: 5}]

# The cap leaves room for the bonus. If you add points, raise it too.
score: {floor: 0, cap: 110, charge: once}
