//! What the generated games of a game file reach, and the worked examples.

use std::fs;

use crate::workshop::{Workshop, repository};

/// Connect Four, in which about one random game in 400 is a tie.
const FOUR: &str = "
class Game:
    def __init__(self):
        self.board = [[None] * 7 for _ in range(6)]
        self.turn, self.winner, self.moves = 'R', None, 0
    def drop(self, col):
        if self.result() or not 0 <= col < 7 or self.board[0][col]:
            raise ValueError
        row = max(row for row in range(6) if not self.board[row][col])
        self.board[row][col] = self.turn
        self.moves += 1
        for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
            if self.run(row, col, down, right) + self.run(row, col, -down, -right) >= 3:
                self.winner = self.turn
        self.turn = 'Y' if self.turn == 'R' else 'R'
    def run(self, row, col, down, right):
        row, col = row + down, col + right
        is_own = 0 <= row < 6 and 0 <= col < 7 and self.board[row][col] == self.turn
        return 1 + self.run(row, col, down, right) if is_own else 0
    def result(self):
        return self.winner or ('tie' if self.moves == 42 else None)
";

/// Marks a copy of the solution with each change, and gives their scores.
fn scores(shop: &Workshop, file: &str, changes: &[(&str, &str)]) -> Vec<f64> {
    let solution = shop.read(&format!("hw/solution/{file}"));
    for (at, (old, new)) in changes.iter().enumerate() {
        assert!(solution.contains(old), "{old}");
        shop.write(&format!("class/s{at}/{file}"), solution.replacen(old, new, 1));
    }
    shop.grade("--layout folders").exits(0);
    (0..changes.len()).map(|at| shop.result(&format!("s{at}"))["score"].as_f64().unwrap()).collect()
}

fn course(solution: &str, game: &str, checks: &str) -> Workshop {
    let (shop, keys) = (Workshop::new(), "file: game.py, class: Game");
    shop.write("hw/solution/game.py", solution)
        .write(
            "hw/game.yaml",
            format!("name: a\nreference: {{python: {{dir: solution, {keys}}}}}\n{game}"),
        )
        .write(
            "hw/assignment.yaml",
            format!(
                "name: A\ngame: game.yaml\nsubmission: {{python: {{{keys}}}}}\nlines: false\nchecks: [{checks}]"
            ),
        );
    shop
}

