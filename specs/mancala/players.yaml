game: game.yaml
scenarios:
  - name: creating a player gives an object
    steps:
      - {do: create_player Lily, returns: object}
      - {do: create_player Lucy, returns: object}

  - name: the board is printed in six lines
    steps:
      - do: create_player Lily
      - do: create_player Lucy
      - do: print_board
        prints: |
          player1:
          store: 0
          [4, 4, 4, 4, 4, 4]
          player2:
          store: 0
          [4, 4, 4, 4, 4, 4]
