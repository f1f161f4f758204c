# Loading and drawing. `load_cards` reads the assignment's Cards.csv. `load_rows` puts a small file
# in its place, and lists each card as `card rank suit | name | description`.
game: jackaroo
needs: the card file can be loaded
scenarios:
  - name: the pool holds 102 cards
    hint: Add each row as many times as its frequency says.
    steps:
      - do: new deck
        expect: {pool_size: 102}

  - name: the pool keeps the order of the file
    hint: Loading empties the pool first and does not shuffle it.
    steps:
      - do: new deck
      - do: load_cards
        returns: [6 ace, 10 two, 10 three, 6 four, 6 five, 10 six, 6 seven, 10 eight, 10 nine,
                  6 ten, 6 jack, 6 queen, 8 king, 1 burner, 1 saver]

  - name: code 1 makes an Ace
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 1,1,Ace,Card 1,1,SPADE
        returns:
          - ace 1 SPADE | Ace | Card 1

  - name: code 4 makes a Four
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 4,1,Four,Card 4,4,CLUB
        returns:
          - four 4 CLUB | Four | Card 4

  - name: code 5 makes a Five
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 5,1,Five,Card 5,5,DIAMOND
        returns:
          - five 5 DIAMOND | Five | Card 5

  - name: code 7 makes a Seven
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 7,1,Seven,Card 7,7,HEART
        returns:
          - seven 7 HEART | Seven | Card 7

  - name: code 10 makes a Ten
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 10,1,Ten,Card 10,10,SPADE
        returns:
          - ten 10 SPADE | Ten | Card 10

  - name: code 11 makes a Jack
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 11,1,Jack,Card 11,11,CLUB
        returns:
          - jack 11 CLUB | Jack | Card 11

  - name: code 12 makes a Queen
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 12,1,Queen,Card 12,12,DIAMOND
        returns:
          - queen 12 DIAMOND | Queen | Card 12

  - name: code 13 makes a King
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 13,1,King,Card 13,13,HEART
        returns:
          - king 13 HEART | King | Card 13

  - name: code 0 makes a Standard card of the rank in its row
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 0,1,Two,Moves 2,2,SPADE
            - 0,1,Three,Moves 3,3,CLUB
            - 0,1,Six,Moves 6,6,DIAMOND
            - 0,1,Eight,Moves 8,8,HEART
            - 0,1,Nine,Moves 9,9,SPADE
        returns:
          - two 2 SPADE | Two | Moves 2
          - three 3 CLUB | Three | Moves 3
          - six 6 DIAMOND | Six | Moves 6
          - eight 8 HEART | Eight | Moves 8
          - nine 9 SPADE | Nine | Moves 9

  - name: codes 14 and 15 make a Burner and a Saver
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 14,1,MarbleBurner,Burns,,
            - 15,1,MarbleSaver,Saves,,
        returns:
          - burner | MarbleBurner | Burns
          - saver | MarbleSaver | Saves

  - name: a wild card's description may hold quoted commas
    hint: Only the text before the first comma is compared, with or without its quote.
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 14,1,MarbleBurner,"Burns, at once, one marble",,
        returns:
          - burner | MarbleBurner | Burns

  - name: the code picks the class, whatever the name
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 13,1,Ace,First,13,CLUB
            - 1,1,Monarch,Second,1,HEART
        returns:
          - king 13 CLUB | Ace | First
          - ace 1 HEART | Monarch | Second

  - name: each row is repeated by its frequency
    steps:
      - do: new deck
      - do:
          - load_rows
          - - 0,3,Six,Moves,6,CLUB
            - 12,2,Queen,Discards,12,SPADE
        returns:
          - six 6 CLUB | Six | Moves
          - six 6 CLUB | Six | Moves
          - six 6 CLUB | Six | Moves
          - queen 12 SPADE | Queen | Discards
          - queen 12 SPADE | Queen | Discards

  - name: loading again replaces the pool
    steps:
      - do: new deck
      - do: load_cards
      - do: load_cards
        expect: {pool_size: 102}

  - name: a draw takes four cards out of the pool
    steps:
      - do: new deck
      - do: draw_cards
        expect: {pool_size: 98}
      - do: draw_cards
        expect: {pool_size: 94}

  - name: a draw returns the cards that it takes
    steps:
      - do: new deck
      - do: [load_rows, ["1,1,Ace,Fields,1,CLUB", "0,2,Two,Moves,2,CLUB", "7,1,Seven,Splits,7,HEART"]]
      - do: draw_cards
        returns: ace two two seven
        expect: {pool: []}
