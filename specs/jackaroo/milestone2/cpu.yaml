# The computer makes some legal play if it has one, and otherwise selects a card to lose.
# The board may offer it only its own marbles, so it need not find a play that takes an opponent's.
game: jackaroo
needs: a play can be asked for
scenarios:
  - name: the computer finds its only playable card
    repeat: 10
    steps:
      - do: arrange
      - do: set_active B
      - do: set_hands / two six ace nine / /
      - do: cpu_play
        expect: {board: B25, selected_card: ace}

  - name: the computer finds its only movable marble
    repeat: 10
    steps:
      - do: arrange A5 C55 C57 Cs3
      - do: set_active C
      - do: set_turn 3
      - do: set_hands / / six /
      - do: cpu_play
        expect: {board: A5 C55 C63 Cs3, selected_card: six}

  - name: the computer makes one play of several
    repeat: 10
    steps:
      - do: arrange D10
      - do: set_active D
      - do: set_turn 2
      - do: set_hands / / / two six
      - do: cpu_play
        one_of:
          - expect: {board: D12, selected_card: two}
          - expect: {board: D16, selected_card: six}

  - name: the computer swaps when it cannot move
    repeat: 5
    steps:
      - do: arrange A60 B20
      - do: set_active B
      - do: set_turn 3
      - do: set_hands / jack / /
      - do: cpu_play
        one_of: [{expect: {board: A20 B60}}, {expect: {board: A60 B20, selected_card: jack}}]

  - name: the computer splits a Seven that no marble can take whole
    hint: B22 would overshoot its safe zone, and C50 is protected. They can share the Seven.
    repeat: 5
    steps:
      - do: arrange A5 B22 B44 C50
      - do: set_active B
      - do: set_turn 3
      - do: set_hands / seven / /
      - do: cpu_play
        one_of: [{expect: {board: A5 Bs1 B48 C50}}, {expect: {board: A5 Bs2 B47 C50}}]

  - name: the computer cannot split a Seven with only one marble
    steps:
      - do: arrange B30 A32 A35
      - do: set_active B
      - do: set_turn 3
      - do: set_hands / seven / /
      - do: cpu_play
        expect: {board: B30 A32 A35, selected_card: seven}

  - name: the computer burns an opponent, never itself
    repeat: 5
    steps:
      - do: arrange A5 B30
      - do: set_active B
      - do: set_turn 3
      - do: set_hands / burner / /
      - do: cpu_play
        one_of: [{expect: {board: B30}}, {expect: {board: A5 B30, selected_card: burner}}]

  - name: a computer with no legal play selects a card to lose
    steps:
      - do: arrange A5
      - do: set_active B
      - do: set_turn 2
      - do: set_hands / two two / /
      - do: cpu_play
        expect: {board: A5, selected_card: two}

  - name: a computer that cannot play its last card selects it
    steps:
      - do: arrange
      - do: set_active D
      - do: set_turn 3
      - do: set_hands / / / six
      - do: cpu_play
        expect: {board: [], selected_card: six}
