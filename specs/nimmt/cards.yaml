# Cards: the number, and the bull heads of each of the 104.
game: nimmt
scenarios:
  - name: a card keeps its number
    steps:
      - {do: get_number 1, returns: 1}
      - {do: get_number 37, returns: 37}
      - {do: get_number 55, returns: 55}
      - {do: get_number 100, returns: 100}
      - {do: get_number 104, returns: 104}

  - name: a card is written as its number and its heads
    steps:
      - {do: card_to_string 7, returns: 7(1)}
      - {do: card_to_string 30, returns: 30(3)}
      - {do: card_to_string 104, returns: 104(1)}

  - name: 55 has seven bull heads
    hint: 55 is also a multiple of 11 and of 5, so test for it first.
    steps:
      - {do: get_bull_head 55, returns: 7}

  - name: other multiples of 11 have five bull heads
    steps:
      - {do: get_bull_head 11, returns: 5}
      - {do: get_bull_head 22, returns: 5}
      - {do: get_bull_head 33, returns: 5}
      - {do: get_bull_head 44, returns: 5}
      - {do: get_bull_head 66, returns: 5}
      - {do: get_bull_head 77, returns: 5}
      - {do: get_bull_head 88, returns: 5}
      - {do: get_bull_head 99, returns: 5}

  - name: multiples of 10 have three bull heads
    hint: A multiple of 10 is also a multiple of 5. 50 and 100 count too.
    steps:
      - {do: get_bull_head 10, returns: 3}
      - {do: get_bull_head 20, returns: 3}
      - {do: get_bull_head 30, returns: 3}
      - {do: get_bull_head 40, returns: 3}
      - {do: get_bull_head 50, returns: 3}
      - {do: get_bull_head 60, returns: 3}
      - {do: get_bull_head 70, returns: 3}
      - {do: get_bull_head 80, returns: 3}
      - {do: get_bull_head 90, returns: 3}
      - {do: get_bull_head 100, returns: 3}

  - name: other multiples of 5 have two bull heads
    steps:
      - {do: get_bull_head 5, returns: 2}
      - {do: get_bull_head 15, returns: 2}
      - {do: get_bull_head 25, returns: 2}
      - {do: get_bull_head 35, returns: 2}
      - {do: get_bull_head 45, returns: 2}
      - {do: get_bull_head 65, returns: 2}
      - {do: get_bull_head 75, returns: 2}
      - {do: get_bull_head 85, returns: 2}
      - {do: get_bull_head 95, returns: 2}

  - name: every other card has one bull head
    steps:
      - {do: get_bull_head 1, returns: 1}
      - {do: get_bull_head 2, returns: 1}
      - {do: get_bull_head 3, returns: 1}
      - {do: get_bull_head 4, returns: 1}
      - {do: get_bull_head 6, returns: 1}
      - {do: get_bull_head 7, returns: 1}
      - {do: get_bull_head 8, returns: 1}
      - {do: get_bull_head 9, returns: 1}
      - {do: get_bull_head 12, returns: 1}
      - {do: get_bull_head 13, returns: 1}
      - {do: get_bull_head 14, returns: 1}
      - {do: get_bull_head 16, returns: 1}
      - {do: get_bull_head 17, returns: 1}
      - {do: get_bull_head 18, returns: 1}
      - {do: get_bull_head 19, returns: 1}
      - {do: get_bull_head 21, returns: 1}
      - {do: get_bull_head 23, returns: 1}
      - {do: get_bull_head 24, returns: 1}
      - {do: get_bull_head 26, returns: 1}
      - {do: get_bull_head 27, returns: 1}
      - {do: get_bull_head 28, returns: 1}
      - {do: get_bull_head 29, returns: 1}
      - {do: get_bull_head 31, returns: 1}
      - {do: get_bull_head 32, returns: 1}
      - {do: get_bull_head 34, returns: 1}
      - {do: get_bull_head 36, returns: 1}
      - {do: get_bull_head 37, returns: 1}
      - {do: get_bull_head 38, returns: 1}
      - {do: get_bull_head 39, returns: 1}
      - {do: get_bull_head 41, returns: 1}
      - {do: get_bull_head 42, returns: 1}
      - {do: get_bull_head 43, returns: 1}
      - {do: get_bull_head 46, returns: 1}
      - {do: get_bull_head 47, returns: 1}
      - {do: get_bull_head 48, returns: 1}
      - {do: get_bull_head 49, returns: 1}
      - {do: get_bull_head 51, returns: 1}
      - {do: get_bull_head 52, returns: 1}
      - {do: get_bull_head 53, returns: 1}
      - {do: get_bull_head 54, returns: 1}
      - {do: get_bull_head 56, returns: 1}
      - {do: get_bull_head 57, returns: 1}
      - {do: get_bull_head 58, returns: 1}
      - {do: get_bull_head 59, returns: 1}
      - {do: get_bull_head 61, returns: 1}
      - {do: get_bull_head 62, returns: 1}
      - {do: get_bull_head 63, returns: 1}
      - {do: get_bull_head 64, returns: 1}
      - {do: get_bull_head 67, returns: 1}
      - {do: get_bull_head 68, returns: 1}
      - {do: get_bull_head 69, returns: 1}
      - {do: get_bull_head 71, returns: 1}
      - {do: get_bull_head 72, returns: 1}
      - {do: get_bull_head 73, returns: 1}
      - {do: get_bull_head 74, returns: 1}
      - {do: get_bull_head 76, returns: 1}
      - {do: get_bull_head 78, returns: 1}
      - {do: get_bull_head 79, returns: 1}
      - {do: get_bull_head 81, returns: 1}
      - {do: get_bull_head 82, returns: 1}
      - {do: get_bull_head 83, returns: 1}
      - {do: get_bull_head 84, returns: 1}
      - {do: get_bull_head 86, returns: 1}
      - {do: get_bull_head 87, returns: 1}
      - {do: get_bull_head 89, returns: 1}
      - {do: get_bull_head 91, returns: 1}
      - {do: get_bull_head 92, returns: 1}
      - {do: get_bull_head 93, returns: 1}
      - {do: get_bull_head 94, returns: 1}
      - {do: get_bull_head 96, returns: 1}
      - {do: get_bull_head 97, returns: 1}
      - {do: get_bull_head 98, returns: 1}
      - {do: get_bull_head 101, returns: 1}
      - {do: get_bull_head 102, returns: 1}
      - {do: get_bull_head 103, returns: 1}
      - {do: get_bull_head 104, returns: 1}
