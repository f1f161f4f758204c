//! Game files that are played at a console.

use crate::console_programs::plant;
use crate::workshop::{Run, Workshop, assert_has, python, quoted, repository};

/// Three players claim cells on a board of any size, and whoever fills a row wins. Its rules, and
/// a program that plays them.
const RULES: &str = "class Claim:
    def __init__(self, rows, columns):
        self.board, self.to_move, self.winner = [[None] * columns for _ in range(rows)], 'red', None
    def claim(self, y, x):
        if self.winner or not (0 <= y < len(self.board) and 0 <= x < len(self.board[0])) or self.board[y][x]:
            raise ValueError
        self.board[y][x] = self.to_move
        self.winner = self.to_move if all(self.board[y]) else None
        self.skip()
    def skip(self):
        self.to_move = None if self.winner else {'red': 'green', 'green': 'blue', 'blue': 'red'}[self.to_move]
";
const PROGRAM: &str = "import os, sys
rows, columns = map(int, sys.argv[1:] or [3, 4])
names = [input('Name: ') for _ in range(3)]
board, turn = [['--'] * columns for _ in range(rows)], os.getpid() % 3
while True:
    row = input(f'{names[turn]} picks a row: ')
    if row != 'skip':
        column = input('And a column: ')
        if not (0 < int(row) <= rows and 0 < int(column) <= columns) or board[int(row) - 1][int(column) - 1] != '--':
            print('Not there.')
            continue
        board[int(row) - 1][int(column) - 1] = f'P{turn}'
        print('\\n'.join(' '.join(cells) for cells in board))
        if '--' not in board[int(row) - 1]:
            sys.exit(print(names[turn], 'has won'))
    turn = (turn + 1) % 3
";
const GAME: &str = "name: claim
reference: {python: {dir: rules, file: rules.py, class: Claim}}
types: {player: [red, green, blue]}
operations:
  new: {args: {rows: 2..5, columns: 2..5}, default: {rows: 3, columns: 4}}
  claim: {args: {y: 0..4, x: 0..4}, errors: any}
  skip:
move: [claim, skip]
state: {board: {grid: [red, green, blue]}, to_move: {optional: player}, winner: {optional: player}}
console: {turn: to_move, result: winner}
";
const DIALECT: &str = "game: game.yaml
args: ['{rows}', '{columns}']
setup: ['{name}', '{name}', '{name}']
claim: ['{y}', '{x}']
words: {y: [1, 2, 3, 4, 5], x: [1, 2, 3, 4, 5]}
cell: '--|P\\d'
empty: '--'
turn: '(\\w+) picks'
win: '(\\w+) has won'
";
const SPEC: &str = "game: game.yaml
scenarios:
- name: three players take turns, and one skips
  steps:
  - do: new 2 3
  - moves: 0,0 skip 1,2
    expect: {board: red . . / . . blue, to_move: red}
  - {moves: '1,2', error: any}
  - {moves: '0,1 0,2', expect: {winner: green}}
";

fn claim(game: &str, program: &str) -> Workshop {
    let shop = Workshop::new();
    shop.write("rules/rules.py", RULES).write("game.yaml", game).write("game.py", program);
    shop.write("dialect.yaml", DIALECT).write("spec.yaml", SPEC);
    shop
}

fn play(shop: &Workshop, dialect: &str) -> Run {
    shop.replay(&format!("--console {dialect} -- {} -S game.py", quoted(python())))
}

#[test]
fn a_game_file_may_have_three_players_wide_cells_moves_of_two_lines_and_arguments() {
    play(&claim(GAME, PROGRAM), "dialect.yaml").exits(0);
    let program = PROGRAM.replace("print(names[turn], 'has", "print(names[turn - 1], 'has");
    let run = play(&claim(GAME, &program), "dialect.yaml").exits(1);
    assert_has(&run.message(0), "expected green, got red");
}

#[test]
fn a_dialect_is_inferred_for_an_instructors_own_game() {
    let game =
        GAME.replace("[claim, skip]", "claim").replace("{turn:", "{row: y, column: x, turn:");
    let shop = claim(&game, PROGRAM);
    let steps = "[{moves: '0,0 0,1 2,3 0,2', expect: {to_move: green}}, {moves: '0,3', expect: {winner: green}}]";
    shop.write(
        "spec.yaml",
        format!("game: game.yaml\nscenarios: [{{name: a row, steps: {steps}}}]"),
    );
    play(&shop, "auto").exits(0);
}

#[test]
fn a_console_that_no_screen_could_serve_is_refused_with_the_cause() {
    for (right, wrong, words) in [
        ("move: [claim, skip]\n", "", "needs a move"),
        ("board: {grid: [red, green, blue]}, ", "", "needs a board"),
        ("result: winner", "result: winer", "unknown field `winer`"),
        ("errors: any", "returns: int", "cannot show what `claim` returns"),
        ("winner: {optional: player}", "winner: text", "every value of `result`"),
    ] {
        let shop = claim(&GAME.replace(right, wrong), PROGRAM);
        assert_has(&shop.referee("games game.yaml").exits(2).stderr, words);
    }
}

fn fifteen(edits: &[(&str, &str)]) -> Run {
    let shop = Workshop::new();
    plant(&shop, "fixtures/fifteen/fifteen.c", edits);
    shop.referee(&format!("check {} fifteen.c --format json", quoted(&repository("specs/fifteen"))))
}

#[test]
fn the_fifteen_example_earns_full_marks_and_a_fault_costs_only_what_it_breaks() {
    assert_eq!(fifteen(&[]).exits(0).standing(), "100 graded");
    let mark = fifteen(&[("at < size * size - 1;", "at < size;")]).exits(1).json();
    let checks = mark["checks"].as_array().unwrap().iter();
    let failed = Vec::from_iter(checks.filter(|it| it["status"] != "passed").map(|it| &it["name"]));
    assert_eq!((failed, &mark["status"]), (vec![&"Winning".into()], &"graded".into()));
}
