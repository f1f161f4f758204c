# Win detection: the answer of the win check for runs in each direction, and for near misses. A
# rising diagonal goes up to the right; a falling one goes down to the right. Red moves first.
# The points give each direction about the same weight, however many scenarios it has.
game: connect4
setup:
  - do: new 6 7
  - do: set_player_tokens RED BLUE
scenarios:
  # Across
  - name: the handout example wins for blue
    points: 1.5
    steps:
      - moves: 0 1 1 2 2 3 3 4
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . R R R . . .
            R B B B B . .

  - name: a row closed in the bottom left corner
    points: 1.5
    steps:
      - moves: 1 5 2 5 3 3 0
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . B . B .
            R R R R . B .

  - name: a row closed in the bottom right corner of a 6 by 9 grid
    points: 1.5
    steps:
      - do: new 6 9
      - do: set_player_tokens RED BLUE
      - moves: 1 5 2 6 5 7 6 8
        returns: true
        expect:
          grid: |
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . R R . .
            . R R . . B B B B

  - name: a row closed at its second cell
    points: 1.5
    hint: The last token can be anywhere in the run. Count both ways from it and add the counts.
    steps:
      - moves: 2 3 3 1 1 4 4 4 2
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . B . .
            . R R R R . .
            . B R B B . .

  - name: a row closed at its third cell
    points: 1.5
    hint: The last token can be anywhere in the run. Count both ways from it and add the counts.
    steps:
      - moves: 1 2 2 3 3 5 5 4
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . R R . R .
            . R B B B B .

  - name: a row from the top left corner
    points: 1.5
    steps:
      - moves: 2 2 0 1 2 2 0 0 2 2 0 1 1 0 3 0 3 1 1 1 3 3 3 3
        returns: true
        expect:
          grid: |
            B B B B . . .
            B R R R . . .
            R B B B . . .
            B R R R . . .
            R B B R . . .
            R B R R . . .

  - name: a row into the top right corner of a 9 by 9 grid
    points: 1.5
    hint: Take the limits of the search from rows and cols, and include row 0.
    steps:
      - do: new 9 9
      - do: set_player_tokens RED BLUE
      - moves: 2 6 8 7 8 6 7 7 7 7 7 8 8 7 6 7 7 8 5 6 8 5 5 5 6 8 5 6 8 5 6 5 8 6 6 5 5
        returns: true
        expect:
          grid: |
            . . . . . R R R R
            . . . . . B B B R
            . . . . . B R B B
            . . . . . B B R R
            . . . . . R R B B
            . . . . . B B R R
            . . . . . R R B B
            . . . . . B B R R
            . . R . . R B B R

  - name: five across wins
    hint: A run of more than four also wins.
    steps:
      - moves: 0 0 1 1 3 3 4 4 2
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            B B . B B . .
            R R R R R . .

  - name: seven across wins
    hint: A run of more than four also wins.
    steps:
      - moves: 0 0 1 1 2 2 4 4 5 5 6 6 3
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            B B B . B B B
            R R R R R R R

  # Down
  - name: four in a column wins
    points: 3
    steps:
      - moves: 0 1 0 1 0 1 0
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            R . . . . . .
            R B . . . . .
            R B . . . . .
            R B . . . . .

  - name: a column from the bottom right corner of an 8 by 8 grid
    points: 3
    steps:
      - do: new 8 8
      - do: set_player_tokens RED BLUE
      - moves: 2 7 2 7 6 7 4 7
        returns: true
        expect:
          grid: |
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . B
            . . . . . . . B
            . . R . . . . B
            . . R . R . R B

  - name: a column up to the top left corner
    points: 3
    steps:
      - moves: 0 5 0 0 3 0 3 0 3 0
        returns: true
        expect:
          grid: |
            B . . . . . .
            B . . . . . .
            B . . . . . .
            B . . R . . .
            R . . R . . .
            R . . R . B .

  - name: a column up to the top right corner of a 9 by 9 grid
    points: 3
    hint: Take the limits of the search from rows and cols, and include row 0.
    steps:
      - do: new 9 9
      - do: set_player_tokens RED BLUE
      - moves: 8 8 8 1 8 8 8 7 8 2 8 1 8
        returns: true
        expect:
          grid: |
            . . . . . . . . R
            . . . . . . . . R
            . . . . . . . . R
            . . . . . . . . R
            . . . . . . . . B
            . . . . . . . . R
            . . . . . . . . R
            . B . . . . . . B
            . B B . . . . B R

  # Rising diagonals
  - name: rising diagonal from the bottom left corner
    points: 2
    steps:
      - moves: 0 1 1 2 2 3 2 3 3 6 3
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . R . . .
            . . R R . . .
            . R R B . . .
            R B B B . . B

  - name: rising diagonal at the right edge
    points: 2
    steps:
      - moves: 5 5 5 4 4 6 3 1 6 6 6
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . R
            . . . . . R B
            . . . . R B R
            . B . R B R B

  - name: rising diagonal closed in the middle
    points: 2
    hint: The last token can be anywhere in the run. Count both ways from it and add the counts.
    steps:
      - moves: 0 3 0 3 3 1 3 2 1 2 2
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . R . . .
            . . R R . . .
            R R B B . . .
            R B B B . . .

  - name: rising diagonal closed at its second cell on an 8 by 7 grid
    points: 2
    hint: The last token can be anywhere in the run. Count both ways from it and add the counts.
    steps:
      - do: new 8 7
      - do: set_player_tokens RED BLUE
      - moves: 4 2 5 4 5 4 5 5 3 3
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . B .
            . . . . B R .
            . . . B B R .
            . . B R R R .

  - name: rising diagonal closed at its foot, from the left edge to the top row
    points: 2
    steps:
      - moves: 1 2 1 2 2 1 3 1 0 3 3 3 3 3 2 2 0 0
        returns: true
        expect:
          grid: |
            . . . B . . .
            . . B R . . .
            . B R B . . .
            B B R R . . .
            R R B B . . .
            R R B R . . .

  - name: rising diagonal into the top right corner of a 9 by 9 grid
    points: 2
    hint: Take the limits of the search from rows and cols, and include row 0.
    steps:
      - do: new 9 9
      - do: set_player_tokens RED BLUE
      - moves: 7 7 8 6 6 8 7 5 7 7 5 6 7 6 7 7 6 6 5 6 8 5 5 5 8 8 8 8 8 8
        returns: true
        expect:
          grid: |
            . . . . . . . . B
            . . . . . . . B R
            . . . . . . B R B
            . . . . . B B R R
            . . . . . R R B B
            . . . . . B B R R
            . . . . . R B R R
            . . . . . R R B B
            . . . . . B B R R

  - name: rising diagonal of five
    points: 1
    hint: A run of more than four also wins.
    steps:
      - moves: 3 2 1 5 2 4 5 4 4 5 4 5 5 3 3
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . R .
            . . . . R B .
            . . . R R B .
            . . R B B R .
            . R B R B B .

  # Falling diagonals
  - name: falling diagonal into the bottom right corner
    points: 2.5
    steps:
      - moves: 6 5 5 4 4 3 4 3 3 0 3
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . R . . .
            . . . R R . .
            . . . B R R .
            B . . B B B R

  - name: falling diagonal closed in the middle
    points: 2.5
    hint: The last token can be anywhere in the run. Count both ways from it and add the counts.
    steps:
      - moves: 3 1 1 0 0 2 1 0 0 1 2
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            R B . . . . .
            B R . . . . .
            R R R . . . .
            B B B R . . .

  - name: falling diagonal closed at its second cell on a 7 by 9 grid
    points: 2.5
    hint: The last token can be anywhere in the run. Count both ways from it and add the counts.
    steps:
      - do: new 7 9
      - do: set_player_tokens RED BLUE
      - moves: 5 8 5 5 7 5 6 7 6 6
        returns: true
        expect:
          grid: |
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . B . . .
            . . . . . B B . .
            . . . . . R R B .
            . . . . . R R R B

  - name: falling diagonal closed in the top left corner
    points: 2.5
    steps:
      - moves: 2 0 3 3 1 3 1 2 0 1 1 1 2 2 0 0 0 0
        returns: true
        expect:
          grid: |
            B . . . . . .
            R B . . . . .
            B R B . . . .
            R B R B . . .
            R R B B . . .
            B R R R . . .

  - name: falling diagonal closed at its foot on the edge of an 8 by 9 grid
    points: 2.5
    hint: Take the limits of the search from rows and cols, and include row 0.
    steps:
      - do: new 8 9
      - do: set_player_tokens RED BLUE
      - moves: 8 8 5 6 8 7 6 6 7 5 5 6 8 7 6 6 6 5 5 5 7 7 7 5 5 7 8
        returns: true
        expect:
          grid: |
            . . . . . R . . .
            . . . . . B R B .
            . . . . . B B R .
            . . . . . R R B R
            . . . . . B B R R
            . . . . . R B B R
            . . . . . B R R B
            . . . . . R B B R

  - name: falling diagonal of five
    points: 1
    hint: A run of more than four also wins.
    steps:
      - moves: 4 5 1 4 2 1 2 3 3 2 1 2 1 1 1 3
        returns: true
        expect:
          grid: |
            . R . . . . .
            . B . . . . .
            . R B . . . .
            . R B B . . .
            . B R R B . .
            . R R B R B .

  # Any direction
  - name: one token completes two lines
    steps:
      - moves: 1 3 5 3 3 1 3 2 2 2 2 1 4 4 1 4 4
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . R R R R . .
            . B B R B . .
            . B R B B . .
            . R B B R R .

  - name: a win does not depend on the colours chosen
    steps:
      - do: new 6 7
      - do: set_player_tokens GREEN YELLOW
      - moves: 3 4 3 4 3 4 3
        returns: true
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . G . . .
            . . . G Y . .
            . . . G Y . .
            . . . G Y . .

  # Near misses
  - name: four tokens with no line do not win
    points: 0.5
    hint: Start the count again for each direction.
    steps:
      - moves: 0 6 0 4 2 4 1
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            R . . . B . .
            R R R . B . B

  - name: three across and three down are not enough
    points: 0.5
    steps:
      - moves: 2 5 3 5 4 5
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . B .
            . . . . . B .
            . . R R R B .

  - name: three on a rising diagonal are not enough
    points: 0.5
    steps:
      - moves: 2 3 3 4 4 2 4
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . R . .
            . . B R R . .
            . . R B B . .

  - name: three on a falling diagonal are not enough
    points: 0.5
    steps:
      - moves: 5 2 2 2 3 3 3 4
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . B R . . .
            . . R B . . .
            . . B R B R .

  - name: a gap breaks a row
    points: 0.5
    hint: Stop counting at the first cell that does not hold the same token.
    steps:
      - moves: 1 1 5 1 2 2 4
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . B . . . . .
            . B B . . . .
            . R R . R R .

  - name: a gap breaks a diagonal
    points: 0.5
    hint: Stop counting at the first cell that does not hold the same token.
    steps:
      - moves: 4 1 5 5 2 2 4 4 5 4 5 5
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . B .
            . . . . B R .
            . . . . B R .
            . . B . R B .
            . B R . R R .

  - name: the other colour breaks a row
    points: 0.5
    hint: Stop counting at the first cell that does not hold the same token.
    steps:
      - moves: 2 3 5 3 1 5 4
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . B . B .
            . R R B R R .

  - name: the other colour breaks a column
    points: 0.5
    hint: Stop counting at the first cell that does not hold the same token.
    steps:
      - moves: 3 4 3 3 3 2 3
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . R . . .
            . . . R . . .
            . . . B . . .
            . . . R . . .
            . . B R B . .

  - name: the other colour breaks both diagonals
    points: 0.5
    hint: Stop counting at the first cell that does not hold the same token.
    steps:
      - moves: 1 2 5 2 1 4 5 4 4 1 4 5 2 3 2 5 5 1 1 3 3
        returns: false
        expect:
          grid: |
            . . . . . . .
            . R . . . R .
            . B R . R B .
            . B R R R B .
            . R B B B R .
            . R B B B R .

  - name: blocking the other player's three is not a win
    points: 0.5
    steps:
      - moves: 3 4 3 4 3 3
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . B . . .
            . . . R . . .
            . . . R B . .
            . . . R B . .

  - name: a row does not wrap round the edge
    points: 0.5
    steps:
      - moves: 1 1 5 5 6 5 0
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . B .
            . B . . . B .
            R R . . . R R

  - name: a row does not run on into the next one
    points: 0.5
    steps:
      - moves: 6 1 3 6 5 5 1 0
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . R . . . B B
            B B . R . R R

  - name: a column does not wrap from top to bottom
    points: 0.5
    steps:
      - moves: 5 3 5 3 3 2 3 3 2 3
        returns: false
        expect:
          grid: |
            . . . B . . .
            . . . B . . .
            . . . R . . .
            . . . R . . .
            . . R B . R .
            . . B B . R .

  - name: diagonals do not wrap round the edge
    points: 0.5
    steps:
      - moves: 5 6 2 1 1 0 6 6 6 1 1 0 0
        returns: false
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . R . . . . R
            R B . . . . B
            B R . . . . R
            B B R . . R B
