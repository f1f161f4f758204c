# A player's hand, and the two ways to play from it. `input` is what the human types.
game: nimmt
setup:
  - do: new_named_player p Kevin
scenarios:
  # Dealing
  - name: a new player holds nothing
    steps:
      - do: get_hand_card p 0
        returns: null
      - do: new_player c
      - do: get_hand_card c 0
        returns: null

  - name: cards dealt in ascending order stay in it
    steps:
      - do: deal_cards p 3 40 77
        expect: {hands: 3 40 77}
      - {do: get_hand_card p 0, returns: 3}
      - {do: get_hand_card p 2, returns: 77}
      - {do: get_hand_card p 3, returns: null}

  - name: the hand is ascending after every card dealt
    steps:
      - {do: deal_cards p 50, expect: {hands: 50}}
      - {do: deal_cards p 20, expect: {hands: 20 50}}
      - {do: deal_cards p 35, expect: {hands: 20 35 50}}
      - {do: deal_cards p 104, expect: {hands: 20 35 50 104}}
      - {do: deal_cards p 1, expect: {hands: 1 20 35 50 104}}

  - name: ten cards dealt in descending order end up ascending
    steps:
      - do: deal_cards p 100 90 80 70 60 55 40 30 11 9
        expect: {hands: 9 11 30 40 55 60 70 80 90 100}
      - {do: get_hand_card p 9, returns: 100}

  - name: an index outside the hand gives no card
    steps:
      - do: deal_cards p 11 12 13 14 15 16 17 18 19 20
      - {do: get_hand_card p -1, returns: null}
      - {do: get_hand_card p 10, returns: null}

  - name: two players have separate hands
    steps:
      - do: new_player c
      - do: deal_cards p 10 30
      - do: deal_cards c 20 40
        expect: {hands: 10 30 / 20 40}

  # The human
  - name: the human plays the card at the index typed
    hint: The answer is an index from 0, not the number on the card.
    steps:
      - do: deal_cards p 1 2 3 40 50 60 70 80 90 100
      - do: play_card p
        input: 3
        returns: 40
        expect: {hands: 1 2 3 50 60 70 80 90 100}

  - name: the human can play a whole hand from both ends and the middle
    steps:
      - do: deal_cards p 11 12 13 14 15 16 17 18 19 20
      - {do: play_card p, input: 9, returns: 20}
      - {do: play_card p, input: 0, returns: 11}
      - {do: play_card p, input: 4, returns: 16}
      - {do: play_card p, input: 4, returns: 17}
      - {do: play_card p, input: 5, returns: 19}
      - {do: play_card p, input: 1, returns: 13}
      - {do: play_card p, input: 0, returns: 12}
      - {do: play_card p, input: 2, returns: 18}
      - {do: play_card p, input: 1, returns: 15}
      - {do: play_card p, input: 0, returns: 14, expect: {hand_sizes: 0}}

  - name: the human is shown the hand before choosing
    steps:
      - do: deal_cards p 11 12 13 14 15 16 17 18 19 20
      - do: play_card p
        input: 2
        expect: {hand_shown: 11 12 13 14 15 16 17 18 19 20}
      - do: play_card p
        input: 0
        expect: {hand_shown: 11 12 14 15 16 17 18 19 20}

  - name: the hand is one card shorter after the human plays
    hint: handCount must go down by one when a card is played.
    steps:
      - do: deal_cards p 11 12 13 14 15 16 17 18 19 20
      - {do: play_card p, input: 0}
      - {do: get_hand_card p 0, returns: 12}
      - {do: get_hand_card p 8, returns: 20}
      - {do: get_hand_card p 9, returns: null}

  - name: an index past the hand is asked again
    points: 0.5
    steps:
      - do: deal_cards p 11 12 13 14 15 16 17 18 19 20
      - {do: play_card p, input: [10, 15, 2], returns: 13}
      - {do: play_card p, input: [9, 8], returns: 20}

  - name: a negative index is asked again
    points: 0.5
    steps:
      - do: deal_cards p 11 12 13 14 15 16 17 18 19 20
      - {do: play_card p, input: [-1, 2], returns: 13}

  - name: the human plays from a partly dealt hand
    hint: The hand has handCount cards, however long its array is.
    points: 0.5
    steps:
      - do: deal_cards p 10 20 30
      - do: play_card p
        input: [3, 1]
        returns: 20
        expect: {hands: 10 30}

  # The computers. Any card may be played, and none may vanish or double.
  - name: a computer gives up one card of its hand
    repeat: 20
    steps:
      - do: new_player c
      - do: deal_cards c 11 12 13 14 15 16 17 18 19 20
      - do: play_card_randomly c
        expect: {hand_sizes: 0 9}

  - name: the hand stays ascending when a computer plays
    repeat: 20
    steps:
      - do: new_player c
      - do: deal_cards c 11 12 13 14 15 16 17 18 19 20
      - do: play_card_randomly c
        expect: {hands_ascending: true}

  - name: a computer plays each card of its hand once
    repeat: 20
    steps:
      - do: new_player c
      - do: deal_cards c 11 12 13 14 15 16 17 18 19 20
      - do: play_out c
        returns: 11 12 13 14 15 16 17 18 19 20
        expect: {hand_sizes: 0 0}

  - name: the hand is one card shorter after a computer plays
    hint: handCount must go down by one when a card is played.
    repeat: 20
    steps:
      - do: new_player c
      - do: deal_cards c 11 12 13 14 15 16 17 18 19 20
      - do: play_card_randomly c
      - do: get_hand_card c 9
        returns: null

  - name: a computer may play any card of a full hand
    steps:
      - do: survey_random_play 11 12 13 14 15 16 17 18 19 20
        returns: 11 12 13 14 15 16 17 18 19 20

  - name: a computer plays from a partly dealt hand
    hint: Choose among the first handCount cards, however long the array is.
    points: 0.5
    steps:
      - do: survey_random_play 10 20 30
        returns: 10 20 30
