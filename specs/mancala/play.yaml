# A move is PLAYER,PIT. It returns player 1's pits and store, and then player 2's.
game: game.yaml
setup:
  - do: create_player Lily
  - do: create_player Lucy
scenarios:
  - name: a move sows one seed into each place that follows
    steps:
      - moves: 1,4
        returns: 4 4 4 0 5 5 1   5 4 4 4 4 4 0
      - moves: 2,6
        returns: 5 5 5 0 5 5 1   5 4 4 4 4 0 1

  - name: a last seed in the store earns another turn
    steps:
      - moves: 1,3
        returns: 4 4 0 5 5 5 1   4 4 4 4 4 4 0
        prints: player 1 take another turn

  - name: any other move earns none
    steps:
      - moves: 2,1 1,4
        prints: ""

  - name: a last seed in an own empty pit captures
    steps:
      - moves: 1,5 1,1
        returns: 0 5 5 5 0 5 7   5 0 4 4 4 4 0

  - name: a last seed in an empty pit of the other player's stays there
    steps:
      - moves: 1,3 2,6
        returns: 5 5 1 5 5 5 1   4 4 4 4 4 0 1

  - name: there are only the pits 1 to 6
    points: 0.25
    steps:
      - {do: play_game 1 0, error: bad_pit}
      - {do: play_game 2 7, error: bad_pit}

  - name: an empty side ends the game, and the other player banks the rest
    steps:
      - {do: return_winner, returns: Game has not ended}
      - moves: 1,1 1,2 1,3 1,4 1,5 1,6
        returns: 0 0 0 0 0 0 12   0 0 0 0 0 0 36
      - {do: return_winner, returns: "Winner is player 2: Lucy"}
      - {do: play_game 2 1, error: game_over}

  - name: player 2's empty side ends the game too
    steps:
      - moves: 2,1 2,2 2,3 2,4 2,5 2,6
        returns: 0 0 0 0 0 0 36   0 0 0 0 0 0 12
      - {do: return_winner, returns: "Winner is player 1: Lily"}

  - name: equal stores are a tie
    steps:
      - moves: 1,2 1,1 1,3 1,2 1,5 1,4 1,6 1,5
      - {do: return_winner, returns: It's a tie}
