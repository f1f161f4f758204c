# The supplied `main` asks for a tile and announces a win. Students choose how the board is drawn.
game: game.yaml
args: '{size}'
slide: '{tile}'
quit: '0'
cell: '\d+|_+|[*#.]'
empty: '_+|[*#.]|0+'
error: Illegal move
win: ftw