#[test]
fn games_reach_a_tie_a_win_with_the_last_move_and_one_in_the_top_row() {
    let game = "operations:
  drop: {args: {col: 0..6}, errors: any}
  result: {returns: {optional: [R, Y, tie]}}
move: drop
state: {board: {grid: [R, Y]}}";
    let shop = course(FOUR, game, "{name: A, points: 1, fuzz: {games: 40}}");
    let changes = [
        ("", ""),
        ("'tie' if", "None if"),
        ("self.winner = self.turn", "self.winner = self.turn if self.moves < 42 else None"),
        (">= 3:", ">= 3 and row > 0:"),
    ];
    assert_eq!(scores(&shop, "game.py", &changes), [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn games_go_on_from_the_position_of_a_scenario_unless_it_is_hidden() {
    let lock = "
class Game:
    def __init__(self):
        self.code = 0
    def dial(self, code):
        self.code = code
    def peek(self):
        return self.code == 271828
";
    let game =
        "operations: {dial: {args: {code: 0..999999}}, peek: {returns: bool}}\nstate: {code: int}";
    let checks = "{name: A, points: 1, scenarios: a.yaml}, {name: B, points: 1, fuzz: {games: 3}}";
    for (visibility, score) in [("visible", 1.0), ("hidden", 2.0)] {
        let shop = course(lock, game, checks);
        let steps = (1..4).map(|at| {
            format!(
                "{{name: a{at}, visibility: {visibility}, steps: [{}]}}",
                vec!["{do: dial 271828}"; at].join(", ")
            )
        });
        shop.write(
            "hw/a.yaml",
            format!("game: game.yaml\nscenarios: [{}]", Vec::from_iter(steps).join(", ")),
        );
        assert_eq!(scores(&shop, "game.py", &[("self.code == 271828", "False")]), [score]);
    }
}

#[test]
fn games_and_their_shrunk_forms_keep_to_the_set_up_and_the_turns() {
    let strict = "
class Game:
    def __init__(self):
        self.names, self.total, self.is_rolled = [], 0, False
    def join(self, name):
        assert len(self.names) < 2
        self.names.append(name)
    def roll(self, die):
        if self.total == 6:
            raise ValueError
        assert len(self.names) == 2 and not self.is_rolled
        self.is_rolled, self.total = True, self.total + die
    def rest(self):
        if self.total == 6:
            raise ValueError
        assert self.is_rolled
        self.is_rolled = False
    def leader(self):
        return self.names[self.total % 2]
";
    let game = "operations: {join: {args: {name: [Ann, Bo]}}, roll: {args: {die: [1]}, errors: value}, rest: {errors: value}}
setup: [join Ann, join]
move: [roll, rest]
state: {total: int, leader: {type: text, call: leader}}";
    let shop = course(strict, game, "{name: A, points: 1, fuzz: {games: 4}}");
    let changes = [
        ("return self.names[", "return 'nobody' if len(self.names) < 2 else self.names["),
        ("self.total + die", "min(2, self.total + die)"),
    ];
    assert_eq!(scores(&shop, "game.py", &changes), [1.0, 0.0]);
    let feedback = shop.read("out/students/s1/feedback.txt");
    let calls =
        Vec::from_iter(feedback.lines().filter_map(|it| it.trim().strip_prefix("the_game.")));
    assert!(calls[0] == "join('Ann')" && calls[1].starts_with("join("), "{feedback}");
    assert_eq!(calls[2..], ["roll(1)", "rest()", "roll(1)", "rest()", "roll(1)"]);
}

/// A worked example with few generated games. The starter is the last student.
fn example(name: &str, file: &str, games: usize, changes: &[(&str, &str)]) -> (Workshop, Vec<f64>) {
    let shop = Workshop::new();
    shop.referee(&format!("init {name} hw")).exits(0);
    assert!(shop.read("hw/game.yaml").lines().count() <= 30);
    let assignment = shop.read("hw/assignment.yaml");
    let (rest, _) = assignment.rsplit_once("fuzz: ").unwrap();
    shop.write("hw/assignment.yaml", format!("{rest}fuzz: {{games: {games}}}}}\nlines: false"));
    let starter = fs::read_to_string(repository(&format!("specs/{name}/starter/{file}"))).unwrap();
    let solution = shop.read(&format!("hw/solution/{file}"));
    let scores = scores(&shop, file, &[changes, &[(&solution, &starter)]].concat());
    (shop, scores)
}

#[test]
fn tictactoe_takes_any_best_move_and_no_other() {
    let first = "return best_moves(board)[0]";
    let hasty = "return min(actions(board)) if in_play(board) and len(actions(board)) < 5 else best_moves(board)[0]";
    let changes = [(first, "return best_moves(board)[-1]"), (first, hasty)];
    let (_, scores) = example("tictactoe", "tictactoe.py", 20, &changes);
    assert_eq!(scores, [100.0, 90.0, 0.0]);
}

#[test]
fn mancala_leaves_the_open_capture_open_and_not_the_extra_turn() {
    let changes = [
        (
            "elif last in _PITS[player] and board[last] == 1:",
            "elif last in _PITS[player] and board[last] == 1 and board[12 - last]:",
        ),
        ("print(f\"player {player} take", "print(f\"player 1 take"),
    ];
    let (shop, scores) = example("mancala", "Mancala.py", 6, &changes);
    assert_eq!(scores, [100.0, 90.0, 0.0]);
    assert!(!shop.read("out/students/s1/feedback.txt").contains("| store:"));
}

#[test]
fn the_2048_example_reads_cells_by_calls_and_tries_full_boards() {
    let changes =
        [("", ""), ("int line = 0; line < board.size()", "int line = 0; line < 4 && line != 2")];
    let (_, scores) = example("2048", "game2048/Model.java", 12, &changes);
    assert!(scores[0] == 100.0 && scores[1] <= 90.0 && scores[2] == 0.0, "{scores:?}");
}
