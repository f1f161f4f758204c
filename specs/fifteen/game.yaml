name: fifteen
about: slide the tiles of a square board into order; the size is given on the command line
reference: {python: {dir: solution, file: rules.py, class: Fifteen}}
operations:
  new: {args: {size: 3..9}, default: {size: 3}}
  slide: {args: {tile: 1..80}, returns: {optional: [win]}, errors: [illegal_move, game_over]}
move: slide
state:
  grid: {grid: int}
  result: {optional: [win]}
console: {share_reference: true}
