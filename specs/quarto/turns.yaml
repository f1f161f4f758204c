# Who is asked. No board and no result shows this, so at a terminal it needs a dialect with `turn`.
game: quarto
scenarios:
  - name: the other player places the piece
    hint: A player never places a piece of their own choice. One gives, and the other places.
    steps:
      - {do: give 8, expect: {turn: first_placer}}

  - name: whoever has placed gives next
    steps:
      - {moves: 8@a1, expect: {turn: first_placer}}
      - {do: give 7, expect: {turn: first_giver}}
      - {do: place c2, expect: {turn: first_giver}}
