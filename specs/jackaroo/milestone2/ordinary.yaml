# Short games from an empty base, for each seat and for the whole table. A fault that no player could
# miss fails many of them. They do not look at hands or selections, so a slip there fails none.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: seat A fields with an Ace and leaves its base with a Six
    steps:
      - do: arrange
      - {do: play ace, expect: {board: A0}}
      - {do: play six A0, expect: {board: A6}}
      - {do: play two A6, expect: {board: A8}}

  - name: seat A brings out two marbles
    steps:
      - do: arrange
      - {do: play king, expect: {board: A0}}
      - {do: play nine A0, expect: {board: A9}}
      - {do: play ace, expect: {board: A0 A9}}
      - {do: play five A0, expect: {board: A5 A9}}

  - name: seat A catches up with an opponent and captures it
    steps:
      - do: arrange B14
      - {do: play king, expect: {board: A0 B14}}
      - {do: play six A0, expect: {board: A6 B14}}
      - {do: play eight A6, expect: {board: A14, home: 3 4 4 4}}

  - name: seat A goes round the track and turns in
    steps:
      - do: arrange
      - {do: play ace, expect: {board: A0}}
      - {do: play six A0, expect: {board: A6}}
      - {do: play queen A6, expect: {board: A18}}
      - {do: play nine A18, expect: {board: A27}}
      - {do: play queen A27, expect: {board: A39}}
      - {do: play eight A39, expect: {board: A47}}
      - {do: play queen A47, expect: {board: A59}}
      - {do: play nine A59, expect: {board: A68}}
      - {do: play queen A68, expect: {board: A80}}
      - {do: play eight A80, expect: {board: A88}}
      - {do: play nine A88, expect: {board: A97}}
      - {do: play three A97, expect: {board: As1}}

  - name: seat A backs off its base, turns in and wins
    steps:
      - do: arrange As1 As2 As3
      - {do: play ace, expect: {board: A0 As1 As2 As3}}
      - {do: play four A0, expect: {board: A96 As1 As2 As3}}
      - {do: play three A96, expect: {board: As0 As1 As2 As3}}
      - {do: check_win, returns: A}

  - name: seat B fields with an Ace and leaves its base with a Six
    steps:
      - do: arrange
      - do: set_active B
      - {do: play ace, expect: {board: B25}}
      - {do: play six B25, expect: {board: B31}}
      - {do: play three B31, expect: {board: B34}}

  - name: seat B brings out two marbles
    steps:
      - do: arrange
      - do: set_active B
      - {do: play king, expect: {board: B25}}
      - {do: play ten B25, expect: {board: B35}}
      - {do: play ace, expect: {board: B25 B35}}
      - {do: play seven B25, expect: {board: B32 B35}}

  - name: seat B catches up with an opponent and captures it
    steps:
      - do: arrange C40
      - do: set_active B
      - {do: play king, expect: {board: B25 C40}}
      - {do: play six B25, expect: {board: B31 C40}}
      - {do: play nine B31, expect: {board: B40, home: 4 3 4 4}}

  - name: seat B goes round the track and turns in
    steps:
      - do: arrange
      - do: set_active B
      - {do: play ace, expect: {board: B25}}
      - {do: play six B25, expect: {board: B31}}
      - {do: play king B31, expect: {board: B44}}
      - {do: play eight B44, expect: {board: B52}}
      - {do: play king B52, expect: {board: B65}}
      - {do: play nine B65, expect: {board: B74}}
      - {do: play king B74, expect: {board: B87}}
      - {do: play eight B87, expect: {board: B95}}
      - {do: play king B95, expect: {board: B8}}
      - {do: play nine B8, expect: {board: B17}}
      - {do: play eight B17, expect: {board: Bs1}}

  - name: seat B backs off its base, turns in and wins
    steps:
      - do: arrange Bs1 Bs2 Bs3
      - do: set_active B
      - {do: play ace, expect: {board: B25 Bs1 Bs2 Bs3}}
      - {do: play four B25, expect: {board: B21 Bs1 Bs2 Bs3}}
      - {do: play three B21, expect: {board: Bs0 Bs1 Bs2 Bs3}}
      - {do: check_win, returns: B}

  - name: seat C fields with an Ace and leaves its base with a Six
    steps:
      - do: arrange
      - do: set_active C
      - {do: play ace, expect: {board: C50}}
      - {do: play six C50, expect: {board: C56}}
      - {do: play nine C56, expect: {board: C65}}

  - name: seat C brings out two marbles
    steps:
      - do: arrange
      - do: set_active C
      - {do: play king, expect: {board: C50}}
      - {do: play eight C50, expect: {board: C58}}
      - {do: play ace, expect: {board: C50 C58}}
      - {do: play three C50, expect: {board: C53 C58}}

  - name: seat C catches up with an opponent and captures it
    steps:
      - do: arrange D58
      - do: set_active C
      - {do: play king, expect: {board: C50 D58}}
      - {do: play six C50, expect: {board: C56 D58}}
      - {do: play two C56, expect: {board: C58, home: 4 4 3 4}}

  - name: seat C goes round the track and turns in
    steps:
      - do: arrange
      - do: set_active C
      - {do: play ace, expect: {board: C50}}
      - {do: play six C50, expect: {board: C56}}
      - {do: play jack C56, expect: {board: C67}}
      - {do: play nine C67, expect: {board: C76}}
      - {do: play jack C76, expect: {board: C87}}
      - {do: play eight C87, expect: {board: C95}}
      - {do: play jack C95, expect: {board: C6}}
      - {do: play nine C6, expect: {board: C15}}
      - {do: play jack C15, expect: {board: C26}}
      - {do: play eight C26, expect: {board: C34}}
      - {do: play jack C34, expect: {board: C45}}
      - {do: play five C45, expect: {board: Cs1}}

  - name: seat C backs off its base, turns in and wins
    steps:
      - do: arrange Cs1 Cs2 Cs3
      - do: set_active C
      - {do: play ace, expect: {board: C50 Cs1 Cs2 Cs3}}
      - {do: play four C50, expect: {board: C46 Cs1 Cs2 Cs3}}
      - {do: play three C46, expect: {board: Cs0 Cs1 Cs2 Cs3}}
      - {do: check_win, returns: C}

  - name: seat D fields with an Ace and leaves its base with a Six
    steps:
      - do: arrange
      - do: set_active D
      - {do: play ace, expect: {board: D75}}
      - {do: play six D75, expect: {board: D81}}
      - {do: play eight D81, expect: {board: D89}}

  - name: seat D brings out two marbles
    steps:
      - do: arrange
      - do: set_active D
      - {do: play king, expect: {board: D75}}
      - {do: play jack D75, expect: {board: D86}}
      - {do: play ace, expect: {board: D75 D86}}
      - {do: play two D75, expect: {board: D77 D86}}

  - name: seat D catches up with an opponent and captures it
    steps:
      - do: arrange A84
      - do: set_active D
      - {do: play king, expect: {board: A84 D75}}
      - {do: play six D75, expect: {board: A84 D81}}
      - {do: play three D81, expect: {board: D84, home: 4 4 4 3}}

  - name: seat D goes round the track and turns in
    steps:
      - do: arrange
      - do: set_active D
      - {do: play ace, expect: {board: D75}}
      - {do: play six D75, expect: {board: D81}}
      - {do: play ten D81, expect: {board: D91}}
      - {do: play nine D91, expect: {board: D0}}
      - {do: play ten D0, expect: {board: D10}}
      - {do: play eight D10, expect: {board: D18}}
      - {do: play ten D18, expect: {board: D28}}
      - {do: play nine D28, expect: {board: D37}}
      - {do: play ten D37, expect: {board: D47}}
      - {do: play eight D47, expect: {board: D55}}
      - {do: play ten D55, expect: {board: D65}}
      - {do: play nine D65, expect: {board: Ds0}}
      - {do: play three Ds0, expect: {board: Ds3}}

  - name: seat D backs off its base, turns in and wins
    steps:
      - do: arrange Ds1 Ds2 Ds3
      - do: set_active D
      - {do: play ace, expect: {board: D75 Ds1 Ds2 Ds3}}
      - {do: play four D75, expect: {board: D71 Ds1 Ds2 Ds3}}
      - {do: play three D71, expect: {board: Ds0 Ds1 Ds2 Ds3}}
      - {do: check_win, returns: D}

  - name: every seat fields a marble and moves it in its next go
    needs: a go can be ended
    steps:
      - do: arrange
      - {moves: ace ace ace ace, expect: {board: A0 B25 C50 D75}}
      - {moves: "six:A0 six:B25 six:C50 six:D75", expect: {board: A6 B31 C56 D81}}

  - name: every seat brings out a second marble
    needs: a go can be ended
    steps:
      - do: arrange
      - {moves: king ace king ace, expect: {board: A0 B25 C50 D75}}
      - {moves: "nine:A0 six:B25 eight:C50 three:D75", expect: {board: A9 B31 C58 D78}}
      - {moves: ace king ace king, expect: {board: A0 A9 B25 B31 C50 C58 D75 D78}}

  - name: a seat whose marble is captured fields again
    needs: a go can be ended
    steps:
      - do: arrange A20
      - {moves: "two:A20 ace ace king", expect: {board: A22 B25 C50 D75}}
      - {moves: "two:A22 two:B25 six:C50 nine:D75", expect: {board: A24 B27 C56 D84}}
      - {moves: "three:A24", expect: {board: A27 C56 D84, home: 3 4 3 3}}
      - {moves: ace, expect: {board: A27 B25 C56 D84}}
