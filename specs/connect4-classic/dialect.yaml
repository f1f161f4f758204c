# A program that asks each player for a name and a colour, and draws its discs as emoji.
# `referee dialect dialect.yaml -- COMMAND` shows what this reads off a game.
game: connect4-classic
setup: ['{name}', '{colour}', '{name}', '{colour}']
turn: '^(\w+)''s turn'
cell: '[⭕🔴🔵🟠🟡🟢🟣⚫⚪]'
empty: ⭕
error: Whoops
win: '(\w+) wins'
draw: '(?i)\b(?:draw|tie)\b'
