name: mancala
about: Mancala as a class whose data are private
reference: {python: {dir: solution, file: Mancala.py, class: Mancala}}
operations:
  create_player: {args: {name: text}, returns: object}
  play_game:
    args: {player: 1..2, pit: 1..6}
    returns: {list: int, length: 14}
    errors:
      bad_pit: {returns: Invalid number for pit index}
      game_over: {returns: Game is ended}
    prints: true
    only_when: is_settled
  print_board: {prints: true}
  return_winner: {returns: text}
setup: [create_player Lily, create_player Lucy]
move: play_game
state:
  board: {prints: print_board}
