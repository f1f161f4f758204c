# A program that takes a piece as four words, and a cell as a letter and a row from 0.
# `referee dialect dialect.yaml -- COMMAND` shows what this reads off a game.
game: quarto
setup: ['', '{name}', '{name}']
give: '{size} {colour} {shape} {hole}'
place: '{letter}{row}'
base: 0
quit: exit
words:
  colour: {light: white, dark: black}
  shape: {round: circle}
  hole: {holed: hole, solid: nohole}
turn: '^(\w+), please'
row: '^\| [0-3] \|((?:[^|]*\|){4})'
cell: '([^|]*)\|'
unused:
  list: 'Available Pieces: *\n(.*\n.*)'
  item: '([^|\n]+)\|'
error: Try again
win: '(\w+) is the Winner'
draw: '(?i)\b(?:draw|tie)\b'
