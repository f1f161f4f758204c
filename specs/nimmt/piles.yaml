# A player's pile, score and name. The order of a pile does not count.
game: nimmt
scenarios:
  # Names
  - name: computers are numbered from 1
    steps:
      - do: new_player a
      - do: new_player b
      - do: new_player c
      - do: new_player d
      - {do: get_name a, returns: "Computer #1"}
      - {do: get_name b, returns: "Computer #2"}
      - {do: get_name c, returns: "Computer #3"}
      - {do: get_name d, returns: "Computer #4"}

  - name: a named player keeps its name
    steps:
      - do: new_named_player a Kevin
      - do: [new_named_player, b, Ann Lee]
      - {do: get_name a, returns: Kevin}
      - {do: get_name b, returns: Ann Lee}

  - name: a named player is not counted as a computer
    steps:
      - do: new_player a
      - do: new_named_player b Kevin
      - do: new_player c
      - {do: get_name c, returns: "Computer #2"}

  # Piles
  - name: moved cards are in the pile
    steps:
      - do: new_player p
      - do: [move_to_pile, p, [10, 55, 61], 3]
        expect: {piles: 10 55 61}

  - name: the array is emptied by the move
    steps:
      - do: new_player p
      - do: [move_to_pile, p, [10, 55, null], 2]
        returns: [null, null, null]
      - do: [move_to_pile, p, [1, 2, 3, 4, 5], 5]
        returns: [null, null, null, null, null]

  - name: only the first count cards are moved
    steps:
      - do: new_player p
      - do: [move_to_pile, p, [1, 2, 3, 4, 5, 6], 5]
        expect: {piles: 1 2 3 4 5}

  - name: the pile grows with every move and has no spare slot
    hint: The pile's array must be exactly as long as the number of cards in it.
    steps:
      - do: new_named_player p Kevin
      - do: [move_to_pile, p, [10, 55, null, null, null, null], 2]
      - {do: print_pile p, returns: 10 55}
      - do: [move_to_pile, p, [7, null, null, null, null, null], 1]
      - do: [move_to_pile, p, [21, 22, 23, 24, 25, null], 5]
      - do: [move_to_pile, p, [31, 32, 33, 34, 35, null], 5]
      - {do: print_pile p, returns: 10 55 7 21 22 23 24 25 31 32 33 34 35}

  - name: an empty pile can be printed
    hint: A new player's pile is an array of no cards, not null.
    steps:
      - do: new_player a
      - {do: print_pile a, returns: []}
      - do: new_named_player b Kevin
      - {do: print_pile b, returns: []}

  # Scores
  - name: an empty pile scores nothing
    steps:
      - do: new_player a
      - {do: get_score a, returns: 0}
      - do: new_named_player b Kevin
      - {do: get_score b, returns: 0}

  - name: the score is the bull heads in the pile
    steps:
      - do: new_player p
      - do: [move_to_pile, p, [10], 1]
      - {do: get_score p, returns: 3}
      - do: [move_to_pile, p, [1, 5, 22, 55, null, null], 4]
      - {do: get_score p, returns: 18}
      - {do: get_score p, returns: 18}

  - name: only a player's own pile counts towards its score
    steps:
      - do: new_player a
      - do: new_player b
      - do: deal_cards a 55
      - do: [move_to_pile, a, [20], 1]
      - do: [move_to_pile, b, [33], 1]
      - {do: get_score a, returns: 3}
      - {do: get_score b, returns: 5}
