# Rounds and whole games. A round lists its cards in seat order, and seat 0 is the human. `/` parts
# the stacks, the piles of the four seats, and the rounds of a game.
game: nimmt
scenarios:
  # Placing
  - name: each card goes on the closest stack below it
    steps:
      - do: arrange 10 / 20 / 30 / 40
      - do: round 11 21 31 41
        expect: {stacks: 10 11 / 20 21 / 30 31 / 40 41, piles: / / /}

  - name: the lowest card is placed first and a fifth card takes nothing
    steps:
      - do: arrange 10 / 20 / 30 / 40
      - do: round 44 43 42 41
        expect: {stacks: 10 / 20 / 30 / 40 41 42 43 44, piles: / / /}

  - name: the lowest card is placed first whichever seats hold the cards
    hint: These rounds have the four cards in each of their 24 orders.
    steps:
      - do: arrange 1 / 2 / 3 / 4
      - moves: 5,6,7,8 9,10,12,11 13,15,14,16 17,19,20,18 21,24,22,23 25,28,27,26 30,29,31,32 34,33,36,35
        expect: {stacks: 1 / 2 / 3 / 34 35 36}
      - do: arrange 1 / 2 / 3 / 4
      - moves: 6,7,5,8 10,11,12,9 14,16,13,15 18,20,19,17 23,21,22,24 27,25,28,26 31,30,29,32 35,34,36,33
        expect: {stacks: 1 / 2 / 3 / 34 35 36}
      - do: arrange 1 / 2 / 3 / 4
      - moves: 7,8,5,6 11,12,10,9 16,13,14,15 20,17,19,18 24,22,21,23 28,26,27,25 32,31,29,30 36,35,34,33
        expect: {stacks: 1 / 2 / 3 / 34 35 36}

  - name: rounds build on each other
    steps:
      - do: arrange 70 / 10 / 50 / 30
      - moves: 52,12,75,11 31,99,53,20 32,21,100,60
        expect: {stacks: 70 75 99 100 / 10 11 12 20 21 / 50 52 53 60 / 30 31 32, piles: / / /}

  # The sixth card
  - name: the human takes five cards for a sixth
    hint: The five cards go to the pile. The sixth does not, but starts the stack again.
    steps:
      - do: arrange 11 12 13 14 15 / 30 / 60 / 90
      - do: round 16 31 61 91
        expect: {stacks: 16 / 30 31 / 60 61 / 90 91, piles: 11 12 13 14 15 / / /}

  - name: a computer takes five cards for a sixth
    hint: The five cards go to the pile of the seat that played the sixth, which starts the stack again.
    steps:
      - do: arrange 11 12 13 14 15 / 30 / 60 / 90
      - do: round 91 16 31 61
        expect: {stacks: 16 / 30 31 / 60 61 / 90 91, piles: / 11 12 13 14 15 / /}

  - name: a sixth card takes its own stack however much that costs
    steps:
      - do: arrange 10 11 20 22 30 / 41 / 51 / 61
      - do: round 42 52 31 62
        expect: {stacks: 31 / 41 42 / 51 52 / 61 62, piles: / / 10 11 20 22 30 /}

  - name: a stack that fills during a round is taken in that round
    steps:
      - do: arrange 10 / 20 / 41 42 43 / 90
      - do: round 47 44 45 46
        expect: {stacks: 10 / 20 / 46 47 / 90, piles: / / / 41 42 43 44 45}

  - name: two seats take a stack in one round
    steps:
      - do: arrange 30 / 1 2 3 4 5 / 60 / 81 82 83 84 85
      - do: round 86 61 6 31
        expect: {stacks: 30 31 / 6 / 60 61 / 86, piles: 81 82 83 84 85 / / 1 2 3 4 5 /}

  - name: all four seats take a stack in one round
    steps:
      - do: arrange 11 12 13 14 15 / 31 32 33 34 35 / 51 52 53 54 55 / 71 72 73 74 75
      - do: round 36 76 16 56
        expect:
          stacks: 16 / 36 / 56 / 76
          piles: 31 32 33 34 35 / 71 72 73 74 75 / 11 12 13 14 15 / 51 52 53 54 55

  - name: a stack that was taken fills up again
    steps:
      - do: arrange 11 12 13 14 15 / 30 / 60 / 90
      - moves: 17,16,18,19 20,21,31,61
        expect:
          stacks: 21 / 30 31 / 60 61 / 90
          piles: / 11 12 13 14 15 16 17 18 19 20 / /

  # The human's card is too low
  - name: the human takes the stack of their choice for a low card
    hint: The whole stack goes to the pile, and the low card starts it again.
    steps:
      - do: arrange 21 22 / 31 32 / 41 42 43 / 55
      - do: round 1 61 62 63
        input: 2
        expect: {stacks: 21 22 / 31 32 / 1 / 55 61 62 63, piles: 41 42 43 / / /}

  - name: the human may choose the first stack or the last
    steps:
      - do: arrange 20 / 30 / 40 / 50
      - do: round 9 31 41 42
        input: 0
        expect: {stacks: 9 / 30 31 / 40 41 42 / 50, piles: 20 / / /}
      - do: round 8 10 32 43
        input: 3
        expect: {stacks: 9 10 / 30 31 32 / 40 41 42 43 / 8, piles: 20 50 / / /}

  - name: a low card does not join the stack of four that it takes
    steps:
      - do: arrange 10 / 20 / 31 32 33 34 / 40
      - do: round 1 11 21 41
        input: 2
        expect: {stacks: 10 11 / 20 21 / 1 / 40 41, piles: 31 32 33 34 / / /}

  - name: the human may choose a full stack
    steps:
      - do: arrange 20 / 31 32 33 34 35 / 40 / 50
      - do: round 1 36 41 51
        input: 1
        expect: {stacks: 20 36 / 1 / 40 41 / 50 51, piles: 31 32 33 34 35 / / /}

  - name: a stack number out of range is asked again
    points: 0.5
    steps:
      - do: arrange 20 / 30 / 40 / 50
      - do: round 1 21 41 51
        input: [4, -1, 6, 1]
        expect: {stacks: 20 21 / 1 / 40 41 / 50 51, piles: 30 / / /}

  # A computer's card is too low
  - name: a computer takes the fewest bull heads and not the fewest cards
    hint: The whole stack with the fewest bull heads goes to that computer's pile.
    steps:
      - do: arrange 21 22 / 31 32 / 41 42 43 / 55
      - do: round 61 1 62 63
        expect: {stacks: 21 22 / 1 / 41 42 43 / 55 61 62 63, piles: / 31 32 / /}

  - name: the cheapest stack is stack 0
    steps:
      - do: arrange 41 / 55 / 33 / 60
      - do: round 71 72 1 73
        expect: {stacks: 1 / 55 / 33 / 60 71 72 73, piles: / / 41 /}

  - name: the cheapest stack is stack 1
    steps:
      - do: arrange 33 / 41 / 55 / 60
      - do: round 71 72 73 1
        expect: {stacks: 33 / 1 / 55 / 60 71 72 73, piles: / / / 41}

  - name: the cheapest stack is stack 2
    steps:
      - do: arrange 55 / 33 / 41 / 60
      - do: round 71 1 72 73
        expect: {stacks: 55 / 33 / 1 / 60 71 72 73, piles: / 41 / /}

  - name: the cheapest stack is stack 3
    steps:
      - do: arrange 55 / 33 / 60 / 41
      - do: round 71 1 72 73
        expect: {stacks: 55 / 33 / 60 71 72 73 / 1, piles: / 41 / /}

  - name: every card of a stack counts towards its cost
    steps:
      - do: arrange 22 23 / 31 33 / 41 42 43 44 / 56 57 58 59 61
      - do: round 24 34 1 25
        expect:
          stacks: 22 23 24 25 / 31 33 34 / 41 42 43 44 / 1
          piles: / / 56 57 58 59 61 /

  - name: the fifth card of a stack counts towards its cost
    hint: The full stack has 11 bull heads, of which 7 are on its fifth card.
    steps:
      - do: arrange 21 23 24 26 55 / 33 / 66 67 / 77 78
      - {do: round 81 1 82 83, expect: {piles: / 33 / /}}
      - do: arrange 66 67 / 77 78 / 33 / 21 23 24 26 55
      - {do: round 81 82 83 1, expect: {piles: / / / 33}}

  - name: one bull head less makes a stack the cheapest
    hint: Add up getBullHead for the cards of each stack.
    steps:
      - do: arrange 55 / 21 22 / 33 34 36 / 77 78 79
      - {do: round 56 1 57 58, expect: {piles: / 21 22 / /}}
      - do: arrange 33 / 21 23 24 26 / 66 / 55
      - {do: round 81 1 82 83, expect: {piles: / 21 23 24 26 / /}}
      - do: arrange 30 / 21 23 / 44 / 55
      - {do: round 81 1 82 83, expect: {piles: / 21 23 / /}}
      - do: arrange 25 / 21 / 44 / 55
      - {do: round 81 1 82 83, expect: {piles: / 21 / /}}

  - name: a computer finds the cheapest of four costly stacks
    hint: The stacks have 19, 19, 18 and 21 bull heads.
    steps:
      - do: arrange 10 11 20 22 30 / 33 40 44 50 60 / 15 26 55 66 70 / 77 80 88 90 99
      - do: round 2 1 3 4
        input: 0  # for a program that wrongly asks
      - expect: {piles: / 15 26 55 66 70 / /}

  - name: a computer may take either of two cheapest stacks
    steps:
      - do: arrange 55 / 41 / 60 / 42
      - do: round 71 1 72 73
        one_of:
          - expect: {stacks: 55 / 1 / 60 71 72 73 / 42, piles: / 41 / /}
          - expect: {stacks: 55 / 41 / 60 71 72 73 / 1, piles: / 42 / /}

  # Only the lowest card of a round can be too low
  - name: the human's low card follows a computer's and nobody is asked
    hint: Each card meets the stacks as the card before it left them. There is no input to read here.
    steps:
      - do: arrange 55 / 33 / 41 / 60
      - do: round 2 1 72 73
        expect: {stacks: 55 / 33 / 1 2 / 60 72 73, piles: / 41 / /}

  - name: neither of two low cards is lost
    steps:
      - do: arrange 41 / 33 / 55 / 60
      - do: round 2 72 1 73
        input: 1  # for a program that wrongly asks
      - expect: {stacks: 1 2 / 33 / 55 / 60 72 73, piles: / / 41 /}

  - name: the computers' low cards follow the human's
    steps:
      - do: arrange 55 / 33 / 41 / 60
      - do: round 1 4 3 2
        input: 0
        expect: {stacks: 1 2 3 4 / 33 / 41 / 60, piles: 55 / / /}

  - name: cards that were taken are gone from the printed table
    steps:
      - do: arrange 11 12 13 14 15 / 30 / 60 / 90
      - do: round 16 31 61 91
      - do: print_table
        returns: 16 / 30 31 / 60 61 / 90 91

  # Whole games
  - name: a game shows the table ten times and then every pile
    steps:
      - do: arrange 1 / 26 / 51 / 76
      - do: >-
          play_game
          2 27 52 77 / 3 28 53 78 / 4 29 54 79 / 5 30 55 80 / 6 31 56 81 /
          7 32 57 82 / 8 33 58 83 / 9 34 59 84 / 10 35 60 85 / 11 36 61 86
        expect:
          tables_shown: 10
          piles_shown: >-
            1 2 3 4 5 6 7 8 9 10 / 26 27 28 29 30 31 32 33 34 35 /
            51 52 53 54 55 56 57 58 59 60 / 76 77 78 79 80 81 82 83 84 85

  - name: a whole game in which everybody takes cards
    points: 2
    steps:
      - do: arrange 2 / 27 / 74 / 39
      - do: >-
          play_game
          25 20 36 8 / 35 94 101 90 / 48 28 22 77 / 1 12 46 102 / 24 45 84 62 /
          29 61 50 71 / 86 16 87 56 / 7 103 57 96 / 80 97 81 65 / 33 34 18 41
        input: [2, 2]
        returns:
          - "Kevin has a score of 11"
          - "Computer #1 has a score of 10"
          - "Computer #2 has a score of 10"
          - "Computer #3 has a score of 17"
        expect:
          stacks: 96 97 / 103 / 7 18 33 34 41 / 16 57 65 80 81
          piles: 74 90 94 101 1 12 24 29 56 / 71 27 36 48 77 102 / 39 2 8 20 25 35 / 22 28 45 50 61 46 62 84 86 87

  - name: a whole game in which the human takes nothing
    hint: An empty pile scores 0, and is printed as an empty line.
    points: 2
    steps:
      - do: arrange 88 / 76 / 94 / 6
      - do: >-
          play_game
          54 53 99 11 / 49 21 27 51 / 81 12 43 83 / 26 44 8 35 / 66 46 98 18 /
          57 55 37 73 / 104 80 59 10 / 90 85 22 25 / 61 40 65 72 / 82 5 28 30
        returns:
          - "Kevin has a score of 0"
          - "Computer #1 has a score of 19"
          - "Computer #2 has a score of 15"
          - "Computer #3 has a score of 27"
        expect:
          stacks: 88 98 / 5 28 30 82 / 94 99 104 / 80 85 90
          piles: / 76 21 27 49 51 18 37 55 57 59 65 72 / 83 10 22 25 40 61 / 6 11 53 54 81 8 26 35 12 43 44 46 66 73

  - name: a whole game in which a computer takes nothing
    hint: An empty pile scores 0, and is printed as an empty line.
    points: 2
    steps:
      - do: arrange 80 / 30 / 50 / 31
      - do: >-
          play_game
          99 16 26 74 / 83 56 23 22 / 102 86 76 97 / 28 4 55 5 / 81 12 8 58 /
          41 9 15 18 / 6 66 14 39 / 1 72 68 25 / 43 93 96 71 / 21 32 67 47
        input: [0, 2]
        returns:
          - "Kevin has a score of 31"
          - "Computer #1 has a score of 16"
          - "Computer #2 has a score of 0"
          - "Computer #3 has a score of 9"
        expect:
          stacks: 6 25 32 47 67 / 93 96 / 1 21 / 9 14 39 43 71
          piles: 22 23 28 55 58 80 99 102 50 74 83 86 97 / 31 30 56 76 81 18 41 66 68 72 / / 16 26 4 5 8 12 15

  - name: a whole game in which the human takes a stack in every round
    hint: A game has ten rounds whatever the scores, and a pile has no limit.
    steps:
      - do: arrange 101 / 102 / 103 / 104
      - do: >-
          play_game
          96 97 99 100 / 86 87 88 90 / 76 77 78 80 / 64 65 66 70 / 54 55 56 60 /
          43 44 45 50 / 32 33 35 40 / 21 22 25 30 / 9 10 11 20 / 1 2 3 5
        input: [0, 0, 0, 0, 0, 0, 0, 0, 0, 3]
        returns:
          - "Kevin has a score of 88"
          - "Computer #1 has a score of 0"
          - "Computer #2 has a score of 0"
          - "Computer #3 has a score of 0"
        expect: {stacks: 9 10 11 20 / 102 / 103 / 1 2 3 5}

  - name: a dealt game is played to its end
    hint: The human answers 0 to every question. All 44 cards must end up on a stack or in a pile.
    points: 2
    repeat: 30
    steps:
      - do: new_table
      - do: run_app
        input: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        expect: {hand_sizes: 0 0 0 0, stacks_legal: true}
