//! `referee draft`: a game file from a solution alone.

use crate::workshop::{Workshop, assert_has, quoted, repository};

/// Drafts a solution into `hw`, and gives what was printed and the game file without its guesses.
fn draft(shop: &Workshop, solution: &str) -> (String, String) {
    let printed = shop.referee(&format!("draft {solution} hw --games 4")).exits(0).stdout;
    let text = shop.read("hw/game.yaml");
    let lines = text.lines().map(|line| line.split("  # guess: ").next().unwrap().trim());
    (printed, lines.collect::<Vec<_>>().join("\n"))
}

/// Plays generated games against the solution with one text replaced.
fn fuzz_changed(shop: &Workshop, file: &str, (old, new): (&str, &str), code: i32) {
    assert_has(&shop.read(file), old);
    shop.write(&format!("work/{file}"), shop.read(file).replace(old, new));
    shop.referee("fuzz hw/game.yaml --python work --games 4").exits(code);
}

const PILES: &str = "
import random

class Piles:
    def __init__(self):
        self._piles = [3, 4, 5]

    def take(self, pile, count):
        if count < 1 or count > self._piles[pile - 1]:
            raise ValueError
        self._piles[pile - 1] -= count

    def sizes(self):
        return list(self._piles)

    def roll(self):
        return random.randint(1, 6)

    def ask(self):
        self.take(1, int(input()))

    def score(self, weights: dict[str, int]):
        return 0

    def best_move(self):
        return 1, 1
";

#[test]
fn a_class_with_no_hints_gets_its_ranges_and_none_of_its_accidents() {
    let shop = Workshop::new();
    shop.write("piles.py", format!("\u{feff}{}", PILES.replace('\n', "\r\n")));
    let (printed, game) = draft(&shop, "piles.py");
    assert_has(&game, "take:\nargs:\npile: 1..3\ncount: 1..5\nerrors: [value_error]\n");
    assert_has(&game, "move: take\nstate:\nsizes: {type: {list: int}, call: \"sizes()\"}");
    assert_has(&game, "# best_move:");
    for (name, why) in [
        ("roll", "uses chance"),
        ("ask", "reads input"),
        ("score", "takes values"),
        ("best_move", "seems to pick"),
    ] {
        assert_has(&printed, &format!("`{name}` is left out, since it {why}"));
    }
    let guarded = "if not 1 <= pile <= 3: return\n        if count < 1";
    fuzz_changed(&shop, "piles.py", ("if count < 1", guarded), 0);
    fuzz_changed(&shop, "piles.py", ("count > self", "count >= self"), 1);
}

const LINE: &str = "
def start():
    return [[None] * 3]

def mark(board, col):
    if col not in range(3) or board[0][col]:
        raise ValueError
    return [board[0][:col] + ['X'] + board[0][col + 1:]]

def is_over(board):
    return board[0].count('X') == 2
";

#[test]
fn functions_get_the_boards_that_a_game_can_reach() {
    let shop = Workshop::new();
    shop.write("line.py", LINE);
    let game = draft(&shop, "line.py").1;
    assert_has(&game, "col: 0..2\nreturns: position\nerrors: any\nkeeps: [board]");
    for board in ["...", "X..", ".X.", "..X", "XX.", "X.X", ".XX"] {
        assert_has(&game, &format!("\"{board}\""));
    }
    fuzz_changed(&shop, "line.py", ("== 2", ">= 2"), 0);
    fuzz_changed(&shop, "line.py", ("board[0].count", "board[0][:2].count"), 1);
}

#[test]
fn the_scenarios_catch_every_mutant_and_follow_an_edit_of_the_game_file() {
    let shop = Workshop::new();
    shop.write("line.py", LINE);
    let printed = draft(&shop, "line.py").0;
    assert_has(&printed, "scenarios.yaml has ");
    let scenarios = shop.read("hw/scenarios.yaml");
    for operation in ["start returns", "mark ", "is_over "] {
        assert_has(&scenarios.replace('"', ""), &format!("- name: {operation}"));
    }
    shop.referee("audit hw --mutate --games 4").exits(0);

    // The handout, say, does not ask for `start`.
    shop.write("work/line.py", LINE.replace("[None] * 3", "[None]"));
    shop.referee("run hw --python work").exits(1);
    let game = shop.read("hw/game.yaml").replace("  start:\n    returns: position", "");
    shop.write("hw/game.yaml", game).referee("draft --again hw --games 4").exits(0);
    shop.referee("run hw --python work").exits(0);

    shop.write("hw/scenarios.yaml", "# mine");
    assert_has(&shop.referee("draft --again hw").exits(2).stderr, "give it another name");
    assert_eq!(shop.read("hw/scenarios.yaml"), "# mine");
}

#[test]
fn sentences_become_refusals_and_a_helper_goes_to_its_operation() {
    let game = draft(&Workshop::new(), &quoted(&repository("specs/mancala/solution"))).1;
    assert_has(&game, "player: 1..2\npit: 1..6\nreturns: {list: int}\n");
    assert_has(&game, "{game_is_ended: {returns: \"Game is ended\"}}");
    assert_has(&game, "prints: true\nonly_when: is_settled\n");
    assert_has(&game, "setup: [create_player Ann, create_player Bo]");
    assert!(!game.contains("is_settled:"), "{game}");
}

#[test]
fn java_objects_become_tuples_and_supplied_code_is_found() {
    let shop = Workshop::new();
    shop.write("course/support/Spot.java", "public record Spot(int row, int col) {}").write(
        "course/solution/Lamps.java",
        "public class Lamps {
            private final int[][] lamps = new int[2][3];
            public void light(Spot spot) {
                if (lamps[spot.row()][spot.col()] > 0) throw new IllegalStateException();
                lamps[spot.row()][spot.col()] = 1;
            }
            public int at(int x, int y) { return lamps[y][x]; }
            void wipe() {}
        }",
    );
    let game = draft(&shop, "course/solution").1;
    assert_has(&game, "class: Lamps, support: support");
    assert_has(&game, "spot: {tuple: [0..1, 0..2]}\nerrors: [illegal_state]\n");
    assert_has(&game, "board: {grid: int, call: \"at(col, row)\", rows: 0..1, cols: 0..2}");
    assert!(!game.contains("wipe"), "{game}");
}

#[test]
fn a_solution_that_cannot_be_drafted_leaves_no_folder() {
    let shop = Workshop::new();
    for (file, text, error) in [
        ("a.py", "def f(:\n", "does not build: a.py"),
        ("b.py", "def _f(): return 1\n", "no function or method of `b` is public"),
        ("c.py", "class C:\n def __init__(self): 1 / 0\n def f(self): pass\n", "ZeroDivisionError"),
        ("d.txt", "def f(): return 1\n", "holds no java or python code"),
    ] {
        shop.write(file, text);
        assert_has(&shop.referee(&format!("draft {file} hw")).exits(2).stderr, error);
        assert!(!shop.path("hw").exists(), "{file}");
    }
    shop.write("hw/notes.txt", "mine");
    assert_has(&shop.referee("draft a.py hw").exits(2).stderr, "hw is not empty");
    assert_eq!(shop.read("hw/notes.txt"), "mine");
}
